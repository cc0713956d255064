from collections import Counter
from uuid import uuid4

from larp.arena.rules.boards import boards
from larp.arena.rules.bogle_types import TYPES
from larp.arena.rules.state import Team
from larp.arena.rules.teams import check_team
from larp.arena.stables import services, unlockables
from larp.arena.stables.collection import collection_of
from larp.arena.stables.house import set_house_numbers
from larp.arena.stables.services import (
    Earned,
    adopt,
    adopt_starters,
    change_fighter,
    credit,
    credits_for,
)
from tests.helpers import refused


def test_starters_make_a_legal_team_that_fills_the_budget(cast):
    adopt_starters(cast.player, cast.ysolde)
    stable = collection_of(cast.ysolde)
    cards, settings = tuple(each.card for each in stable.bogles), stable.settings
    assert Counter(card.kind for card in cards) == dict.fromkeys(TYPES, 2)
    assert len({card.name for card in cards}) == 12
    team, board = Team("Ysolde", cards, tuple(stable.runes)), boards(settings)["open"]
    check_team(team, rules="bogle", board=board, budget=12, is_draft=False, settings=settings)
    with refused("stable_ready"):
        adopt_starters(cast.player, cast.ysolde)


def test_starters_count_the_levels_that_are_there(cast, earn):
    earn(adopt(cast.player, cast.ysolde, "moss"), experience=30)
    adopt_starters(cast.player, cast.ysolde)
    stable = collection_of(cast.ysolde)
    assert (len(stable.bogles), stable.points) == (10, 12)


def test_the_cap_holds_for_adopting_and_for_bringing_back(cast):
    set_house_numbers(cast.organiser, {"most_bogles": 2})
    adopt_starters(cast.player, cast.ysolde)
    with refused("stable_full", "at 2"):
        adopt(cast.player, cast.ysolde, "flit")
    first = collection_of(cast.ysolde).bogles[0].row
    change_fighter(cast.player, first, is_retired=True)
    adopt(cast.player, cast.ysolde, "flit")
    with refused("stable_full"):
        change_fighter(cast.player, first, is_retired=False)


def test_names_are_one_line_and_never_run_out_or_repeat(cast):
    names = [adopt(cast.player, cast.ysolde, "flit").name for _ in range(12)]
    assert names[-1] == f"{names[0]} 2"
    bogle = adopt(cast.player, cast.ysolde, "moss", " Mote ")
    for name in (names[0].upper(), " ", "a\nb", "x" * 31):
        with refused("invalid", "name"):
            change_fighter(cast.player, bogle, name=name)
    assert change_fighter(cast.player, bogle, name="MOTE").name == "MOTE"


def test_a_battle_is_credited_once_and_only_to_its_owner(cast):
    bogle, battle = adopt(cast.player, cast.ysolde, "flit"), uuid4()
    earned = {str(bogle.uuid): Earned(10, won=True, knockouts_dealt=3, knockouts_suffered=1)}
    assert credit(cast.marrow, battle, earned) == []
    change_fighter(cast.player, bogle, is_retired=True)
    credit(cast.ysolde, battle, earned)
    assert credit(cast.ysolde, battle, earned) == []
    assert [(each.level_before, each.level_after) for each in credits_for(battle)] == [(1, 2)]
    (entry,) = collection_of(cast.ysolde).every_bogle
    row = entry.row
    assert (row.battles, row.wins, row.knockouts_dealt, row.knockouts_suffered) == (1, 1, 3, 1)
    assert (row.experience, entry.card.points, entry.next_level_at) == (10, 2, 30)


def test_runes_are_awarded_and_taken_back_a_copy_at_a_time(cast):
    services.award_runes(cast.staff, [cast.ysolde, cast.marrow, cast.ysolde], ["edge", "fury"])
    assert collection_of(cast.ysolde).runes == ["edge", "edge", "ward", "mend", "fury"]
    services.take_runes(cast.staff, [cast.ysolde], ["edge", "leap"])
    with refused("not_held"):
        services.take_runes(cast.staff, [cast.ysolde], ["edge"])
    assert collection_of(cast.ysolde).runes == ["edge", "ward", "mend", "fury"]
    assert collection_of(cast.marrow).runes.count("edge") == 2
    cast.outsider.campaign.arena_is_on = True
    with refused("invalid", "no such character"):
        services.award_runes(cast.outsider, [cast.ysolde], ["edge"])


def test_an_unlockable_type_is_adopted_only_while_it_is_granted(cast):
    row = unlockables.add_type(cast.staff, {"name": "Fenlight", "look": "hoot", "hp_1": 7})
    with refused("invalid") as caught:
        adopt(cast.player, cast.ysolde, str(row.uuid))
    assert "Fenlight" not in caught.value.message
    services.grant_type(cast.staff, row, [cast.ysolde])
    adopt(cast.player, cast.ysolde, str(row.uuid))
    services.take_type(cast.staff, row, [cast.ysolde])
    with refused("invalid"):
        adopt(cast.player, cast.ysolde, str(row.uuid))

    unlockables.change_type(cast.staff, row, {"hp_1": 8}, revision=0)
    card = collection_of(cast.ysolde).bogles[0].card
    assert (card.title, card.look, card.hp) == ("Level 1 Fenlight", "hoot", 8)
    with refused("stale"):
        unlockables.change_type(cast.staff, row, {"hp_1": 9}, revision=0)
    with refused("in_use"):
        unlockables.delete_type(cast.staff, row)
    for name in ("fenlight", "Moss"):
        with refused("invalid", "already a type"):
            unlockables.add_type(cast.staff, {"name": name})
