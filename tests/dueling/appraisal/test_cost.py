from statistics import mean

from dueling import rules
from dueling.appraisal.cost import FITTED, suggested_cost, worth
from scripts.prices import UNSEEN, mean_error, measurements
from scripts.starters import STARTERS


def worth_of(text):
    return worth(rules.Movement.parse(text))


def test_it_prices_the_movement_and_not_its_spelling():
    assert len({round(worth_of(text), 6) for text in ("Q", "RB", "WWFF", "mQcQ", "QK")}) == 1


def test_more_is_worth_more():
    for ladder in ("mfW fW W R2 R3 R RF Q QN", "(4,0) (4,0)mR2 (4,0)R2", "nN N NN", "mR mRcpR R"):
        worths = [worth_of(text) for text in ladder.split()]
        assert worths == sorted(set(worths)), ladder


def test_a_line_that_bends_is_priced_among_those_that_do_not():
    for ladder in ("nZ Z", "afsF N qN2 qN Q", "B zB WyafsW FyafsF Q", "R zR zRzB"):
        worths = [worth_of(text) for text in ladder.split()]
        assert worths == sorted(set(worths)), ladder


def test_the_orthodox_pieces_and_the_trap_cost_about_what_the_rules_say():
    for text, cost in {"N": 5, "B": 7, "R": 10, "Q": 18, "(4,0)": 1}.items():
        assert abs(suggested_cost(rules.Movement.parse(text)) - cost) <= 1, text


def test_it_errs_little_on_movements_that_it_was_not_fitted_to():
    assert mean_error(UNSEEN.values(), FITTED) <= 0.8
    measured = measurements()
    strong = [each for code, each in UNSEEN.items() if measured[code].worth > 10]
    assert abs(mean(worth(each.movement) - measured[each.code].worth for each in strong)) < 1


def test_each_starter_costs_what_it_is_worth_to_within_a_bone():
    measured = measurements()
    for code, formula in STARTERS.items():
        assert max(measured[code].margin, abs(formula.cost - measured[code].worth)) <= 1, code
