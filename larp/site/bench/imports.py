"""How quickly a club's spreadsheets are previewed and saved."""

import io
import time
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_uppercase

from django.contrib.auth.hashers import make_password

from dueling.rules.duelist import MOST_FORMULAS
from larp.base.sqlite import BUSY_SECONDS
from larp.base.tables import Cell, write_csv
from larp.base.transactions import writing
from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.accounts.services import create_account
from larp.campaign.campaigns.founding import found_campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime import bga_import
from larp.campaign.downtime.slots import grant_slots
from larp.campaign.events.services import event_at_hand
from larp.campaign.fields.definitions import MOST_FIELDS
from larp.campaign.fields.privacy import set_reader
from larp.campaign.learning.catalogue import MOST_ABILITIES
from larp.campaign.registrations import importing as registrations
from larp.campaign.spreadsheets.files import Options
from larp.campaign.spreadsheets.importers import IMPORTERS, Importer
from larp.campaign.spreadsheets.roster.file import MOST_ROSTER_ROWS
from larp.site.bench.figure import Figure
from larp.site.bench.seeding import seed_campaign

SIZES = (300, MOST_ROSTER_ROWS)
ROWS_A_SECOND = 100

_SKILLS = ("Alchemy", "Shield", "Stealth", "Ritualism", "Lore: History", "Edged Weapons", "Healing")


def measure_import() -> list[Figure]:
    """A roster of each size, and then the largest file that each other importer takes."""
    return [*_rosters(), *_others()]


def _rosters() -> Iterator[Figure]:
    """Each size goes into an empty campaign, and then again with every row changed."""
    for size in SIZES:
        owner = create_account(
            f"import{size}", NewPassword(make_password(None)), is_site_owner=True
        )
        organiser = Viewer.of(found_campaign(owner, f"Import {size}", "Hollis", "UTC"))
        set_reader(organiser, organiser.member, True)
        for season, rows in enumerate(("new rows", "changed rows")):
            data, options = club_roster(size, season), Options(takes_suggestions=True)
            previewing, saving = _timed(IMPORTERS["characters"], organiser, data, options)
            yield Figure(f"Previewing {size:,} {rows}", previewing, "s")
            yield Figure(f"Saving {size:,} {rows}", saving, "s", size / ROWS_A_SECOND)


