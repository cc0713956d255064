"""The bestiary, the legend and the tokens: all that follows from a formula reaching the board."""

from dueling.duels import services
from dueling.duels.bestiary import note_sightings
from dueling.duels.loaded import LoadedDuel
from dueling.table.stand_ins import legend
from larp.campaign.formulas.queries import formulas_known_to, visible_formulas
from larp.campaign.formulas.sightings import bestiary_of
from tests.cast import Script, browser_of
from tests.helpers import refused


def faced(viewer, character):
    return [(b.first.code, b.first.opponent.name, b.duels) for b in bestiary_of(viewer, character)]


def test_summons_corrections_and_promotions_are_met_even_if_taken_back(cast):
    duel = cast.duel("STE@b2", "DRA@d7")
    services.take_back(cast.referee, duel, 2)
    pieces = {"a1": "white wizard", "h8": "black wizard", "e2": "black pawn", "c6": "black IMP"}
    services.set_position(cast.referee, duel, 3, {"pieces": pieces, "to_act": "black"})
    cast.play(duel, "e2e1=WIS")
    cast.campaign.formulas.filter(code="DRA").update(cost=1)
    cast.duel("done", "DRA@d7", black=cast.character("Sexton", None, "DRA"))
    assert faced(cast.player, cast.ysolde) == [
        *(("WIS", "Marrow", 1), ("IMP", "Marrow", 1), ("DRA", "Marrow", 2))
    ]
    assert faced(cast.rival, cast.marrow) == [("STE", "Ysolde", 1)]
    reply = Script(cast.player).get(cast.url("api-bestiary", cast.ysolde)).json()
    assert reply["results"][-1]["formula"]["cost"] == 19


def test_a_faced_formula_is_known_of_but_not_known(cast):
    assert not visible_formulas(cast.player).filter(code="DRA").exists()
    cast.duel("done", "DRA@d7")
    assert visible_formulas(cast.player).filter(code="DRA").exists()
    assert "DRA" not in [each.code for each in formulas_known_to(cast.ysolde)]
    client = browser_of(cast.player)
    assert client.get(cast.url("formulas")).text.count("Faced, not known") == 1
    assert "Dragon" not in client.get(cast.url("grimoire-tokens", cast.ysolde)).text


def test_nothing_new_costs_no_query(cast, django_assert_num_queries):
    duel = cast.duel("STE@b2", "done")
    for action in ("STE@c2", "done", "b2c4"):
        game = LoadedDuel(cast.play(duel, action))
        with django_assert_num_queries(0):
            note_sightings(game)
            legend(game)


def test_dueling_staff_learn_nothing_of_their_rival(cast):
    cast.duel("done", "DRA@d7")
    assert faced(cast.staff, cast.ysolde) == [("DRA", "Marrow", 1)]
    cast.duel(white=cast.character("Sunniva", cast.staff))
    assert faced(cast.staff, cast.ysolde) == []
    with refused("own_duel"):
        bestiary_of(cast.staff, cast.marrow)


def rows(duel):
    return [" ".join(row.values()) for row in legend(LoadedDuel(duel))]


def test_stand_ins_move_alike_and_match_across_the_board(cast):
    duel = cast.duel("SYL@a2", "DRA@d7", "STE@b2", "STE@b7", "SAL@c2")
    assert rows(duel) == [
        *("white SYL Bishop", "black DRA Queen", "white STE Knight", "black STE Knight"),
        "white SAL Rook",
    ]


def test_stand_ins_never_change_and_tokens_make_up_the_rest(cast):
    duel, earlier = cast.duel(white=cast.character("Rich", None, "SAL", bones=40)), []
    for action in ("WIS@a2", "done", "IMP@b2", "STE@c2", "GOL@d2", "SAL@e2"):
        now = rows(cast.play(duel, action))
        assert now[: len(earlier)] == earlier
        earlier = now
    assert rows(services.take_back(cast.referee, duel, 6)) == earlier
    assert rows(cast.play(duel, "WIS@f2", "WIS@g2", "GOL@h2")) == [
        *("white WIS Rook, and a token", "white IMP Bishop", "white STE Knight"),
        *("white GOL Queen, and a token", "white SAL A token"),
    ]
    tokens = browser_of(cast.rival).get(cast.url("duel-tokens", duel)).context["tokens"]
    assert [card["name"] for _, card in tokens] == sorted(card["name"] for _, card in tokens)
    assert [side for side, card in tokens if card["code"] == "WIS"] == ["white"] * 3 + ["black"] * 3
