"""The campaign's own pages, for More, the sidebar and the search box. Each game adds to them."""

from collections.abc import Callable

from django.db.models import Exists, Q, QuerySet

from larp.base.prepared import prepared
from larp.campaign.backups.services import keeps_backups
from larp.campaign.campaigns.ownership import owns_site
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.cabals import visible_cabals
from larp.campaign.downtime.models import Slot
from larp.campaign.fields.models import Field
from larp.campaign.joining import menu as joining_menu
from larp.campaign.learning.models import Ability
from larp.campaign.learning.queries import readable
from larp.campaign.mail import menu as mail_menu
from larp.campaign.navigation.entries import Job, MenuEntry, plays
from larp.campaign.registrations import menu as registrations_menu
from larp.campaign.rituals.models import Ritual
from larp.campaign.skills.models import Purchase, Skill, SkillSettings
from larp.campaign.spells.models import Spell

PLAYER, REFEREE, STAFF, ORGANISER = Role
AT_AN_EVENT, BETWEEN_EVENTS, RULE_BOOK, DUELING, RECORDS, SETTING_UP = Job

_BGAS = "{campaign.bgas_term}"
_BGA_WORDS = "downtime between game actions research answers"
_CAMP_WORDS = "take to camp bring home pair laptop hosted reopen read-only"
_PEOPLE_WORDS = "people volunteers members roles referees links"
_SETTING_WORDS = "name time zone camp address Wi-Fi words terms"


def _has_bgas(viewer: Viewer) -> bool:
    granted = viewer.campaign.bgas_per_event > 0
    return granted or Slot.objects.filter(character__campaign=viewer.campaign).exists()


def _sends_bgas(viewer: Viewer) -> bool:
    # For staff that name leads to everyone's. They reach their own from their sheet.
    return not viewer.is_staff and plays(viewer) and _has_bgas(viewer)


# Staff are shown an empty list too, since they add the first row there.
def _knows_of(model: type[Ability]) -> Callable[[Viewer], bool]:
    return lambda viewer: viewer.is_staff or readable(viewer, model).exists()


def _approves_skills(viewer: Viewer) -> bool:
    return bool(_skill_approvals(viewer.campaign.pk))


def _approves_fields(viewer: Viewer) -> bool:
    return bool(_field_approvals(viewer.campaign.pk))


# These two are asked for the sidebar of every page.
@prepared
def _skill_approvals(campaign_id: int) -> QuerySet[SkillSettings, int]:
    waiting = Purchase.objects.filter(skill__campaign=campaign_id, state=Purchase.State.WAITING)
    found = SkillSettings.objects.filter(Q(needs_approval=True) | Exists(waiting))
    return found.filter(campaign=campaign_id).values_list("pk", flat=True)


@prepared
def _field_approvals(campaign_id: int) -> QuerySet[Field, int]:
    found = Field.objects.filter(campaign=campaign_id, changed_by=Field.ChangedBy.APPROVAL)
    return found.values_list("pk", flat=True)[:1]


def _has_cabals(viewer: Viewer) -> bool:
    return viewer.is_staff or visible_cabals(viewer).exists()


