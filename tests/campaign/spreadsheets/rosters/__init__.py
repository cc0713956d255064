"""Rosters as clubs keep them, and what each must make of an empty campaign. All names are invented.

A result has a line for each row of the export: its cells that say anything, less the ids. Players
who share a name are numbered.
"""

import csv
import io
from pathlib import Path

FOLDER = Path(__file__).parent

_USUAL = {"caster": "ritualist", "status": "active", "may lead": "yes", "secret cabal": "no"}
_TWO = ["Bo Test | Halvard | bones 14", "Ada Test | Wrenna | bones 12"]
_THREE = (
    "Member no '1003 | Pronouns he/him | Emergency Contact Contact Three 555-0103 | "
    "Waiver Signed No"
)

RESULTS = {
    "apostrophes.csv": ["Nia O\u2019Hara | Morwen", "Nia O\u2019Hara | Tegen"],
    "club.csv": [
        "Player One | Aldric of the Ford | caster mana | mana 13 | Unspent CP 1 | Silver 3 | "
        "skills Alchemy 3; Lore: History 2; One-Handed Edged | items Healing draught x2 | "
        "email one@example.org | Member no '1001 | Pronouns they/them | "
        "Emergency Contact Contact One 555-0101 | Waiver Signed Yes | Race Human | Culture River | "
        "Total CP 61 | Buttons 5 | Advantages True Name | Deaths 1 | Paid Y | Cabin Cabin 2",
        "Player Two | Brenna Coalhand | caster none | notes Wants a crafting plot | Unspent CP 2 | "
        "Silver 16 | skills Shield; Two-Handed Blunt 2 | email two@example.org | "
        "Member no '1002 | Pronouns she/her | Emergency Contact Contact Two 555-0102 | "
        "Allergies / Medical Bee stings: carries an EpiPen | Waiver Signed Yes | Race Dwarf | "
        "Culture Hill | Total CP 62 | Buttons 10 | Deaths 2 | Paid owes $60 | Cabin Cabin 3",
        "Player Three | Corvin Reed | bones 21 | cabal Ninth Lantern | formulas Djinn | "
        "Unspent CP 3 | Silver 9 | skills Lore: History 1; Ritualism 4 | "
        "rituals The Widow's Knot; Ward of Ash | items Bone focus; Healing draught x3 | "
        f"email three@example.org | {_THREE} | Race Human | Culture River | Total CP 63 | "
        "Buttons 15 | Advantages Rich; Night Owl | Paid Y | Cabin Cabin 3",
        "Player Four | Dessa | caster none | Unspent CP 12 | Silver 1250 | status retired | "
        "skills Stealth 2 | items Lockpicks | email four@example.org | Member no '0042 | "
        "Allergies / Medical Asthma | Waiver Signed Yes | Race Elf | Culture Forest | "
        "Total CP 45 | Paid Y | Cabin Tent",
        "Player Three | Old Maur | bones 26 | notes Died at the Winter Moot | status dead | "
        f"skills Ritualism 5 | rituals Ward of Ash | email three@example.org | {_THREE} | "
        "Race Elf | Culture Forest | Total CP 80 | Buttons 15 | Deaths 3 | Paid Y | Cabin Cabin 3",
    ],
    "czech.csv": ["Jiří Dvořák | Zdeněk the Lame | bones 12"],
    "first-last.csv": ["Ada Test | Wrenna | bones 12"],
    "form-answers.csv": [
        "Bo Test | Halvard | caster both | bones 12 | mana 4 | formulas Hound; Ram",
        "Ada Test | Wrenna | bones 12",
    ],
    "form-questions.csv": ["Ada Test | Wrenna | bones 12"],
    "name-heading.csv": ["NPC | Wrenna | Presentation A scribe | Faction Salt Guild"],
    "none-answers.csv": [
        *("Bo Test | Halvard", "Cy Test | Isaude", "NPC | The Miller", "NPC | The Smith"),
        "Ada Test | Wrenna",
    ],
    "row-dropped.csv": [
        "Bo Test | Halvard | email bo@example.org | Ticket Standard",
        "Cy Test |  | email cy@example.org | Ticket Staff",
    ],
    "second-tab.xlsx": _TWO,
    "strict.xlsx": _TWO,
    "title-characters.csv": _TWO,
    "total-row.csv": _TWO,
    "two-in-a-cell.csv": [
        "Bo Test | Halvard | email bo@example.org | Ticket Standard",
        "Ada Test | Old Moss | email ada@example.org | Ticket Standard",
        "Ada Test | Wrenna | email ada@example.org | Ticket Standard",
    ],
    "two-people-one-name.csv": [
        "Robin Gray | Kenver | bones 12 | email robin.one@example.org",
        "Robin Gray 2 | Lowenna | bones 14 | email robin.two@example.org",
    ],
}


def results_of(export):
    """The lines of an export with private details."""
    lines, namesakes = [], {}
    for row in csv.DictReader(io.StringIO(export.removeprefix("\ufeff"))):
        player = row.pop("player") or "NPC"
        ids = namesakes.setdefault(player, {})
        number = ids.setdefault(row.pop("player id"), len(ids) + 1)
        del row["id"]
        names = [player if number == 1 else f"{player} {number}", row.pop("character")]
        cells = [f"{x} {cell}" for x, cell in row.items() if cell not in ("", "0", _USUAL.get(x))]
        lines.append(" | ".join([*names, *cells]))
    return lines
