import itertools
import random
from dataclasses import replace

import pytest

from dueling import rules
from dueling.engine import LEVELS, choose_action
from dueling.engine.cursor import Cursor
from dueling.engine.known_setup import as_known
from dueling.engine.levels import Skill
from dueling.engine.mates import _may_mate, mate_in_one, mate_in_two
from dueling.engine.player import act
from dueling.engine.search import MATE, Search
from scripts.starters import STARTERS

ARCANE, RUNNING = rules.TRADITIONS["arcane"], rules.TRADITIONS["running"]
QUICK = Skill(depth=2, noise=0, nodes=300)
BENDING = {
    letter * 2: rules.Formula(letter * 2, rules.Movement.parse(text), cost=5, limit=2)
    for letter, text in zip("ABCDEF", ["FyafsF", "WyafsW", "afsFnZ", "zB", "zR", "qN"], strict=True)
}
FORMULAS = {**STARTERS, **BENDING}


def duelist(pool, codes):
    return rules.Duelist(pool, {code: FORMULAS[code] for code in codes.split()})


def duel_at(white, black, tradition=ARCANE, pools=(0, 0), codes=("DRA GAR STE", "DRA GAR STE")):
    """White is to act. Pieces are written like `wizard@e1`."""
    pieces = {
        each.split("@")[1]: f"{side} {each.split('@')[0]}"
        for side, text in (("white", white), ("black", black))
        for each in text.split()
    }
    setup = rules.Setup(tradition, *map(duelist, pools, codes))
    return rules.Duel(setup, rules.Position.from_json({"pieces": pieces}))


def wander(seed, plies, formulas=STARTERS):
    """A random duel in a random tradition, yielded at each position of play."""
    rng = random.Random(seed)
    tradition = replace(
        rng.choice([ARCANE, RUNNING]),
        promotion=rng.choice(["grimoire", "cast", "none"]),
        stalemate=rng.choice(["draw", "loss", "win"]),
        salute=rng.random() < 0.5,
    )
    sides = (duelist(26, " ".join(rng.sample(sorted(formulas), 4))) for _ in range(2))
    duel = rules.Duel(rules.Setup(tradition, *sides))
    for _ in range(plies):
        if duel.is_over:
            return
        yield duel
        actions = sorted(duel.legal_actions(), key=str)
        duel.push(rng.choice([each for each in actions if each != rules.DONE] or actions))


def wins_in(duel, moves):
    """The actions that force mate, by the rules alone."""

    def mates(action):
        duel.push(action)
        is_won = duel.status == "checkmate" or (
            moves > 1 and not duel.is_over and all(map(loses, duel.legal_actions()))
        )
        duel.pop()
        return is_won

    def loses(reply):
        duel.push(reply)
        is_lost = any(True for _ in wins_in(duel, moves - 1))
        duel.pop()
        return is_lost

    return filter(mates, duel.legal_actions())


@pytest.mark.parametrize("seed", range(10))
def test_it_acts_legally_in_any_tradition(seed):
    for ply, duel in enumerate(wander(seed, 90, STARTERS if seed < 8 else BENDING)):
        if ply < 6 or ply % 6 == 0:
            assert act(duel, QUICK, random.Random(seed), ()) in duel.legal_actions()


@pytest.mark.parametrize("formulas", [STARTERS, BENDING], ids=["starters", "bending"])
def test_the_key_follows_each_action_and_no_check_is_overlooked(formulas):
    checks = 0
    for seed in range(10):
        for ply, duel in enumerate(wander(seed, 100, formulas)):
            if duel.position.muster or ply % 3:
                continue
            cursor = Cursor(duel.setup, duel.position)
            lines, before = cursor.checking_lines(), cursor.key
            for action in duel.legal_actions():
                may_check = cursor.may_check(action, lines)
                cursor.push(action)
                is_check = bool(cursor.state.board.checkers(cursor.state.turn))
                assert may_check or not is_check, (seed, ply, action)
                assert cursor.key != before
                checks += is_check
                cursor.pop()
            assert cursor.key == before
    assert checks > 100


