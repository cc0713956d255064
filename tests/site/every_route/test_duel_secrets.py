"""Marrow is given two formulas that nobody else knows, and bans one of them in a duel with Wren.

The live stream is searched, byte by byte, in tests/browser/test_two_phones.py.
"""

import pytest
from django.test import Client

from dueling.challenges import services as challenges
from dueling.challenges.agreement import standing_of
from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.terms import Terms
from dueling.practice import advice
from dueling.practice.choices import Choices
from dueling.practice.services import start_practice
from dueling.reviews import working
from dueling.reviews.services import request_review
from dueling.rules.status import IN_PROGRESS
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.services import grant_formulas
from larp.campaign.people import keys
from larp.campaign.people.displays import issue_display
from larp.campaign.people.members import add_member
from tests.cast import Script
from tests.puzzles import back_rank, store_puzzle
from tests.site.every_route.searching import everything_seen_by, where

HELD = {"code": "VOR", "name": "Vorpaline", "type": "eldritchling", "movement": "(6,1)fW"}
BANNED = {"code": "QGM", "name": "Quagmirette", "type": "boglurker", "movement": "(7,2)bF"}
TERMS = Terms(tradition="running", banned_codes=("QGM",), banned_types=("boglurker",))


def signs_of(secret):
    code = secret["code"]
    words = [secret[field] for field in ("name", "type", "movement")]
    return *words, f"Whispers of {code.lower()}", f'"{code}"', f">{code}", f"{code}@", f"_{code} "


@pytest.fixture
def plot(cast, scene):
    for secret in (HELD, BANNED):
        flavour = f"Whispers of {secret['code'].lower()}"
        cast.campaign.formulas.create(
            **secret, cost=1, limit=2, rarity="rare", icon="summon", flavour=flavour
        )
    grant_formulas(cast.staff, cast.marrow, ["VOR", "QGM"])
    cast.wren = cast.character("Wren", cast.player)
    return cast


def challenge_marrow(cast):
    challenge = challenges.issue(cast.player, cast.wren, cast.marrow)
    return challenges.set_terms(cast.rival, challenge, TERMS)


def duel_marrow(cast):
    challenge = challenge_marrow(cast)
    challenges.accept(cast.referee, challenge, standing_of(challenge).version)
    return challenges.waive(cast.referee, challenge, "Late").duel


def onlookers(cast):
    screen = Client()
    screen.post("/display/", {"secret": keys.secret_of(issue_display(cast.staff))})
    spectator = Viewer.of(add_member(cast.staff, "Bo"))
    return {
        "opponent": (cast.player, None),
        "spectator": (spectator, None),
        "tavern": (None, screen),
    }


def test_pages_the_api_and_exports_hold_a_formula_only_once_it_is_on_the_board(plot, scene):
    duel, pending, everyone = duel_marrow(plot), challenge_marrow(plot), onlookers(plot)
    marrows = {"character_id": plot.marrow.uuid, "side": "white", "code": "VOR"}

    def seen_by(who, **parameters):
        viewer, client = everyone[who]
        about = {"duel_id": duel.uuid, "challenge_id": pending.uuid, **marrows, **parameters}
        return everything_seen_by(viewer, scene, client=client, **about)

    plot.play(duel, "WIS@a1", "e7e5")
    for who in everyone:
        seen = seen_by(who)
        assert where(seen, *signs_of(HELD), *signs_of(BANNED)) == [], who
        assert where(seen, "Marrow"), who

    plot.play(duel, "VOR@b1")
    duels.resign(plot.player, duel, LoadedDuel(duel).log.number)
    seen = seen_by("opponent", character_id=plot.wren.uuid)
    assert where(seen, *signs_of(BANNED)) == []
    shown = {"duel", "api-duel", "duel-card", "duel-record", "duel-text", "bestiary", "formulas"}
    shown |= {"duel-lessons", "formula-lesson", "api-formula-lesson-step"}
    assert shown <= set(where(seen, *signs_of(HELD)))
    assert where(seen_by("spectator"), *signs_of(BANNED)) == []


def test_no_lesson_hint_review_or_puzzle_holds_a_formula_that_was_never_shown(
    plot, scene, monkeypatch
):
    monkeypatch.setattr(advice, "ask", lambda question: question.answer())
    # At its price, this would be the best summon in any position.
    plot.campaign.formulas.filter(code="VOR").update(movement="QN(6,1)")
    signs = (*signs_of(HELD | {"movement": "(6,1)"}), *signs_of(BANNED))
    blunder = "GAR@h1 SYL@c8 h2h4 d7d6 h1h3 c8h3"
    duel = plot.play(duel_marrow(plot), *blunder.split())
    duels.resign(plot.rival, duel, LoadedDuel(duel).log.number)
    for other in Duel.objects.filter(status__in=IN_PROGRESS):
        duels.end_duel(plot.referee, other, LoadedDuel(other).log.number, "ruling", None, "Dusk")
    puzzle = store_puzzle(plot.campaign, back_rank("VOR"), 1)

    def taught(viewer, character):
        choices = Choices(character=character.uuid, tradition="running", partner_grimoire="faced")
        practice = start_practice(viewer, choices)
        request_review(viewer, duel_id=duel.uuid)
        while job := working.claim():
            job.store(job.question.answer())
        about = {"duel_id": duel.uuid, "practice_id": practice.uuid, "puzzle_id": puzzle.uuid}
        seen = everything_seen_by(viewer, scene, code="VOR", character_id=character.uuid, **about)
        hint = Script(viewer).post(plot.url("api-practice-hint", practice), {"after": 0})
        assert hint.status_code == 200
        return set(where(seen | {"hint": hint.text}, *signs))

    assert taught(plot.player, plot.wren) == set()
    marrows = taught(plot.rival, plot.marrow)
    assert {"formula-lesson", "hint", "api-duel-line", "puzzle"} <= marrows


@pytest.mark.parametrize("is_own_turn", [True, False])
def test_a_guess_at_a_secret_is_refused_like_a_guess_at_nothing(plot, is_own_turn):
    duel, opponent = duel_marrow(plot), Script(plot.player)
    pieces = {"a1": "white wizard", "h8": "black wizard", "d2": "black pawn"}
    position = {"pieces": pieces, "to_act": "black" if is_own_turn else "white"}
    duels.set_position(plot.referee, duel, 0, position)
    challenge = challenges.issue(plot.rival, plot.marrow, plot.wren)

    def answers(code, name, type, movement):
        actions = [f"{word}@a8" for word in (code, name)] + [f"d2d1={code}", "d2d1", "a1a2"]
        replies = [
            *(
                opponent.post(plot.url("api-play", duel), {"after": 1, "action": a})
                for a in actions
            ),
            opponent.post(plot.url("api-challenge-terms", challenge), {"banned_codes": [code]}),
            opponent.post(plot.url("api-challenge-terms", challenge), {"banned_types": [type]}),
            opponent.get(plot.url("api-hand", duel, "white")),
        ]
        assert all(400 <= reply.status_code < 500 for reply in replies)
        text = " ".join(reply.text for reply in replies).lower()
        for word in (name, type, code):
            text = text.replace(word.lower(), "it")
        return text

    nothing = answers("ZZZ", "Nonesuchling", "nowherekin", "")
    assert answers(**HELD) == answers(**BANNED) == nothing
    assert where({"refusals": nothing}, "vorpaline", "quagmirette") == []
