from larp.campaign.events import services as events
from larp.campaign.ledger.services import spend
from larp.campaign.people import keys
from tests.cast import PASSWORD
from tests.site.every_route.route import (
    ANYONE,
    ITS_PLAYER,
    MEMBER,
    ORGANISER,
    RANKS,
    REFEREE,
    SIGNED_IN,
    STAFF,
    delete,
    form,
    page,
    patch,
    post,
)

CAMPAIGN = {"name": "New", "time_zone": "UTC", "organiser_name": "Olive"}
SETTINGS = {
    "name": "New",
    "time_zone": "UTC",
    "undo_minutes": 5,
    "mana_rate": "1.5",
    "camp_address": "camp.test:8000",
    "bones_term": "Runes",
    "fatigue_term": "Strain",
    "mana_term": "Ember",
    "praxis_term": "Rite",
    "praxis_bones": 10,
    "praxis_casters": 1,
    "bga_term": "Errand",
    "bgas_per_event": 2,
    "bga_window_days": 21,
}
EVENT = {
    "name": "Summer",
    "place": "The fen",
    "starts_on": "2031-07-04",
    "ends_on": "2031-07-06",
    "time_zone": "UTC",
    "day_starts_at": "09:00",
    "praxis_bones": 6,
}
CHARACTER = {
    "name": "Wren",
    "new_player": "Alex",
    "caster": "both",
    "status": "active",
    "bones": 12,
    "full_mana": 9,
    "staff_notes": "Notes",
}
PERSON = {"name": "Ann", "role": "referee", "username": "ann", "password": PASSWORD}
SPEND = {"pool": "fatigue", "amount": 1, "reason": "Why"}
POOL = {"name": "Luck", "kind": "draining", "starting_amount": 2, "belongs_to": "character"}
GRANT = {"codes": ["ROC"], "source": "A barrow"}
SIDE = {"pool": 5, "grimoire": {"STE": {"movement": "N", "cost": 5, "limit": 2}}}
RECORD = {"tradition": "arcane", "white": SIDE, "black": SIDE, "actions": ["done"]}
BY_LINK = (MEMBER, ITS_PLAYER)

ROUTES = [
    *page("health", ANYONE),
    *page("home", SIGNED_IN),
    *page("setup", ANYONE),
    *post("setup", ANYONE, CAMPAIGN | PERSON | {"secret": "x", "role": ""}, but_not=RANKS),
    *form("sign-in", ANYONE, {"username": "staff", "password": PASSWORD}),
    *form("follow-link", ANYONE, {"secret": "{link_secret}"}),
    *post("sign-out", ANYONE),
    *form("password", SIGNED_IN, {"current": PASSWORD, "password": "other words"}, BY_LINK),
    *form("new-campaign", ORGANISER, CAMPAIGN),
    *page("campaign", MEMBER),
    *page("more", MEMBER),
    *form("settings", ORGANISER, SETTINGS),
    *page("characters", MEMBER),
    *form("new-character", STAFF, CHARACTER),
    *form("sheet", ITS_PLAYER, SPEND),
    *form("edit-character", STAFF, CHARACTER),
    *form("edit-notes", ITS_PLAYER, {"player_notes": "Mine"}, but_not=[REFEREE]),
    *page("history", ITS_PLAYER),
    *form("adjust", STAFF, SPEND | {"sign": 1}),
    *form("grant", STAFF, GRANT),
    *post("withdraw", STAFF),
    *post("undo", ITS_PLAYER, but_not=[REFEREE]),
    *form("pools", STAFF, POOL),
    *page("formulas", MEMBER),
    *page("events", STAFF),
    *form("new-event", STAFF, EVENT),
    *form("edit-event", STAFF, EVENT),
    *post("open-event", STAFF),
    *form("close-event", STAFF, {}),
    *post("new-day", STAFF, {"after": 1}),
    *page("people", STAFF),
    *form("add-person", ORGANISER, PERSON),
    *form("edit-person", STAFF, PERSON),
    *form("sign-in-link", STAFF, {}),
    *post("revoke-link", STAFF),
    *form("tokens", REFEREE, {"name": "Script"}),
    *post("revoke-token", REFEREE, but_not=[STAFF]),
    *page("api-root", ANYONE),
    *page("api-schema", ANYONE),
    *page("api-docs", ANYONE),
    *post("api-judge", ANYONE, RECORD),
    *page("api-campaigns", SIGNED_IN),
    *page("api-campaign", MEMBER),
    *patch("api-campaign", ORGANISER, SETTINGS),
    *form("api-members", STAFF, {"name": "Ann"}),
    *page("api-member", STAFF),
    *patch("api-member", ORGANISER, PERSON),
    *post("api-link", STAFF),
    *delete("api-link", STAFF),
    *page("api-characters", MEMBER),
    *post("api-characters", STAFF, CHARACTER),
    *page("api-character", ITS_PLAYER),
    *patch("api-character", STAFF, CHARACTER),
    *page("api-entries", ITS_PLAYER),
    *post("api-spend", ITS_PLAYER, SPEND),
    *post("api-adjust", STAFF, SPEND),
    *post("api-reverse", ITS_PLAYER, {"reason": "A slip"}, but_not=[REFEREE]),
    *page("api-grimoire", ITS_PLAYER),
    *post("api-grimoire", STAFF, GRANT),
    *delete("api-withdraw", STAFF),
    *page("api-pools", MEMBER),
    *post("api-pools", STAFF, POOL),
    *page("api-formulas", MEMBER),
    *page("api-events", MEMBER),
    *post("api-events", STAFF, EVENT),
    *page("api-event", MEMBER),
    *patch("api-event", STAFF, EVENT),
    *post("api-open-event", STAFF),
    *form("api-close-event", STAFF, {}),
    *post("api-new-day", STAFF, {"after": 1}),
    *page("api-today", MEMBER),
]


def furnish(cast, scene):
    """Something for every parameter to point at. All of it is Ysolde's."""
    scene.slug, scene.code, scene.side = "camp", "SAL", "white"
    scene.character_id, scene.rival_id = cast.ysolde.uuid, cast.marrow.uuid
    scene.member_id = cast.player.member.uuid
    scene.event_id = events.open_event(cast.staff, cast.event()).uuid
    scene.entry_id = spend(cast.player, cast.ysolde, "fatigue", 2).uuid
    scene.token_id = keys.issue_token(cast.referee, "Script").uuid
    scene.link_secret = keys.secret_of(keys.issue_link(cast.staff, cast.player.member))
    scene.duel_id = cast.duel("SAL@a2").uuid
