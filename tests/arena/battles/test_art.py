import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from larp.arena.art import symbols
from larp.arena.art import tags as pictures
from larp.arena.rules import bogles, classic, gear
from larp.arena.rules.boards import boards
from larp.arena.rules.runes import RUNES
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import Battle, Fighter, Setup, Team
from larp.arena.stables.unlockables import FIELDS

SETTINGS = Settings()
SPRITE = ElementTree.parse(Path(__file__).parents[3] / "static" / "arena.svg").getroot()
SYMBOLS = {each.get("id") for each in SPRITE.findall("{*}symbol")}


def drawn(picture):
    return re.findall(r'<use href="[^"#]+#([\w-]+)"', picture)


def test_the_sprite_has_all_that_the_rules_can_ask_for():
    cards = [*bogles.ready_made(SETTINGS), *classic.ready_made(SETTINGS)]
    wanted = [name for card in cards for name in symbols.fighter(card)]
    for race in classic.races(SETTINGS):
        wanted += symbols.classic(race, *gear.shop(SETTINGS))
    for look in FIELDS[0].options:
        wanted += [name for level in (1, 2, 3) for name in symbols.bogle(look.value, level)]
    wanted += [*symbols.OBSTACLES, *(f"rune-{key}" for key in RUNES)]
    assert set(wanted) - SYMBOLS == set()


def test_the_sprite_needs_no_style_and_has_every_part_that_it_uses():
    ids = [each.get("id") for each in SPRITE.iter() if each.get("id")]
    assert len(ids) == len(set(ids))
    assert {each.get("href")[1:] for each in SPRITE.findall(".//{*}use")} <= set(ids)
    assert SPRITE.findall(".//{*}style") + SPRITE.findall(".//*[@style]") == []


def test_a_beard_hangs_over_armour_and_under_what_is_held():
    layers = symbols.classic("dwarf", "short_sword", "mail", "")
    assert layers == ["dwarf-body", "mail", "dwarf", "short-sword"]


def test_a_picture_shows_obstacles_and_only_those_who_stand():
    board, card = boards(SETTINGS)["pillars"], bogles.ready_made(SETTINGS)[0]
    assert len(drawn(pictures.board_picture(board))) == len(board.obstacles) > 0
    setup = Setup((Team("A"), Team("B")), boards(SETTINGS)["open"], mode="relic")
    hurt = Fighter(0, 0, replace(card, hp=20), "Pip", hp=5, cell=(1, 2), is_chief=True)
    fallen = Fighter(1, 1, card, "Grub", hp=0)
    picture = pictures.battle_picture(Battle(setup, fighters=[hurt, fallen], relic=(0, 0)))
    assert drawn(picture) == ["relic", "thump-1", "crown"]
    assert 'translate(200,174)"' in picture
    assert 'class="health" d="M-30,42h15"' in picture


def test_the_script_is_told_the_symbols_of_each_card_rune_and_obstacle():
    board = boards(SETTINGS)["pillars"]
    bogle = replace(bogles.ready_made(SETTINGS)[0], kind="moss")
    dwarf = replace(classic.ready_made(SETTINGS)[0], kind="dwarf", gear=("axe", "mail"))
    named = symbols.for_script([bogle, dwarf], board)
    assert named["fighters"] == {
        "moss,1": ["thump-1"],
        "dwarf,1,axe,mail": ["dwarf-body", "mail", "dwarf", "axe"],
    }
    assert named["runes"].keys() == RUNES.keys()
    assert len(named["obstacles"]) == len(board.obstacles)
