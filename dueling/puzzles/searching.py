"""The search for puzzles, as rows: claim a step that is due, and later store what it found.

A step looks through one finished duel, or a few games of self-play. Practice is never read.
"""

import random
from datetime import timedelta
from functools import partial

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from dueling import rules
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.queries import campaign_duels
from dueling.puzzles.finding.games import DuelQuestion, Found, SelfPlayQuestion
from dueling.puzzles.finding.problem import MOST_FORMULAS
from dueling.puzzles.models import Puzzle, Search, SearchedDuel
from dueling.table.kinds import RESULT
from dueling.thinking.jobs import Job, due
from dueling.traditions.queries import all_traditions
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.models import Campaign
from larp.campaign.formulas.models import Formula
from larp.campaign.matches.models import Action

MOST_STEPS = 40
# If a claim lapses while its process thinks, the only harm is a step taken twice at once.
CLAIM = timedelta(seconds=20)
# Of a duel's actions: the fewest that are worth a look, and how many of the last are read.
_SHORTEST_LOG, _MOST_POSITIONS = 4, 200


def claim() -> Job | None:
    """Claim a step of the search that has waited longest. With none due, it writes nothing."""
    if not _due().exists():
        return None
    with writing():
        search = _due().select_related("member__campaign").first()
        if search is None:
            return None
        # Counted now, so that a step that always fails still ends the search.
        search.steps_left = max(0, search.steps_left - 1)
        search.due_at = timezone.now() + CLAIM
        search.save(update_fields=["steps_left", "due_at"])
    campaign = search.member.campaign
    # The two take turns, so that a backlog of duels keeps nobody waiting.
    may_read_duel = search.steps_left % 2 or not search.wanted
    duel = unsearched_duels(campaign).defer(None).first() if may_read_duel else None
    store = partial(_store, search.pk, campaign, duel)
    question = _duel_question(duel) if duel else _self_play_question(search)
    return Job(question, store, partial(store, None))


def unsearched_duels(campaign: Campaign) -> QuerySet[Duel]:
    """The finished duels that have actions and have not been looked through, newest first."""
    return campaign_duels(campaign, running=False).filter(
        Exists(Action.objects.filter(match=OuterRef("pk"), number=_SHORTEST_LOG)),
        ~Exists(SearchedDuel.objects.filter(duel=OuterRef("pk"))),
    )


def _due() -> QuerySet[Search]:
    return due(Search.objects.all(), CLAIM)


def _duel_question(duel: Duel) -> DuelQuestion:
    steps = [step for step in LoadedDuel(duel).log.standing if step.kind != RESULT]
    positions = [step.effects["position"] for step in steps[-_MOST_POSITIONS:]]
    return DuelQuestion(duel.settings["setup"], positions)


def _self_play_question(search: Search) -> SelfPlayQuestion:
    """A game has at most one rarer formula, so its puzzle tells nobody of two known together."""
    rng = random.Random(f"{search.uuid} {search.due_at}")
    guests = rng.sample(sorted(search.rarer), 1) if search.rarer and rng.random() < 0.5 else []
    room = min(len(search.commons), MOST_FORMULAS - len(guests))
    codes, written = (
        guests + rng.sample(sorted(search.commons), room),
        search.commons | search.rarer,
    )
    formulas = tuple(rules.Formula.from_json(code, written[code]) for code in codes)
    listings = all_traditions(search.member.campaign)
    traditions = [each.tradition for each in listings if each.tradition.cap and not each.is_retired]
    return SelfPlayQuestion(rng.choice(traditions), formulas, rng.getrandbits(32))


@writing()
def _store(search_id: int, campaign: Campaign, duel: Duel | None, found: Found | None) -> None:
    if duel and unsearched_duels(campaign).filter(pk=duel.pk).exists():
        SearchedDuel.objects.create(duel=duel)
    elif duel:
        # It has been reopened meanwhile, or another search has been through it.
        found = None
    is_new = found is not None and _keep(campaign, duel, found)
    # Merging its member away deletes it.
    if search := Search.objects.filter(pk=search_id).first():
        search.wanted = max(0, search.wanted - (is_new and not duel))
        has_work = search.wanted or unsearched_duels(campaign).exists()
        search.due_at = timezone.now() if has_work and search.steps_left else None
        search.save(update_fields=["wanted", "due_at"])
        # Not for a duel's puzzle, which may be one that this member cannot see.
        if (is_new and not duel) or search.due_at is None:
            publish(campaign.pk, search.topic)


def _keep(campaign: Campaign, duel: Duel | None, found: Found) -> bool:
    """Save a puzzle unless the campaign has it, and return whether it was new."""
    commons = campaign.formulas.filter(Formula.COMMON, code__in=list(found.needs))
    is_of_commons = commons.count() == len(found.needs)
    puzzle = Puzzle.of(
        found.to_json(), campaign_id=campaign.pk, duel=duel, is_of_commons=is_of_commons
    )
    if Puzzle.objects.filter(uuid=puzzle.uuid).exists():
        return False
    puzzle.save()
    return True
