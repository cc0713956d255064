"""Ordinary edits to a roster that has been imported before do no harm."""

import pytest

from larp.campaign.backups.ledger_check import ledger_differences
from larp.campaign.fields.privacy import set_reader
from larp.campaign.learning.catalogue import create_ability
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import spend
from larp.campaign.ledger.stocks import hand_over, use
from larp.campaign.skills.models import Skill
from larp.campaign.skills.services import buy, change_settings
from larp.campaign.spreadsheets.files import Options
from tests.campaign.spreadsheets.test_importing import commit, plan, row_of
from tests.files import export_table
from tests.helpers import refused

SUGGESTED = Options(takes_suggestions=True)


def export(cast):
    return export_table(cast.staff, "characters", "csv").decode()


@pytest.mark.parametrize("column", ["notes", "cabal", "items", "skills", "rituals", "Race"])
def test_an_empty_cell_that_erases_is_a_loss(cast, column):
    commit(cast.staff, f"character,{column}\nYsolde,Ash", SUGGESTED)
    with refused("losses_unconfirmed"):
        commit(cast.staff, f"character,{column}\nYsolde,")
    commit(cast.staff, f"character,{column}\nYsolde,", allow_losses=True)
    assert row_of(cast, "Ysolde")[column] == ""


def test_mana_filled_in_later_makes_a_mana_caster(cast):
    commit(cast.staff, "character,bones,mana\nWren,,")
    commit(cast.staff, "character,bones,mana\nWren,,9\nMarrow,,4")
    found = [[row_of(cast, who)[x] for x in ("caster", "mana")] for who in ("Wren", "Marrow")]
    assert found == [["mana", "9"], ["both", "4"]]


@pytest.mark.parametrize(
    ("row", "key"),
    [
        ("Zoe Muller,Sir Reginald", "character: Sir Reginald (Zoe Muller)"),
        ("Zoë Müller,Sir Reginal", "player: Zoë Müller"),
        ("Zoe Mueller,Sir Reginal", "player: Zoe Mueller"),
    ],
)
@pytest.mark.parametrize("answer", ["rename", "keep", "new"])
def test_a_corrected_spelling_is_offered_as_a_rename(cast, row, key, answer):
    commit(cast.staff, "player,character\nZoe Muller,Sir Reginal")
    text = f"player,character\n{row}"
    [question] = plan(cast.staff, text).open_questions
    assert (question.key, question.suggested) == (key, "rename")
    commit(cast.staff, text, Options(answers={key: answer}))
    found = cast.campaign.characters.filter(name__startswith="Sir")
    old = "Zoe Muller,Sir Reginal"
    expected = {"rename": {row}, "keep": {old}, "new": {old, row}}[answer]
    assert {f"{each.player.name},{each.name}" for each in found} == expected


def test_like_names_that_count_things_are_not_respellings(cast):
    commit(cast.staff, "player,character\n,Guard A\n,Cultist 1\n,Town Guard\nPlayer One,Ash")
    text = "player,character\n,Guard B\n,Cultist 2\n,Town Bard\nPlayer Two,Ash"
    assert "4 new" in commit(cast.staff, text)


def test_an_edited_export_matches_by_its_ids(cast):
    commit(cast.staff, export(cast).replace("Pat,Ysolde", "Patricia,The Ash Queen"))
    cast.ysolde.refresh_from_db()
    assert (cast.ysolde.name, cast.ysolde.player.name) == ("The Ash Queen", "Patricia")
    assert cast.ysolde.player == cast.player.member

    given = export(cast).replace("Patricia,", "Riley,")
    assert plan(cast.staff, given).changes[0].losses == ["Patricia loses this character"]
    commit(cast.staff, given, allow_losses=True)
    assert cast.rival.member.characters.count() == 2
    assert "0 new, 0 changed, 3 unchanged" in commit(cast.staff, export(cast))
    copied = export(cast) + export(cast).splitlines()[1].replace("Marrow", "Twin")
    assert "row 2 has it too" in plan(cast.staff, copied).errors[5][0]