# Within a job, the most used comes first.
ENTRIES = (
    # At an event
    MenuEntry("My sheet", "bones", "my-sheet", PLAYER, AT_AN_EVENT, "spend character", plays),
    MenuEntry("Desk", "key", "desk", STAFF, AT_AN_EVENT, "check in sign arrivals walk-in scan"),
    MenuEntry("Characters", "characters", "characters", REFEREE, AT_AN_EVENT, "sheets roster"),
    MenuEntry("Events", "event", "events", STAFF, AT_AN_EVENT, "start open close new game day"),
    MenuEntry("Print", "menu/print", "event-pack", STAFF, AT_AN_EVENT, "pack cards badges slips"),
    MenuEntry("Everyone's pools", "mana", "overview", STAFF, AT_AN_EVENT, "totals balances money"),
    MenuEntry("Award to many", "menu/award", "award", STAFF, AT_AN_EVENT, "give reward loot"),
    MenuEntry("Paper tallies", "menu/tallies", "tallies", STAFF, AT_AN_EVENT, "cards handed in"),
    MenuEntry("Refused spends", "menu/refused", "refused-spends", STAFF, AT_AN_EVENT, "offline"),
    MenuEntry("NPC templates", "menu/npcs", "npcs", STAFF, AT_AN_EVENT, "monsters crew stamp"),
    # Between events
    MenuEntry(
        _BGAS,
        "menu/downtime",
        "bga-queue",
        STAFF,
        BETWEEN_EVENTS,
        f"{_BGA_WORDS} queue",
        _has_bgas,
        section="downtime/",
    ),
    MenuEntry(_BGAS, "menu/downtime", "downtime", PLAYER, BETWEEN_EVENTS, _BGA_WORDS, _sends_bgas),
    MenuEntry(
        "Skill requests",
        "spartan-helmet",
        "skill-requests",
        STAFF,
        BETWEEN_EVENTS,
        "approve",
        _approves_skills,
    ),
    MenuEntry(
        "Changes to approve",
        "menu/tallies",
        "field-approvals",
        STAFF,
        BETWEEN_EVENTS,
        "fields details",
        _approves_fields,
    ),
    MenuEntry("Staff and players", "menu/people", "people", STAFF, BETWEEN_EVENTS, _PEOPLE_WORDS),
    MenuEntry("My details", "characters", "my-details", PLAYER, BETWEEN_EVENTS, "email", plays),
    MenuEntry("Cabals", "menu/cabals", "cabals", PLAYER, BETWEEN_EVENTS, "groups", _has_cabals),
    # The rule book
    MenuEntry(
        "Rituals", "menu/rituals", "rituals", PLAYER, RULE_BOOK, "cast magic", _knows_of(Ritual)
    ),
    MenuEntry("Spells", "mana", "spells", PLAYER, RULE_BOOK, "cast magic", _knows_of(Spell)),
    MenuEntry("Skills", "spartan-helmet", "skills", PLAYER, RULE_BOOK, "buy", _knows_of(Skill)),
    MenuEntry("Formulas", "grimoire", "formulas", PLAYER, RULE_BOOK, "summons", section="formula/"),
    # Dueling
    MenuEntry("Summon workshop", "menu/workshop", "workshop", PLAYER, DUELING, "design appraise"),
    # Records and files
    MenuEntry("Import a roster", "menu/import", "import", STAFF, RECORDS, "spreadsheet Excel CSV"),
    MenuEntry("Export", "menu/export", "exports", STAFF, RECORDS, "download spreadsheet Excel CSV"),
    MenuEntry("Audit log", "menu/log", "log", STAFF, RECORDS, "history who changed"),
    MenuEntry("Backups", "menu/backups", "backups", ORGANISER, RECORDS, "restore", keeps_backups),
    # Setting up
    MenuEntry(
        "Campaign settings", "menu/settings", "settings", ORGANISER, SETTING_UP, _SETTING_WORDS
    ),
    MenuEntry("Fields", "menu/log", "fields", STAFF, SETTING_UP, "details columns private medical"),
    MenuEntry("Pools", "pool", "pools", STAFF, SETTING_UP, "money currency silver"),
    MenuEntry(
        "Hand over the site", "key", "hand-over-site", ORGANISER, SETTING_UP, "owner", owns_site
    ),
    MenuEntry("API and tokens", "key", "tokens", REFEREE, SETTING_UP, "scripts keys"),
    # These depend on the state of their subjects.
    *registrations_menu.ENTRIES,
    *joining_menu.ENTRIES,
    *mail_menu.ENTRIES,
    # The last of their jobs.
    MenuEntry("Camp", "candle", "camp", ORGANISER, RECORDS, _CAMP_WORDS, keeps_backups),
    MenuEntry(
        "Lists to print",
        "menu/print",
        "desk-lists",
        STAFF,
        AT_AN_EVENT,
        "medical allergies cabins owing roll call",
    ),
    # Only a search lists these.
    MenuEntry("New character", "characters", "new-character", STAFF, None, "add create"),
    MenuEntry("Edit many details", "characters", "field-grid", STAFF, None, "fields grid table"),
    MenuEntry("Edit everyone's pools", "mana", "edit-totals", STAFF, None, "opening balances grid"),
    MenuEntry("New event", "event", "new-event", STAFF, None, "add plan"),
    MenuEntry("Add staff", "menu/people", "add-person", ORGANISER, None, "new volunteer referee"),
    MenuEntry("Who is on site", "key", "on-site", STAFF, None, "attendance headcount roll call"),
    MenuEntry("Cards to swap", "menu/print", "swaps", STAFF, None, "errata outdated"),
    MenuEntry("Check the clock", "event", "clock", STAFF, None, "date wrong"),
    MenuEntry("Advance campaign time", "event", "skip-time", STAFF, None, "skip story date"),
    MenuEntry("Import formulas", "menu/import", "import-formulas", STAFF, None, "spreadsheet"),
    MenuEntry("Your account", "more", "more", PLAYER, None, "sign out password theme daylight"),
)
