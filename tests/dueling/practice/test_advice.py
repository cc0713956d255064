"""Hints and warnings, and that neither draws on the partner's hidden hand."""

import pickle

import pytest

from dueling import rules
from dueling.duels import services as duels
from dueling.practice import advice, services
from dueling.practice.hints import hint_of
from dueling.practice.table import table
from dueling.rules.notation import parse_action
from larp.campaign.formulas.services import revise_formula
from tests.cast import Script
from tests.dueling.practice.steps import number, play, start, tradition_of
from tests.helpers import refused, stored_data

# White's Gargoyle stands on b6, where nothing can take it yet.
SALLY = ("GAR@b2", "done", "done", "b2b6", "h8h7")


@pytest.fixture
def asked(monkeypatch):
    """The questions for the engine, which are answered in this process."""
    questions = []

    def ask(question):
        questions.append(question)
        return question.answer()

    monkeypatch.setattr(advice, "ask", ask)
    return questions


def hint(cast, practice):
    return advice.hint(cast.player, practice, number(practice))


def warning(cast, practice, action):
    return advice.warning(cast.player, practice, number(practice), action)


def test_a_program_is_hinted_and_warned_only_if_it_asks(cast):
    practice, script = start(cast), Script(cast.player)
    play(cast, practice, *SALLY)
    body = {"after": 5, "action": "b6b7"}
    before = stored_data()["matches.Action"]
    said = script.post(cast.url("api-practice-warning", practice), body).json()["warning"]
    assert "Gargoyle on b7" in said["text"]
    assert said["action_squares"] == ["b6", "b7"]
    assert said["reply_squares"] in (["a8", "b7"], ["c8", "b7"])
    hinted = script.post(cast.url("api-practice-hint", practice), {"after": 5}).json()
    assert hinted["action"] == "".join(hinted["squares"])
    assert hinted["text"].startswith("Move your ")
    assert stored_data()["matches.Action"] == before
    state = script.post(cast.url("api-practice-play", practice), body).json()
    assert (state["warns"], state["position"]["pieces"]["b7"]) == (True, "white GAR")


def test_hints_alone_make_an_army_and_end_the_muster(cast, asked):
    practice = start(cast, colour="black", pool=12)
    play(cast, practice, "done")
    while (hinted := hint(cast, practice))["action"] != "done":
        assert hinted["text"].startswith("Summon the ")
        assert hinted["action"].endswith(f"@{hinted['squares'][0]}")
        play(cast, practice, hinted["action"])
    assert "I am done" in hinted["text"]
    assert table(cast.player, practice)["black"]["pool_left"] < 4


def test_the_hint_takes_a_piece_that_is_left_hanging(cast, asked):
    practice = start(cast)
    play(cast, practice, "STE@b2", "GAR@c7", "done", "done", "h1h2", "c7c4")
    assert hint(cast, practice)["text"].startswith(
        "Move your Steed on b2 to c4. That takes the Gargoyle on c4"
    )


@pytest.mark.parametrize(
    ("white", "black", "action", "words"),
    [
        ("wizard@g6 GAR@a1", "wizard@g8", "a1a8", "That is checkmate."),
        ("wizard@a1 GAR@b2", "wizard@g8", "b2b8", "That gives check."),
        ("wizard@a1 GAR@b4", "wizard@g8 pawn@c5", "b4b3", "That escapes an attack"),
        ("wizard@a1", "wizard@g8 GAR@a8", "a1b1", "That gets your wizard out of check."),
        ("wizard@a1 pawn@c7", "wizard@h6", "c7c8=GAR", "to c8, and make it the Gargoyle."),
        ("wizard@a1 pawn@c5", "wizard@h6", "c5c6", "That brings your pawn nearer to promotion."),
        ("wizard@a1 pawn@c4", "wizard@h6 GAR@d6", "c4c5", "That attacks the Gargoyle on d6."),
        ("wizard@a1 pawn@c2", "wizard@h6", "a1b2", "Move your wizard on a1 to b2."),
    ],
)
def test_a_hint_says_what_comes_of_it(white, black, action, words):
    pieces = {
        square: f"{side} {kind}"
        for side, placed in (("white", white), ("black", black))
        for kind, square in (each.split("@") for each in placed.split())
    }
    grimoire = {"GAR": rules.Formula("GAR", rules.Movement.parse("R"), 10, 2, "Gargoyle")}
    duelist = rules.Duelist(0, grimoire)
    setup = rules.Setup(rules.TRADITIONS["arcane"], duelist, duelist)
    duel = rules.Duel(setup, rules.Position.from_json({"pieces": pieces, "to_act": "white"}))
    assert words in hint_of(duel, parse_action(action, grimoire)).text


