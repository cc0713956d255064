"""The demo's people, events and sheets."""

import tomllib
from datetime import time, timedelta
from importlib import resources
from itertools import cycle
from typing import Any

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.accounts.services import create_account
from larp.campaign.campaigns.founding import found_campaign
from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.services import update_campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.roster import enrol_character
from larp.campaign.events import services as events
from larp.campaign.learning.services import learn
from larp.campaign.ledger import services as ledger
from larp.campaign.ledger.models import BONES, FATIGUE, Pool
from larp.campaign.ledger.pools import add_pool
from larp.campaign.people.members import add_member

SLUG = "demo"

_SOURCES = (
    "Researched over the winter",
    "Found on the Hollow Stair",
    "Taught by Old Mother Pell",
    "Won from the Salt Circle",
)


def build_campaign() -> dict[Role, Viewer]:
    """Returns someone of each role."""
    crew = _found()
    staff = crew[Role.STAFF]
    add_pool(staff, "Silver", Pool.Kind.LASTING, starting_amount=12)
    text = resources.files(__package__).joinpath("cast.toml").read_text(encoding="utf-8")
    cast = tomllib.loads(text)["characters"]
    sources = cycle(_SOURCES)
    characters = [_enrol(staff, row) for row in cast]
    for character, row in zip(characters, cast, strict=True):
        for code in row.get("formulas", []):
            learn(staff, character, staff.campaign.formulas.get(code=code), next(sources))

    past = events.open_event(staff, _plan(staff, "The Hollow Stair", -60))
    events.close_event(staff, past)
    _plan(staff, "Salt and Tallow", 70)
    events.open_event(staff, _plan(staff, "The Relighting", 0))

    star = characters[0]
    assert star.player is not None
    player = Viewer.of(star.player)
    ledger.adjust(staff, star, BONES, 2, "Dug from the barrow at midnight")
    ledger.reverse(player, ledger.spend(player, star, FATIGUE, 8))
    for character, row in zip(characters, cast, strict=True):
        for pool, amount, reason in row.get("spent", []):
            ledger.spend(
                Viewer.of(character.player or staff.member), character, pool, amount, reason
            )
    return crew | {Role.PLAYER: player}


def _found() -> dict[Role, Viewer]:
    no_password = NewPassword(make_password(None))
    owner = create_account("organiser", no_password, is_site_owner=True)
    # Founded under the name that gives it its slug.
    organiser = Viewer.of(found_campaign(owner, SLUG, "Hollis", "UTC"))
    update_campaign(
        organiser,
        {
            "name": "The Ninth Lantern",
            "wifi_name": "Ninth Lantern",
            "wifi_password": "tallow and bone",
        },
    )
    crew = {Role.ORGANISER: organiser}
    for role, name in ((Role.STAFF, "Morgan"), (Role.REFEREE, "Quinn")):
        crew[role] = Viewer.of(add_member(organiser, name, role, role.value, no_password))
    return crew


def _enrol(staff: Viewer, row: dict[str, Any]) -> Character:
    values = {key: row[key] for key in row if key not in ("player", "formulas", "spent")}
    if name := row.get("player"):
        known = staff.campaign.members.filter(name=name).first()
        values |= {"player": known} if known else {"new_player": name}
    return enrol_character(staff, values)


def _plan(staff: Viewer, name: str, days_from_now: int) -> Event:
    first = timezone.now().date() + timedelta(days=days_from_now)
    details = {
        "name": name,
        "place": "Tallow Fen campsite",
        "starts_on": first,
        "ends_on": first + timedelta(days=2),
        # Most of a day away, so that the first visitor finds the sheets as they were made.
        "day_starts_at": time((timezone.now().hour - 1) % 24),
    }
    return events.create_event(staff, details)
