"""Duels, tournaments, scenes and battles. Each is a copy of one that the demo has finished."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from dueling.challenges.models import Challenge
from dueling.duels.models import Duel, ResultsMark
from dueling.duels.terms import Terms
from dueling.practice.models import Practice
from dueling.tournaments import queries as tournaments
from dueling.tournaments import services as pairing
from dueling.tournaments.models import Tournament
from larp.arena.battles.models import Battle, Seat
from larp.arena.stables.models import Bogle, Credit
from larp.campaign.characters.models import Character
from larp.campaign.formulas.models import Sighting
from larp.campaign.matches.models import Match
from larp.scenes.scenes.models import Participant, Scene
from larp.scenes.traits.models import Profile
from larp.site.bench.five_years.past import Past, copy

_SWISS_ROUNDS = 2
_STABLE = 5


def add_matches(past: Past) -> None:
    _add_duels(past)
    _add_cups(past)
    _add_swiss(past)
    _add_scenes(past)
    _add_battles(past)
    ResultsMark.renew(past.campaign.pk)


def _copy_match(match: Match, changes: Sequence[Mapping[str, Any]]) -> range:
    pks = copy(match, changes)
    for action in match.actions.all():
        copy(action, ({"match_id": pk} for pk in pks))
    return pks


def _duel(white: int, black: int, at: datetime) -> dict[str, Any]:
    return {"white_id": white, "black_id": black, "started_at": at, "ended_at": at}


def _rival(past: Past, character: Character) -> Character:
    return next(each for each in past.rng.sample(past.cast, 2) if each != character)


def _add_duels(past: Past) -> None:
    """Most were played on wood, and reported. Those played on phones came of a challenge."""
    finished = Duel.objects.exclude(ended_at=None).order_by("id")
    reported = list(finished.filter(is_ranked=True)[:7])
    played = list(finished.filter(status="resignation"))
    challenge = Challenge.objects.exclude(duel=None).earliest("id")
    sighting = Sighting.objects.earliest("id")
    for duel in [*reported, *played]:
        share = 0.04 if duel in reported else 0.02
        duels = [
            _duel(white.pk, _rival(past, white).pk, at) | {"is_ranked": True}
            for at, white in past.at_each_event(share)
        ]
        pks = _copy_match(duel, duels)
        if duel in played:
            copy(challenge, map(_challenge, pks, duels))
            met = Duel.objects.filter(pk__gte=pks[0]).values_list("white", "black", "uuid")
            copy(sighting, ({"character_id": a, "opponent_id": b, "contest": c} for a, b, c in met))
    practice = Practice.objects.exclude(winner="").earliest("id")
    _copy_match(practice, [{"member_id": each.player_id} for each in past.some(0.5)])


def _challenge(pk: int, duel: Mapping[str, Any]) -> dict[str, Any]:
    return {"duel_id": pk, "challenger_id": duel["white_id"], "challenged_id": duel["black_id"]}


def _add_cups(past: Past) -> None:
    """The demo's knockout, at every past event."""
    cup = Tournament.objects.filter(format=Tournament.Format.KNOCKOUT).earliest("id")
    entries = list(cup.entries.all())
    pairings = list(cup.pairings.select_related("challenge__duel"))
    for event, days in past.events.items():
        at = days[0].started_at
        [pk] = copy(cup, [{"name": f"The cup of {event}", "started_at": at}])
        field = dict(zip(entries, past.rng.sample(past.cast, len(entries)), strict=True))
        stand_ins = {old.character_id: new.pk for old, new in field.items()}
        entered = {
            old.pk: copy(old, [{"tournament_id": pk, "character_id": new.pk}])[0]
            for old, new in field.items()
        }
        for old in pairings:
            new = {
                "white_id": entered[old.white_id],
                "black_id": old.black_id and entered[old.black_id],
            }
            if old.challenge and old.duel:
                duel = _duel(stand_ins[old.duel.white_id], stand_ins[old.duel.black_id], at)
                [duel_pk] = _copy_match(old.duel, [duel])
                [new["challenge_id"]] = copy(old.challenge, [_challenge(duel_pk, duel)])
            copy(old, [new | {"tournament_id": pk}])


def _add_swiss(past: Past) -> None:
    """A tenth of the cast are in a Swiss today, and its newest round has no results yet."""
    referee, details = past.organiser, {"name": "The Great Open", "format": Tournament.Format.SWISS}
    swiss = pairing.create_tournament(referee, details, Terms(is_ranked=True))
    swiss = pairing.enter(referee, swiss, past.cast[: max(8, len(past.cast) // 10)])
    for _ in range(_SWISS_ROUNDS + 1):
        for game in tournaments.get_state(referee, swiss.uuid).pairings:
            if game.is_waiting:
                pairing.enter_result(referee, game, past.rng.choice(["white", "black"]))
        pairing.pair_next(referee, swiss, tournaments.get_state(referee, swiss.uuid).version)


def _add_scenes(past: Past) -> None:
    scene = Scene.objects.exclude(closed_at=None).earliest("id")
    leads = list(past.at_each_event(0.03))
    pks = _copy_match(scene, [{"started_at": at, "closed_at": at} for at, _ in leads])
    casts = [[lead, _rival(past, lead)] for _, lead in leads]
    for participant in Participant.objects.filter(scene=scene):
        parts = [cast.pop().pk if cast and participant.character_id else None for cast in casts]
        copy(
            participant,
            ({"scene_id": pk, "character_id": part} for pk, part in zip(pks, parts, strict=True)),
        )
    profile = Profile.objects.filter(ruleset=scene.ruleset, held_by=None).earliest("id")
    copy(profile, ({"character_id": each.pk} for each in past.cast))


def _add_battles(past: Past) -> None:
    for bogle in Bogle.objects.filter(character=past.veteran).order_by("id")[:_STABLE]:
        copy(bogle, ({"character_id": each.pk} for each in past.cast))
    battle = Battle.objects.exclude(ended_at=None).earliest("id")
    hosts = list(past.at_each_event(0.06))
    times = ("started_at", "stirred_at", "ended_at")
    pks = _copy_match(battle, [dict.fromkeys(times, at) for at, _ in hosts])
    for seat in Seat.objects.filter(battle=battle):
        keepers = (_rival(past, host) if seat.side else host for _, host in hosts)
        copy(
            seat,
            (
                {"battle_id": pk, "character_id": each.pk}
                for pk, each in zip(pks, keepers, strict=True)
            ),
        )
    ids = Battle.objects.filter(pk__gte=pks[0]).values_list("uuid", flat=True)
    for credit in Credit.objects.filter(battle=battle.uuid):
        copy(credit, ({"battle": each} for each in ids))
