from dueling import rules
from dueling.appraisal.cost import suggested_cost, worth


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
