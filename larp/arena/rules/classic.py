"""From a Classic fighter's race, class and gear to its card. A class is a `calling` in code."""

from dataclasses import dataclass

from larp.arena.rules import gear, tables
from larp.arena.rules.cards import Card
from larp.arena.rules.settings import Settings
from larp.arena.rules.tables import Column, Columns, require_known
from larp.base.tabletop.illegal import Illegal
from larp.base.words import counted


@dataclass(frozen=True)
class Race:
    key: str
    name: str
    con: int
    dex: int


@dataclass(frozen=True)
class Calling:
    key: str
    name: str
    attack: int
    defence: int


@dataclass(frozen=True)
class Build:
    race: str
    calling: str
    # Points moved from Dex to Con. Below 0, they go the other way.
    shift: int = 0
    con_raises: int = 0
    dex_raises: int = 0
    weapon: str = gear.FISTS
    armour: str = ""
    shield: str = ""


RACES = (Race("human", "Human", 13, 13), Race("dwarf", "Dwarf", 14, 12), Race("elf", "Elf", 12, 14))
CALLINGS = (
    Calling("soldier", "Soldier", 3, 3),
    Calling("duellist", "Duellist", 4, 2),
    Calling("guardian", "Guardian", 2, 4),
)
RACE_COLUMNS: Columns = {"con": Column("Con", 6, 30), "dex": Column("Dex", 6, 30)}
CALLING_COLUMNS: Columns = {"attack": tables.ATTACK, "defence": tables.DEFENCE}
READY_MADE = {
    "Human Soldier": Build("human", "soldier", weapon="long_sword", armour="mail"),
    "Dwarf Soldier": Build("dwarf", "soldier", weapon="axe"),
    "Elf Duellist": Build(
        "elf", "duellist", shift=-2, weapon="dagger", armour="leather", shield="buckler"
    ),
    "Human Duellist": Build("human", "duellist", weapon="spear", armour="mail"),
    "Elf Archer": Build("elf", "duellist", weapon="bow", armour="leather"),
    "Dwarf Guardian": Build(
        "dwarf", "guardian", weapon="short_sword", armour="mail", shield="buckler"
    ),
}


def races(settings: Settings) -> dict[str, Race]:
    return {each.key: settings.tuned(each, each.key, RACE_COLUMNS) for each in RACES}


def callings(settings: Settings) -> dict[str, Calling]:
    return {each.key: settings.tuned(each, each.key, CALLING_COLUMNS) for each in CALLINGS}


def raises_left(build: Build, experience: int, settings: Settings) -> int:
    earned = experience // settings.experience_per_raise
    return max(0, earned - build.con_raises - build.dex_raises)


def check(build: Build, experience: int, settings: Settings) -> None:
    require_known(build.race, races(settings), "race")
    require_known(build.calling, callings(settings), "calling", "class")
    if abs(build.shift) > settings.most_shift:
        most = counted(settings.most_shift, "point")
        raise Illegal.value("shift", f"At most {most} may move between Con and Dex.")
    _check_raises(build, experience, settings)
    _check_gear(build, settings)


def _check_raises(build: Build, experience: int, settings: Settings) -> None:
    if min(build.con_raises, build.dex_raises) < 0:
        raise Illegal("invalid", "Con and Dex can be raised, and never lowered.")
    need = (build.con_raises + build.dex_raises) * settings.experience_per_raise
    if experience < need:
        message = f"That needs {need} experience, and this fighter has {experience}."
        raise Illegal("not_earned", message)
    con, dex = _scores(build, settings)
    for label, raises, score in (("Con", build.con_raises, con), ("Dex", build.dex_raises, dex)):
        if raises and score > settings.most_score:
            raise Illegal("at_most", f"{label} cannot be raised past {settings.most_score}.")


def _check_gear(build: Build, settings: Settings) -> None:
    weapons = gear.weapons(settings)
    require_known(build.weapon, weapons, "weapon")
    for slot, key in (("armour", build.armour), ("shield", build.shield)):
        if key:
            require_known(key, gear.in_slot(slot, settings), slot)
    if build.shield and weapons[build.weapon].two_hands:
        weapon = weapons[build.weapon].name.lower()
        message = f"The {weapon} takes both hands, which leaves none for a shield."
        raise Illegal("no_free_hand", message, field="shield")


def _scores(build: Build, settings: Settings) -> tuple[int, int]:
    race = races(settings)[build.race]
    return race.con + build.shift + build.con_raises, race.dex - build.shift + build.dex_raises


def bonus(score: int, settings: Settings) -> int:
    """Strength from Con, or Init from Dex."""
    return (score - settings.plain_score) // settings.score_per_bonus


def card(build: Build, settings: Settings, *, name: str = "", ref: str = "") -> Card:
    """A build's card. It checks nothing, so a fighter outlasts a change of house numbers."""
    shop, calling = gear.shop(settings), callings(settings)[build.calling]
    carried = [shop[key] for key in (build.weapon, build.armour, build.shield) if key]
    weapon = shop[build.weapon]
    con, dex = _scores(build, settings)
    title = f"{races(settings)[build.race].name} {calling.name}"
    return Card(
        name=name or title,
        kind=build.race,
        title=title,
        hp=settings.hp_per_con * con,
        move=max(0, dex - sum(item.load for item in carried)),
        init=bonus(dex, settings),
        attack=calling.attack,
        defence=calling.defence + sum(item.defence for item in carried),
        range=weapon.range,
        damage=weapon.damage,
        rolls_up=weapon.rolls_up,
        armour=sum(item.stops for item in carried),
        attack_cost=max(settings.least_attack_cost, weapon.motion - bonus(con, settings)),
        calling=calling.key,
        con=con,
        dex=dex,
        gear=tuple(item.key for item in carried),
        ref=ref,
    )


def ready_made(settings: Settings) -> list[Card]:
    return [card(build, settings, name=name) for name, build in READY_MADE.items()]