def test_the_proof_of_mate_agrees_with_the_rules_alone():
    rng, found = random.Random(1), 0
    for _ in range(30):
        codes = rng.sample(["DRA", "GAR", "SAL", "LOC", "NMR", "HOU", "WRA", "BEH"], 2)
        squares = rng.sample([file + rank for file in "abcde" for rank in "4567"], 4)
        white = f"wizard@{squares[0]} {codes[0]}@{squares[1]} {codes[1]}@{squares[2]}"
        try:
            duel = duel_at(white, f"wizard@a8 pawn@{squares[3]}", codes=(" ".join(codes), "WIS"))
        except rules.Refusal:
            continue
        cursor = Cursor(duel.setup, duel.position)
        proved = mate_in_one(cursor) or mate_in_two(cursor)
        winning = list(wins_in(duel, 2))
        assert proved in winning if winning else proved is None, white
        found += bool(winning)
    assert found >= 4


@pytest.mark.parametrize(
    "duel",
    [
        # A quiet move, and then a summon that mates.
        duel_at("wizard@f6", "wizard@h7", RUNNING, pools=(STARTERS["DRA"].cost, 0)),
        # Only the weakest promotion mates.
        duel_at(
            "wizard@a1 pawn@f7 GAR@g1 GAR@a8", "wizard@h7 pawn@h6", codes=("DRA GAR STE", "WIS")
        ),
        duel_at("wizard@c6 GAR@h1", "wizard@a8"),
        duel_at("wizard@c6 AA@g2", "wizard@a8", codes=("AA", "WIS")),
    ],
)
def test_the_master_mates_in_two(duel):
    assert choose_action(duel, "master") in list(wins_in(duel, 2))


def test_a_promotion_that_it_cannot_know_of_hides_no_mate():
    # A pawn that became a Gargoyle would give check, but Black has shown none.
    duel = duel_at("wizard@c6 GAR@h4", "wizard@a8 pawn@c2", codes=("GAR", "WIS"))
    for known in ([], ["WIS"]):
        trusting = Cursor(as_known(duel, known, is_wary=False), duel.position)
        assert mate_in_two(trusting) in list(wins_in(duel, 2))
        assert choose_action(duel, "master", known=known) == mate_in_two(trusting)


@pytest.mark.parametrize("summons", ["DRA STE HOU", "AA CC FF"])
def test_only_summons_that_could_mate_are_tried_and_all_that_do(summons):
    rng, mates, tried, legal = random.Random(2), 0, 0, 0
    tradition, codes = replace(RUNNING, summon_ranks=(6, 7, 8)), f"GAR SAL LOC {summons}"
    for _ in range(25):
        a, b, c, d = rng.sample([file + rank for file in "abcde" for rank in "678"], 4)
        white = f"wizard@{a} {rng.choice(['SAL', 'LOC', 'GAR'])}@{b}"
        try:
            duel = duel_at(white, f"wizard@{c} WIS@{d}", tradition, (60, 0), (codes, "WIS"))
        except rules.Refusal:
            continue
        hopeful, mating = set(_may_mate(Cursor(duel.setup, duel.position))), set(wins_in(duel, 1))
        assert mating <= hopeful, white
        mates, tried = mates + len(mating), tried + len(hopeful)
        legal += len(duel.legal_actions())
    assert 0 < mates < tried < legal / 8


def test_the_search_finds_a_mate_in_three_and_shuns_a_poisoned_pawn():
    ladder = duel_at("wizard@a1 GAR@a4 GAR@b5", "wizard@f6")
    cursor = Cursor(ladder.setup, ladder.position)
    assert Search(cursor, Skill(depth=6, noise=0)).best(random.Random(0))[1] == MATE - 5
    bait = duel_at("wizard@a1 DRA@d1", "wizard@h8 pawn@d5 pawn@e6")
    assert str(act(bait, Skill(depth=1, noise=0), random.Random(0), ())) != "d1d5"


