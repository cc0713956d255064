import json

import pytest

from dueling import rules
from dueling.analysis.analyst import Line
from dueling.analysis.losses import LossQuestion
from dueling.analysis.reasons import explain
from dueling.analysis.records import review_record
from dueling.analysis.review import MOST_ACTIONS, moments_of
from larp.site.cli import main
from scripts.starters import STARTERS

GRIMOIRE = {
    "GAR": {"name": "Gargoyle", "movement": "R", "cost": 10, "limit": 2},
    "STE": {"name": "Steed", "movement": "N", "cost": 5, "limit": 2},
}


def record(white, black, *actions, pool=0, **more):
    """Each side is a wizard's square, then pawns' squares and summons such as `GARa1`."""
    pieces = {}
    for side, words in (("white", white), ("black", black)):
        wizard, *others = words.split()
        pieces[wizard] = f"{side} wizard"
        pieces |= {each[-2:]: f"{side} {each[:-2] or 'pawn'}" for each in others}
    duelist = {"pool": pool, "grimoire": GRIMOIRE}
    sides = {"white": duelist, "black": duelist}
    start = {"position": {"pieces": pieces}}
    return {"tradition": "arcane", **sides, **start, "actions": list(actions), **more}


def marked(data):
    return review_record(rules.Record.from_json(data))


LEFT = ("g1 f2 g2 h3 GARa1", "g8 f7 g7 h6 GARd4", "a1a4")
BACK_RANK = ("g1 f2 g2 h2 GARa1", "g8 f7 g7 h6 GARd8", "a1a7")
FORK = ("g1 f2 g2 h2 a2 GARa1", "g8 f7 g7 h7 a7 b7 STEd4", "a1c1")


@pytest.mark.parametrize(
    ("duel", "text", "reply", "better"),
    [
        (LEFT, "This left the Gargoyle on a4 to be taken.", "d4a4", None),
        (BACK_RANK, "This allowed a checkmate in one move.", "d8d1", None),
        (FORK, "This allowed a fork of the Gargoyle on c1 and the wizard on g1.", "d4e2", None),
        (
            ("g1 f2 g2 h3 GARa1", "g8 f7 g7 h7 b6 GARb5", "g2g3"),
            "This missed a checkmate in one move.",
            None,
            "a1a8",
        ),
        (
            ("g1 f2 g2 h2 STEc3", "g8 f7 g7 h7 STEd5", "c3b1"),
            "This missed the chance to take the Steed on d5.",
            None,
            "c3d5",
        ),
        (
            ("g1 f2 g2 h3 a2 b2 STEd5", "g8 f7 g7 h7 a7 GARc8", "g2g3"),
            "This missed a fork of the Gargoyle on c8 and the wizard on g8.",
            None,
            "d5e7",
        ),
        (
            ("c1 g2 h2", "g8 g7 h7 a3", "c1d1"),
            "This gave the pawn on a3 a way through to promotion.",
            "a3a2",
            "c1b1",
        ),
        (
            ("g1 f2 g2 h3 GARd1", "g8 f7 g7 h6 b7 d5 e6 GARb8", "d1d5"),
            "This gave up the Gargoyle on d5 for too little.",
            "e6d5",
            None,
        ),
        (
            ("a6 GARh2 GARg3", "a8", "h2b2"),
            "This ended the duel in a draw by stalemate.",
            None,
            None,
        ),
    ],
)
def test_a_blunder_has_its_reason(duel, text, reply, better):
    (found,) = marked(record(*duel))
    assert (found.index, found.fault.mark) == (0, "blunder")
    assert (found.fault.reason.text, found.fault.reason.reply) == (text, reply)
    assert found.fault.better == better or not better
    assert not marked(record(*duel[:2], found.fault.better))


def test_a_piece_given_away_in_a_lost_duel_and_a_first_repetition_are_not_marked():
    assert not marked(record("g1 f2 g2 h3 STEb1", "g8 f7 g7 h6 GARc8 GARc7 STEa7 STEb7", "b1c3"))
    shuffle = ["a1b1", "g8h7", "b1a1", "h7g8"]
    found = marked(record("g1 f2 g2 h3 GARa1", "g8 f7 g7 h6", *shuffle, "a1b1", "g8h7"))
    assert [each for each in found if each.side] == []