def _others() -> Iterator[Figure]:
    """Another process's write waits only so long for a save."""
    viewer = seed_campaign(registrations.MOST_ROWS, entries=0, name="Imports")
    campaign, event = viewer.campaign, event_at_hand(viewer)
    assert event is not None
    cast = list(campaign.characters.select_related("player"))
    codes = ("".join(letters) for letters in product(ascii_uppercase, repeat=2))
    asked = [f"Question {n}" for n in range(registrations.MOST_ANSWERS // len(cast))]

    def numbered(noun: str, total: int, stored: int = 0) -> list[str]:
        return [f"{noun} {number}" for number in range(total - stored)]

    def save(importer: Importer, header: Sequence[str], rows: list[list[str]]) -> Figure:
        _, seconds = _timed(importer, viewer, _csv(header, rows), Options())
        noun = "BGA" if importer is bga_import.IMPORTER else importer.noun
        return Figure(f"Saving {len(rows):,} {noun}s", seconds, "s", BUSY_SECONDS)

    names = numbered("Beast", MOST_FORMULAS, campaign.formulas.count())
    rows = [
        [code, name, "WN", "7", "2", "beast", "rare"]
        for name, code in zip(names, codes, strict=False)
    ]
    yield save(
        IMPORTERS["formulas"], ["code", "name", "movement", "cost", "limit", "type", "rarity"], rows
    )
    rows = [[x, "4", "2"] for x in numbered("Rite", MOST_ABILITIES, campaign.rituals.count())]
    yield save(IMPORTERS["rituals"], ["name", "bones needed", "fatigue"], rows)
    rows = [[x, "2"] for x in numbered("Charm", MOST_ABILITIES, campaign.spells.count())]
    yield save(IMPORTERS["spells"], ["name", "cost"], rows)
    names = numbered("Art", MOST_ABILITIES)
    rows = [[f"{x}a", "2, 4", f"{names[n - 1]}a" if n % 4 else ""] for n, x in enumerate(names)]
    yield save(IMPORTERS["skills"], ["name", "ranks", "prerequisites"], rows)
    rows = [[name, "character", "text"] for name in numbered("Detail", MOST_FIELDS, len(asked))]
    rows += [[name, "registration", "text"] for name in asked]
    yield save(IMPORTERS["fields"], ["name", "belongs to", "kind"], rows)
    rows = [[each.player_name, each.name, *["By the lake"] * len(asked)] for each in cast]
    yield save(registrations.importer_for(event), ["player", "character", *asked], rows)
    writers = cast[: bga_import.MOST_NEW_ROWS]
    with writing():
        for character in writers:
            grant_slots(viewer, character, 1)
    rows = [[each.name, "lore", "Who lit the lantern?"] for each in writers]
    yield save(bga_import.IMPORTER, ["character", "type", "details"], rows)


def _timed(
    importer: Importer, viewer: Viewer, data: bytes, options: Options
) -> tuple[float, float]:
    """The seconds of the preview, and those of the save, which holds the write lock."""
    started = time.perf_counter()
    file = importer.read(viewer, data, options)
    previewed = importer.plan(viewer, file).fingerprint
    planned = time.perf_counter()
    importer.commit(viewer, file, previewed=previewed)
    return planned - started, time.perf_counter() - planned


def _csv(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> bytes:
    file = io.BytesIO()
    write_csv(header, rows, file)
    return file.getvalue()


def club_roster(size: int, season: int = 0) -> bytes:
    """28 columns. Each season gives everyone more points, more silver and another skill."""
    rows = [_row(number, season) for number in range(size)]
    return _csv(list(rows[0]), [list(row.values()) for row in rows])


def _row(n: int, season: int) -> dict[str, str | int]:
    is_ritualist = n % 3 == 0
    skills = (_SKILLS[(n + each) % len(_SKILLS)] for each in range(3 + season))
    return {
        "Member no": f"{n:04}",
        "Player Name": f"Player {n}",
        "Email": f"player{n}@example.org",
        "Pronouns": ("they/them", "she/her", "he/him")[n % 3],
        "Emergency Contact": f"Contact {n}, 555-{n:04}",
        "Allergies / Medical": "Bee stings" if n % 5 == 0 else "N/A",
        "Waiver Signed": "YN"[n % 7 == 0],
        "Character Name": f"Character {n}",
        "Race": ("Human", "Elf", "Dwarf")[n % 3],
        "Culture": ("River", "Hill", "Forest", "Coast")[n % 4],
        "Total CP": 50 + n % 30 + season,
        "Unspent CP": n % 9 + season,
        "Buttons": n % 20,
        "Skills": "; ".join(f"{name} {1 + (n + len(name)) % 3}" for name in skills),
        "Advantages": "Rich; Night Owl" if n % 4 == 0 else "",
        "Caster Type": ("Ritualist", "Celestial", "Fighter")[n % 3],
        "Bones": 10 + n % 18 if is_ritualist else "",
        "Mana": 5 + n % 10 if n % 3 == 1 else "",
        "Cabal": f"Circle {n // 30}" if is_ritualist else "",
        "Rituals Known": "Ward of Ash; The Widow's Knot" if is_ritualist else "",
        "Summons": "Djinn; Roc" if is_ritualist else "",
        "Silver": n % 90 + 10 * season,
        "Items": "Bone focus; Healing draught x2",
        "Deaths": n % 4,
        "Status": "Dead" if n % 20 == 0 else "Active",
        "Paid": "owes $60" if n % 11 == 0 else "Y",
        "Cabin": f"Cabin {n % 12}",
        "Notes": "Wants a crafting plot" if n % 6 == 0 else "",
    }
