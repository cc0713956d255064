"""What the parameters in addresses point at."""

from typing import Any
from uuid import UUID

from django.apps import apps
from django.db.models import QuerySet

from dueling.offline.runtime.files import runtime_files
from dueling.puzzles.stock import stock
from larp.campaign.campaigns.models import Event
from larp.campaign.characters.models import Character
from larp.campaign.desk.models import Attendance
from larp.campaign.formulas.models import Sighting

# For each parameter: a model, and a filter for each sample, which is the oldest row that fits.
_ROWS: dict[str, tuple[str, list[dict[str, Any]]]] = {
    "application_id": ("joining.Application", [{"state": "waiting"}]),
    "arena_challenge_id": ("arena.BattleChallenge", [{}]),
    "battle_id": ("arena.Battle", [{"ended_at": None}, {"ended_at__isnull": False}]),
    "bga_id": (
        "downtime.Bga",
        [
            {"state": "released"},
            {"state": "sent", "kind": "craft"},
            {"state": "sent", "verdict": ""},
        ],
    ),
    "bogle_type_id": ("stables.UnlockableType", [{}]),
    "cabal_id": ("characters.Cabal", [{}]),
    "challenge_id": (
        "challenges.Challenge",
        [{"duel": None, "challenger__name__startswith": "Fenn"}],
    ),
    "change_id": ("fields.Proposal", [{}]),
    "choice_id": ("fields.Choice", [{}]),
    "copy_id": ("offline.PhoneCopy", [{}]),
    "day_id": ("campaigns.GameDay", [{"event__state": "open"}]),
    "duel_id": ("duels.Duel", [{"status": "playing"}, {"status": "checkmate"}]),
    "event_id": ("campaigns.Event", [{"state": "open"}, {"state": "planned"}, {"state": "closed"}]),
    "field_id": ("fields.Field", [{}]),
    "fighter_id": ("stables.Fighter", [{}, {"classicfighter__isnull": False}]),
    "lab_run_id": ("lab.Run", [{}]),
    "pairing_id": ("tournaments.Pairing", [{"black__isnull": False}]),
    "practice_id": ("practice.Practice", [{"winner": ""}, {"winner__gt": ""}]),
    "project_id": ("downtime.Project", [{}, {"length": None}]),
    "purchase_id": ("skills.Purchase", [{"state": "waiting"}, {"state": "held", "is_gift": False}]),
    "registration_id": ("registrations.Registration", [{}]),
    "ritual_id": ("rituals.Ritual", [{}]),
    "run_id": ("paper.PrintRun", [{}]),
    "scene_id": ("scenes.Scene", [{"closed_at": None}, {"closed_at__isnull": False}]),
    "skill_id": ("skills.Skill", [{}]),
    "spell_id": ("spells.Spell", [{}]),
    "stock_id": ("ledger.Stock", [{"kind": "item"}]),
    "template_id": ("npcs.Template", [{}]),
    "tradition_id": ("traditions.HouseTradition", [{}]),
}
_WORDS: dict[str, list[Any]] = {
    "after": [0],
    "care_kind": ["hope"],
    "day_number": [1],
    "file_name": ["bundle.zip"],
    "game": ["mage-blade"],
    "job_id": [UUID(int=0)],
    "lesson": ["wizard"],
    "pool_key": ["silver"],
    "question": ["strike"],
    "section_key": ["bogles"],
    "side": ["white"],
    "step": [1],
    "system_key": ["ripples"],
    "table": ["spells"],
}


def find_samples(character: Character) -> dict[str, list[Any]]:
    """Values for each parameter. `character` is that of the player who asks."""
    campaign, player = character.campaign, character.player
    twin = campaign.characters.exclude(player=None).exclude(player=player).earliest("id")
    assert player is not None
    assert twin.player is not None
    came = Attendance.objects.filter(event__state=Event.State.OPEN).order_by("pk")
    visitors = came.values_list("member__uuid", flat=True)[:1]
    met = Sighting.objects.filter(contest__in=_ids("duels.Duel").filter(status="checkmate"))
    tournaments = _ids("tournaments.Tournament")
    found = {
        name: [_ids(model).filter(**fits)[0] for fits in filters]
        for name, (model, filters) in _ROWS.items()
    }
    return (
        _WORDS
        | found
        | {
            "slug": [campaign.slug],
            "code": ["STE", met.earliest("pk").code],
            "character_id": [character.uuid],
            "member_id": [player.uuid, *visitors],
            "record_id": [character.uuid, player.uuid],
            "twin_id": [twin.uuid, twin.player.uuid],
            "tournament_id": [tournaments.first(), tournaments.last()],
            "digest": [runtime_files()["bundle.zip"].digest],
            "puzzle_id": [stock()[0].uuid],
        }
    )


def _ids(model: str) -> QuerySet[Any, Any]:
    rows: QuerySet[Any] = apps.get_model(model)._default_manager.order_by("pk")
    return rows.values_list("uuid", flat=True)