def test_it_takes_a_repetition_only_when_it_is_losing():
    for white, black, repeats in (("", " DRA@h6", True), (" DRA@c3", "", False)):
        duel = duel_at(f"wizard@a1 pawn@a2{white}", f"wizard@g8 pawn@g7{black}")
        for action in ["a1b1", "g8h8", "b1a1", "h8g8"]:
            duel.push_text(action)
        assert (str(act(duel, QUICK, random.Random(0), ())) == "a1b1") == repeats


@pytest.mark.parametrize("level", LEVELS[:4])
def test_it_spends_its_pool_on_a_sensible_army(level):
    own = duelist(24, "WIS IMP STE GOL SYL GAR")
    trap = rules.Formula("TRP", rules.Movement.parse("(4,0)"), 8, 2)
    own = replace(own, grimoire={**own.grimoire, "TRP": trap})
    duel = rules.Duel(rules.Setup(ARCANE, own, own))
    while duel.status == "muster":
        duel.push(choose_action(duel, level, seed=len(duel.position.pieces)))
    for color, cast in duel.position.cast.items():
        assert duel.pool_left(color) < 2
        assert "TRP" not in cast


def test_it_musters_from_costs_that_add_up_in_millions_of_ways():
    rng = random.Random(1)
    grimoire = {
        code: replace(each, cost=each.cost * 10_000 + rng.randrange(10_000), limit=9)
        for code, each in STARTERS.items()
    }
    own = rules.Duelist(1_000_000, grimoire)
    duel = rules.Duel(rules.Setup(ARCANE, own, own))
    assert isinstance(choose_action(duel, "novice"), rules.Summon)


def test_it_keeps_in_mind_as_many_known_formulas_as_a_grimoire_holds():
    codes = ["".join(each) for each in itertools.product("BCDEFG", repeat=3)][:200]
    own = rules.Duelist(9, {code: replace(STARTERS["STE"], code=code) for code in codes})
    start = rules.Setup(RUNNING, own, own)
    assert as_known(rules.Duel(start), codes, is_wary=False) == start
    assert len(as_known(rules.Duel(start), codes).black.grimoire) == 200
    all_cast = replace(RUNNING.starting_position(), cast={False: dict.fromkeys(codes, 1)})
    assert as_known(rules.Duel(start, all_cast), ()) == start


def test_a_hidden_grimoire_changes_nothing_that_it_sees():
    def view(hidden, banned=()):
        black = replace(duelist(30, f"WIS GAR {hidden}"), banned=frozenset(banned))
        duel = rules.Duel(rules.Setup(RUNNING, duelist(30, "STE"), black))
        for action in ("e2e4", "GAR@a8"):
            duel.push_text(action)
        return as_known(duel, ["WIS"]), choose_action(duel, "adept", known=["WIS"])

    assert view("DRA") == view("IMP LOC", banned=["LOC"])
    assert {"WIS", "GAR"} <= set(view("DRA")[0].black.grimoire)


def test_a_finished_duel_has_no_action():
    with pytest.raises(ValueError, match="over"):
        choose_action(duel_at("wizard@a1", "wizard@h8"), "novice")


def test_a_narrow_search_still_finds_the_one_quiet_move_that_saves_it():
    # Black threatens mate on the back rank, and White has many likelier moves.
    duel = duel_at("wizard@h1 pawn@g2 pawn@h2 STE@a5 STE@a7", "wizard@g8 GAR@e8 pawn@h7")
    duel.push(act(duel, Skill(depth=2, noise=0, breadth=1), random.Random(0), ()))
    assert list(wins_in(duel, 1)) == []


def test_it_stops_between_searches_once_it_has_had_its_usual_share():
    duel = duel_at("wizard@e1 pawn@d2 pawn@e2 GAR@a1", "wizard@e8 pawn@d7 pawn@e7 GAR@h8")
    search = Search(Cursor(duel.setup, duel.position), Skill(30, 0, nodes=9000, usual_nodes=600))
    search.best(random.Random(0))
    assert 300 < search.nodes < 9000