def test_an_email_tells_which_namesake_a_new_character_is_for(cast):
    set_reader(cast.organiser, cast.organiser.member, True)
    header = "player,character,email\n"
    commit(cast.staff, f"{header}Rob,Ash,one@example.org\nRob,Elm,two@example.org")
    row = "Rob,Oak,TWO@example.org"
    assert plan(cast.staff, header + row).open_questions
    assert not plan(cast.staff, f"{header}{row}\nRob,Elm,two@example.org").errors
    commit(cast.organiser, f"{header}{row}\nRob,Yew,three@example.org")
    robs = cast.campaign.members.filter(name="Rob").order_by("id")
    played = [[each.name for each in rob.characters.all()] for rob in robs]
    assert played == [["Ash"], ["Elm", "Oak"], ["Yew"]]


def test_a_stale_file_does_not_quietly_undo_play(cast):
    add_pool(cast.staff, "Silver", "lasting")
    text = "character,Silver,items\nYsolde,30,Draught x3; Key"
    commit(cast.staff, text)
    spend(cast.player, cast.ysolde, "silver", 8)
    use(cast.player, cast.ysolde.stocks.get(name="Draught"))
    hand_over(cast.player, cast.ysolde.stocks.get(name="Key"), cast.marrow)
    assert plan(cast.staff, text).changes[0].losses == [
        "undoes the spending of 8 Silver",
        "undoes the spending of 1 of Draught; gives back Key, which they had parted with",
    ]
    [edited] = plan(cast.staff, "character,Silver\nYsolde,35").changes
    assert "8 Silver went in play" in edited.warning


def test_items_are_counted_up_and_down(cast):
    commit(cast.staff, "character,items\nYsolde,Rope; Draught x3; Wand (3 charges); Key")
    text = "character,items\nYsolde,Rope x2; draught; Wand (1 of 3 charges); Map"
    commit(cast.staff, text, allow_losses=True)
    assert row_of(cast, "Ysolde")["items"] == "Rope x2; Draught x1; Wand (1 of 3 charges); Map"
    assert "0 changed" in commit(cast.staff, text)


def test_ranks_raise_no_pool_and_a_refund_leaves_the_files_totals(cast):
    change_settings(cast.staff, {}, make_pool=True)
    ranks = [{"cost": 2, "raises": "bones", "by": 1}] * 3
    lore = create_ability(cast.staff, Skill, {"name": "Lore", "ranks": ranks})
    header = "character,bones,skills,Character points\n"
    commit(cast.staff, f"{header}Ysolde,20,Lore 2,5")
    assert cast.total("bones") == 20
    buy(cast.player, cast.ysolde, lore, 3, 2)
    commit(cast.staff, f"{header}Ysolde,21,Lore 0,3", allow_losses=True)
    row = row_of(cast, "Ysolde")
    assert [row[each] for each in ("bones", "skills", "Character points")] == ["21", "Lore 0", "3"]
    assert list(ledger_differences(cast.campaign)) == []


def test_a_secret_cabal_and_a_death_are_undone_only_with_a_tick(cast):
    header = "character,cabal,secret cabal,status\n"
    commit(cast.staff, f"{header}Ysolde,Veil,yes,dead")
    [change] = plan(cast.staff, f"{header}Ysolde,Veil,no,alive").changes
    assert change.losses == ["Veil is shown to everyone", "no longer dead"]
    assert (
        "says otherwise" in plan(cast.staff, f"{header}Ysolde,Veil,yes,\nA,Veil,no,").errors[3][0]
    )


def test_no_row_is_dropped_without_a_word(cast):
    read = plan(cast.staff, "player,character,bones,other\n,,,x\nTotal,,9,\nAl,,,\nBo,,4,\n,,4,")
    assert [each.partition(" is left out")[0] for each in read.notices[1:]] == ["Row 3", "Row 2"]
    assert ([each.row for each in read.changes], list(read.errors)) == ([4], [5, 6])
