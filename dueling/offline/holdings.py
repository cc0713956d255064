"""All that a referee's phone may hold, in a fixed number of queries.

The only secrets in it are the hands of the duels that this referee has taken on.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from django.db.models import F

from dueling import rules
from dueling.challenges.agreement import chosen_seat, starting_pools
from dueling.duels.models import Duel
from dueling.duels.queries import possible_duelists
from dueling.duels.terms import Terms, describe_terms
from dueling.offline.games import Impartiality, OpenGame, open_games
from dueling.offline.queries import phone_copies, taken_duels
from dueling.table.changes import as_played
from dueling.table.sides import SIDES
from dueling.tournaments.queries import STANDING
from dueling.traditions.queries import all_traditions
from larp.base.models import Site
from larp.base.validation import name_key
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.formulas.models import Formula
from larp.campaign.matches.models import Action

Json = dict[str, Any]
MOST_RECEIPTS = 200


def holdings(viewer: Viewer) -> Json:
    campaign, pools = viewer.campaign, possible_duelists(viewer)
    impartiality, games = Impartiality(viewer), open_games(campaign)
    commons = list(campaign.formulas.filter(Formula.COMMON))
    traditions = {each.key: each for each in all_traditions(campaign)}
    holders = {
        each.duel_id: each.referee for each in taken_duels(campaign).select_related("referee")
    }
    with_moves = _with_moves([game.duel.pk for game in games if game.duel])

    listed, own = [], []
    for game in games:
        if game.duel:
            terms, seats = Terms.from_json(game.duel.settings["terms"]), _frozen_seats(game.duel)
        else:
            assert game.pairing is not None
            terms = game.pairing.tournament.terms
            seats = _present_seats(game, pools, terms, traditions[terms.tradition].tradition)
        holder = holders.get(game.duel.pk) if game.duel else None
        row = {
            "pairing": game.pairing and game.pairing.uuid,
            "duel": game.duel and game.duel.uuid,
            "title": game.title,
            **seats,
            **_public_terms(viewer, terms, commons),
            "has_moves": bool(game.duel and game.duel.pk in with_moves),
            "taken_by": holder and holder.name,
            "may_referee": impartiality.holds((game.white, game.black)),
        }
        listed.append(row)
        if game.duel and holder == viewer.member and row["may_referee"]:
            own.append((game.duel, row))
    logs = _logs([duel.pk for duel, _ in own])
    return {
        "generation": Site.get().generation,
        "referee": {"id": viewer.member.uuid, "name": viewer.member.name},
        "words": {
            "bones": campaign.bones_term,
            "fatigue": campaign.fatigue_term,
            "mana": campaign.mana_term,
        },
        "formulas": {formula.code: formula.card() for formula in commons},
        "traditions": [
            {
                "key": each.key,
                "name": each.name,
                "is_retired": each.is_retired,
                "rules": as_played(each.tradition).to_json(),
            }
            for each in traditions.values()
        ],
        "duelists": [
            {
                "character": each.uuid,
                "name": each.name,
                "pools": choices,
                "may_referee": impartiality.holds([each]),
            }
            for each, choices in pools.items()
        ],
        "games": listed,
        "taken": [_taken(duel, row, logs[duel.pk]) for duel, row in own],
        "received": phone_copies(viewer)
        .filter(sender=viewer.member)
        .defer("content", "counted_steps")[:MOST_RECEIPTS],
    }


def _seat(character: Character, draws_on: str, pool: int) -> Json:
    return {"character": character.uuid, "name": character.name, "draws_on": draws_on, "pool": pool}


def _frozen_seats(duel: Duel) -> Json:
    draws_on, setup = duel.settings["draws_on"], duel.settings["setup"]
    return {side: _seat(duel.duelist(side), draws_on[side], setup[side]["pool"]) for side in SIDES}


def _present_seats(
    game: OpenGame,
    pools: Mapping[Character, Mapping[str, int]],
    terms: Terms,
    tradition: rules.Tradition,
) -> Json:
    """The seats that a waiting game would have, if it opened now."""
    assert game.pairing is not None
    assert game.pairing.challenge is not None
    white, black = (
        chosen_seat(character, pools.get(character, {}), game.pairing.challenge.draws_on(side))
        for side, character in zip(SIDES, (game.white, game.black), strict=True)
    )
    final = starting_pools(white, black, terms, tradition)
    return {
        "white": _seat(game.white, white.draws_on, final.white),
        "black": _seat(game.black, black.draws_on, final.black),
    }


def _public_terms(viewer: Viewer, terms: Terms, commons: Collection[Formula]) -> Json:
    """The terms and their words. Bans that touch no common formula are only counted."""
    banned = [each for each in commons if terms.bans(each)]
    codes, types = {each.code for each in banned}, {name_key(each.type) for each in banned}
    public = replace(
        terms,
        banned_codes=tuple(sorted(codes)),
        banned_types=tuple(each for each in terms.banned_types if name_key(each) in types),
    )
    secret = len({*terms.banned_codes} - codes) + len(
        {*terms.banned_types} - {*public.banned_types}
    )
    names = [f"every {each}" for each in public.banned_types]
    names += [str(each) for each in banned if each.code in terms.banned_codes]
    names += [f"{secret} that this phone does not hold"] if secret else []
    words = describe_terms(viewer, replace(terms, banned_codes=(), banned_types=()))
    words += [f"Banned: {', '.join(names)}"] if names else []
    return {"terms": public.to_json(), "secret_bans": secret, "words": words}


def _taken(duel: Duel, row: Json, log: list[Json]) -> Json:
    # Each hand in the setup says which of its own formulas are banned.
    settings = {name: duel.settings[name] for name in ("setup", "cards", "draws_on")}
    return row | {
        "started_at": duel.started_at,
        "settings": settings | {"terms": row["terms"]},
        "log": log,
    }


def _with_moves(duel_pks: Collection[int]) -> set[int]:
    actions = Action.objects.filter(match__in=duel_pks, is_aside=False).order_by()
    counted = actions.values("match").annotate(standing=STANDING).filter(standing__gt=1)
    return set(counted.values_list("match", flat=True))


def _logs(duel_pks: Collection[int]) -> dict[int, list[Json]]:
    logs: dict[int, list[Json]] = defaultdict(list)
    actions = Action.objects.filter(match__in=duel_pks)
    columns = "match", "number", "kind", "data", "effects", "is_aside", "at"
    for row in actions.values(*columns, actor_name=F("actor__name")):
        line: Json = dict(row)
        line["actor"] = line.pop("actor_name")
        logs[line.pop("match")].append(line)
    return logs