def test_a_safe_move_a_fair_trade_and_a_summon_of_the_muster_bring_no_warning(cast, asked):
    practice = start(cast)
    assert warning(cast, practice, "GAR@b2") is None
    play(cast, practice, "GAR@b2", "GAR@b7", "done", "done", "h1h2", "h8h7")
    assert warning(cast, practice, "b2c2") is None
    assert warning(cast, practice, "b2b7") is None
    assert "Gargoyle on b6" in warning(cast, practice, "b2b6")["text"]


def test_walking_into_mate_brings_a_warning(cast, asked):
    pieces = {"b1": "white wizard", "h2": "white pawn", "b3": "black wizard", "f2": "black pawn"}
    practice = start(cast, tradition=str(tradition_of(cast, pieces).uuid))
    said = warning(cast, practice, "b1a1")
    assert "mate" in said["text"]
    assert said["reply_squares"] == ["f2", "f1"]


def test_no_warning_is_given_where_every_move_loses_the_piece(cast, asked):
    practice = start(cast)
    play(cast, practice, "GAR@a2", "STE@c7", "done", "done", "a2a3", "c7d5")
    play(cast, practice, "b1b2", "h8h7", "d1d3", "h7h6")
    # The Steed checks the wizard on e1, and attacks the Gargoyle on a3.
    play(cast, practice, "h1h2", "d5b4", "h2h3", "b4c2")
    assert [warning(cast, practice, each) for each in ("e1e2", "e1f2")] == [None, None]
    assert table(cast.player, practice)["check_squares"] == ["e1", "c2"]


def test_advice_is_refused_out_of_turn_out_of_date_and_in_a_real_duel(cast, asked):
    practice = start(cast)
    play(cast, practice, *SALLY[:-1])

    def both(code, after):
        with refused(code):
            advice.hint(cast.player, practice, after)
        with refused(code):
            advice.warning(cast.player, practice, after, "b6b7")

    both("not_your_turn", 4)
    play(cast, practice, SALLY[-1])
    both("stale", 4)
    with refused("cannot_reach"):
        warning(cast, practice, "b6c7")
    services.resign(cast.player, practice, 5)
    both("duel_over", 6)
    services.take_back(cast.player, practice, 6)
    cast.duel()
    both("in_real_duel", 7)
    assert asked == []


@pytest.mark.parametrize("tradition", ["arcane", "running"])
def test_the_engine_is_told_nothing_of_the_partners_hidden_hand(cast, asked, tradition):
    """Two duels differ only in what the partner holds, until it shows that."""
    dragon = cast.campaign.formulas.get(code="DRA")
    revise_formula(cast.staff, dragon, {"name": "Vorpaline", "movement": "QN", "cost": 1})
    opening = SALLY if tradition == "arcane" else ("GAR@b1", "h7h6")
    answers = []
    for hidden in ((), ("DRA",)):
        practice = start(cast, cast.staff, tradition=tradition, partner_formulas=hidden)
        play(cast, practice, *opening, viewer=cast.staff)
        advice.hint(cast.staff, practice, len(opening))
        answers.append(
            advice.warning(
                cast.staff, practice, len(opening), "e2e3" if tradition == "running" else "b6b7"
            )
        )
    assert asked[:2] == asked[2:]
    assert answers[0] == answers[1]
    assert b"Vorpaline" not in pickle.dumps(asked)
    if tradition == "running":
        play(cast, practice, "a2a3", "DRA@a8", viewer=cast.staff)
        advice.hint(cast.staff, practice, 4)
        assert b"Vorpaline" in pickle.dumps(asked[-1])


def test_a_guess_at_the_partners_hand_is_refused_like_a_guess_at_nothing(cast, asked):
    duel = cast.duel("done", "HOU@a7", black=cast.character("Fen", cast.rival, "HOU"))
    duels.resign(cast.player, duel, 2)
    practice, refusals = start(cast, partner_grimoire="faced", tradition="running"), set()
    for code in ("HOU", "ZZZ"):
        with refused("unknown_formula") as caught:
            warning(cast, practice, f"{code}@a1")
        refusals.add(caught.value.message.replace(code, "it"))
    assert len(refusals) == 1
