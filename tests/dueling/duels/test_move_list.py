from dueling import rules
from dueling.duels import services
from dueling.duels.terms import Terms

RUNNING = Terms(tradition="running")


def column(duel, name):
    return [row[name] for row in duel["move_list"]]


def test_the_muster_is_marked_and_each_play_is_written_short(sit):
    duel = sit(Terms())
    duel.play("STE@b2", "done", "STE@d2", "done", "b2c4", "e8d7")
    assert column(duel, "short") == ["STE@b2", "done", "STE@d2", "done", "STEbc4", "Kd7"]
    assert column(duel, "side") == ["white", "black", "white", "white", "white", "black"]
    assert column(duel, "is_muster") == [True] * 4 + [False] * 2


def test_a_capture_en_passant_counts_until_it_is_taken_back(sit):
    duel = sit(RUNNING)
    duel.play("e2e4", "a7a6", "e4e5", "d7d5", "e5d6")
    assert column(duel, "captured") == [None] * 4 + ["black pawn"]
    assert column(duel, "short")[-1] == "exd6"
    duel.send(services.take_back, duel.referee)
    duel.play("e5e6")
    assert column(duel, "captured") == [None] * 5
    assert column(duel, "number") == [1, 2, 3, 4, 7]


def test_a_promotion_is_no_capture_and_a_correction_says_what_is_missing(sit):
    duel = sit(RUNNING)
    position = duel["position"]
    pieces = {at: piece for at, piece in position["pieces"].items() if at not in ("a2", "a7", "b2")}
    pieces |= {"a7": "white pawn", "c3": "white IMP"}
    cast = {"white": {}, "black": {"STE": 1}}
    duel.send(services.set_position, duel.referee, position | {"pieces": pieces, "cast": cast})
    duel.play("a7a8=STE")
    correction, promotion = duel["move_list"]
    assert correction["missing"] == ["black STE", "black pawn"]
    assert (promotion["short"], promotion["captured"]) == ("a8=STE", None)


def test_a_play_that_the_rules_now_refuse_is_listed_as_it_was_stored(sit, monkeypatch):
    def refuse(*_):
        raise rules.Refusal("blocked", "A corrected rule forbids it")

    duel = sit(RUNNING)
    monkeypatch.setattr(rules.Duel, "san", refuse)
    duel.play("e2e4")
    assert column(duel, "short") == ["e2e4"]
