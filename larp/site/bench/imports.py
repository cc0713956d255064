"""How quickly a club's whole spreadsheet is previewed and saved."""

import io
import time

from django.contrib.auth.hashers import make_password

from larp.base.tables import write_csv
from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.accounts.services import create_account
from larp.campaign.campaigns.founding import found_campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields.privacy import set_reader
from larp.campaign.spreadsheets.files import Options
from larp.campaign.spreadsheets.roster.file import read_roster
from larp.campaign.spreadsheets.roster.plan import plan_import
from larp.campaign.spreadsheets.roster.saving import import_roster
from larp.site.bench.figure import Figure

SIZES = (300, 3_000)
ROWS_A_SECOND = 100

_SKILLS = ("Alchemy", "Shield", "Stealth", "Ritualism", "Lore: History", "Edged Weapons", "Healing")


def measure_import() -> list[Figure]:
    """Each size goes into an empty campaign, and then again with every row changed."""
    figures = []
    for size in SIZES:
        owner = create_account(
            f"import{size}", NewPassword(make_password(None)), is_site_owner=True
        )
        organiser = Viewer.of(found_campaign(owner, f"Import {size}", "Hollis", "UTC"))
        set_reader(organiser, organiser.member, True)
        for season, rows in enumerate(("new rows", "changed rows")):
            data, started = club_roster(size, season), time.perf_counter()
            roster = read_roster(organiser, data, Options(takes_suggestions=True))
            previewed = plan_import(organiser, roster).fingerprint
            planned = time.perf_counter()
            import_roster(organiser, roster, previewed=previewed)
            saved = time.perf_counter()
            figures += [
                Figure(f"Previewing {size:,} {rows}", planned - started, "s"),
                Figure(f"Saving {size:,} {rows}", saved - planned, "s", size / ROWS_A_SECOND),
            ]
    return figures


def club_roster(size: int, season: int = 0) -> bytes:
    """28 columns. Each season gives everyone more points, more silver and another skill."""
    rows = [_row(number, season) for number in range(size)]
    file = io.BytesIO()
    write_csv(list(rows[0]), [list(row.values()) for row in rows], file)
    return file.getvalue()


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