def test_ending_the_muster_with_the_budget_unspent_is_marked():
    data = record("e1", "e8", "STE@b2", "GAR@a7", "done", "STE@b7", "done", pool=15)
    del data["position"]
    (found,) = marked(data)
    assert (found.index, found.fault.better[:4]) == (2, "GAR@")
    assert found.fault.reason.text == (
        "This left 10 of the budget unspent, which was enough for the Gargoyle."
    )


@pytest.mark.parametrize("army", ["GAR GAR", "DRA", "SYL SYL PHO", "SPH IMP IMP", "MAN MAN SEN"])
def test_no_army_of_starters_that_spends_its_budget_is_marked(army):
    duelist = rules.Duelist(20, STARTERS)
    summons = [f"{code}@{file}2" for code, file in zip(army.split(), "abc", strict=False)]
    actions = [summons[0], "done", *summons[1:], "done"]
    setup = rules.Setup(rules.TRADITIONS["arcane"], duelist, rules.Duelist(0, STARTERS))
    assert review_record(rules.Record(setup, actions)) == []


def test_a_summon_that_wastes_the_budget_is_marked():
    data = record("e1", "e8", "IMP@b2", pool=10)
    dear = {"IMP": {"name": "Imp", "movement": "F", "cost": 9, "limit": 1}}
    data["white"] = {"pool": 10, "grimoire": {"GAR": GRIMOIRE["GAR"], **dear}}
    data["black"] = {"pool": 10, "grimoire": {"GAR": GRIMOIRE["GAR"]}}
    del data["position"]
    (found,) = marked(data)
    assert found.fault.reason.text == (
        "This made for a weaker army. The same budget would have bought the Gargoyle."
    )


def test_a_poor_choice_of_promotion_is_named_as_such():
    given = rules.Record.from_json(record("g1 f2 g2 h2 b7", "g7 f7 g6 h7"))
    duel = rules.Duel(given.setup, given.start)
    played, better = (Line(0, [duel.parse_action(f"b7b8={code}")]) for code in ("STE", "GAR"))
    assert explain(duel, played, better).text == (
        "This made the pawn the Steed, where the Gargoyle would have done more."
    )


def test_only_the_start_of_a_very_long_duel_is_reviewed():
    position = rules.TRADITIONS["running"].starting_position()
    moments = moments_of([(None, position), *[("e1d1", position)] * 2 * MOST_ACTIONS])
    assert sum(each.action is not None for each in moments) == MOST_ACTIONS


@pytest.mark.parametrize(
    ("duel", "text"),
    [
        (LEFT, "This leaves the Gargoyle on a4 to be taken."),
        (BACK_RANK, "This allows a checkmate in one move."),
        (
            ("g1 f2 g2 h3 b7 GARa4", "g7 f7 g6 h7 b5", "b7b8=GAR"),
            "This leaves the Gargoyle on a4 to be taken.",
        ),
        ((*LEFT[:2], "a1b1"), None),
        (("g1 f2 g2 h3 GARd1", "g8 f7 g7 h6 GARd5 e6", "d1d5"), None),
    ],
)
def test_a_warning_is_only_for_what_the_next_move_wins(duel, text):
    parsed = rules.Record.from_json(record(*duel))
    action = rules.Duel(parsed.setup, parsed.start).parse_action(duel[2])
    reason = LossQuestion(parsed.setup, parsed.start, [], action).answer()
    assert (reason and reason.text) == text


def test_the_judge_counts_corrections_and_stops_at_a_refusal(tmp_path, capsys):
    correction = {"position": record("g1 f2 g2 h3 GARa1", "g8 f7 g7 h7 b6 GARb5")["position"]}
    file = tmp_path / "duel.json"
    file.write_text(json.dumps(record(*LEFT[:2], "Ra4", correction, "g3", "a1a2")))
    assert main(["judge", "--json", "--review", str(file)]) == 1
    first, second = json.loads(capsys.readouterr().out)["review"]
    assert (first["index"], first["mark"]) == (0, "blunder")
    assert second == {"index": 2, "mark": "blunder", "better": "a1a8"}
    main(["judge", "--review", str(file)])
    words = "Action 3, White's g2g3: blunder. This missed a checkmate in one move. Better was a1a8."
    assert words in capsys.readouterr().out
