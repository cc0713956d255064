import random
from collections import Counter

import chess
import pytest

from dueling import rules
from dueling.records.exports import PLACEHOLDER_NAME, StoredStep, trimmed
from dueling.table.sides import SIDES
from dueling.table.snapshot import Snapshot
from tests.dueling.rules.playable import random_setup

BARE = {"a1": "white wizard", "h8": "black wizard"}


def duelist(pool, *specs):
    formulas = {c: rules.Formula(c, rules.Movement.parse(m), cost, 2) for c, m, cost in specs}
    return rules.Duelist(pool, formulas)


def played(setup, entries):
    board = rules.Duel(setup)
    steps = [StoredStep(None, Snapshot.of(board, ""))]
    for entry in entries:
        if isinstance(entry, dict):
            board, entry = rules.Duel(setup, rules.Position.from_json(entry)), None
        else:
            board.push_text(entry)
        steps.append(StoredStep(entry, Snapshot.of(board, "")))
    return steps


def export(setup, steps, result=None):
    pieces = {p for step in steps for p in step.after.position["pieces"].values()}
    shown = {s: {p[6:] for p in pieces if p.startswith(s) and p[6].isupper()} for s in SIDES}
    return trimmed(setup, shown, steps, result).to_json(), shown


def test_a_trimmed_record_is_judged_like_the_whole_and_holds_only_what_was_shown():
    seen = Counter()
    for seed in range(150):
        rng = random.Random(seed)
        setup = random_setup(rng)
        entries = [{"pieces": BARE}] if seed % 2 else []
        board = rules.Duel(setup, rules.Position.from_json(entries[0]) if entries else None)
        for _ in range(rng.randint(0, 25)):
            legal = sorted(map(str, board.legal_actions()))
            if moves := [each for each in legal if "@" not in each or rng.random() < 0.05]:
                entries.append(str(board.push_text(rng.choice(moves))))
        record, shown = export(setup, played(setup, entries))
        verdict = rules.judge(record)
        assert (verdict.refusal, verdict.status) == (None, board.status), seed
        assert verdict.position == board.position
        for side in SIDES:
            grimoire = record[side]["grimoire"]
            real = {code for code, each in grimoire.items() if each.get("name") != PLACEHOLDER_NAME}
            assert real == shown[side] >= set(record[side].get("banned", ()))
            seen["castable"] += any(grimoire[code]["limit"] for code in set(grimoire) - real)
        seen[board.status] += 1
    assert min(seen["castable"], seen["bare_wizards"], seen["playing"], seen["muster"]) > 0


BACK_RANK = {"h1": "white wizard", "g2": "white pawn", "h2": "white pawn", "h8": "black wizard"}
CORNERED = {"a1": "white wizard", "b3": "black wizard", "b8": "black GAR", "b2": "black GAR"}


@pytest.mark.parametrize(
    ("pieces", "without"),
    [
        (BARE, "bare_wizards"),
        (BACK_RANK | {"a1": "black GAR"}, "checkmate"),
        (CORNERED, "stalemate"),
    ],
)
def test_a_hidden_summon_keeps_off_an_ending_without_showing_what_it_is(pieces, without):
    def record_with(*hidden):
        black = duelist(0, ("GAR", "R", 10))
        setup = rules.Setup(rules.TRADITIONS["running"], duelist(20, *hidden), black)
        return export(setup, played(setup, [{"pieces": pieces}]))[0]

    assert rules.judge(record_with(("DRA", "Q", 18))).status == "playing"
    assert record_with(("DRA", "Q", 18)) == record_with(("XWXX", "F", 2), ("ROC", "N", 40))
    assert rules.judge(record_with(("DRA", "Q", 21))).status == without


@pytest.mark.parametrize(("cost", "winner"), [(5, chess.BLACK), (50, None)])
def test_a_hidden_summon_decides_a_loss_on_time(cost, winner):
    sides = duelist(0, ("AA", "W", 1)), duelist(9, ("BB", "W", cost))
    setup = rules.Setup(rules.TRADITIONS["running"], *sides)
    steps = played(setup, [{"pieces": BARE | {"c2": "white pawn"}}])
    verdict = rules.judge(export(setup, steps, rules.Result("time", winner))[0])
    assert (verdict.status, verdict.winner) == ("time", winner)


def test_a_capture_that_the_salute_forced_stays_legal():
    """White's one other move is a promotion, and a Dragon would give check."""
    sides = duelist(0, ("DRA", "Q", 18)), duelist(0, ("IMP", "F", 2))
    setup = rules.Setup(rules.TRADITIONS["arcane"], *sides)
    pieces = {"a1": "white wizard", "h7": "white pawn", "c3": "black wizard"}
    pieces |= {"a2": "black pawn"}
    steps = played(setup, [{"pieces": pieces, "salute": ["white"]}, "a1a2"])
    record, _ = export(setup, steps)
    verdict = rules.judge(record)
    assert (verdict.refusal, verdict.position.to_json()) == (None, steps[-1].after.position)
    assert "DRA" not in str(record)
