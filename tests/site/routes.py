"""Every route and method, with the lowest rank that may use it and a request that works.

`{name}` stands for that attribute of the Scene. A route that is missing here fails the tests.
"""

from dataclasses import dataclass, field
from uuid import UUID

from django.urls import URLResolver, get_resolver, reverse

from larp.campaigns import events, keys
from larp.ledger.services import spend
from tests.cast import PASSWORD

# In rising order. The outsider organises another campaign; the rival plays in this one.
RANKS = ["stranger", "outsider", "rival", "player", "referee", "staff", "organiser"]
ANYONE, SIGNED_IN, MEMBER, ITS_PLAYER, REFEREE, STAFF, ORGANISER = RANKS


@dataclass
class Route:
    name: str
    method: str
    least: str
    body: dict = field(default_factory=dict)
    # For the few routes that do not follow the ranks.
    but_not: tuple = ()

    def __str__(self):
        return f"{self.method} {self.name}"

    @property
    def is_api(self):
        return self.name.startswith("api-")

    def allows(self, rank):
        return RANKS.index(rank) >= RANKS.index(self.least) and rank not in self.but_not


def form(name, least, body, but_not=()):
    return Route(name, "GET", least, {}, but_not), Route(name, "POST", least, body, but_not)


def page(name, least):
    return (Route(name, "GET", least),)


def post(name, least, body=None, but_not=()):
    return (Route(name, "POST", least, body or {}, but_not),)


def patch(name, least, body, but_not=()):
    return (Route(name, "PATCH", least, body, but_not),)


def delete(name, least):
    return (Route(name, "DELETE", least),)


CAMPAIGN = {"name": "New", "time_zone": "UTC", "organiser_name": "Olive"}
SETTINGS = {"name": "New", "time_zone": "UTC", "undo_minutes": 5, "mana_rate": "1.5"}
EVENT = {
    "name": "Summer",
    "place": "The fen",
    "starts_on": "2031-07-04",
    "ends_on": "2031-07-06",
    "time_zone": "UTC",
    "day_starts_at": "09:00",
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
POOL = {"name": "Luck", "kind": "draining", "starting_amount": 2}
GRANT = {"codes": ["ROC"], "source": "A barrow"}
SEATS = {"white": "{character_id}", "black": "{rival_id}", "tradition": "arcane"}
POSITION = {"pieces": {"a1": "white wizard", "a8": "black wizard", "c2": "white pawn"}}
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
    *page("my-sheet", MEMBER),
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
    *post("close-event", STAFF),
    *post("new-day", STAFF, {"after": 1}),
    *page("people", STAFF),
    *form("add-person", ORGANISER, PERSON),
    *form("edit-person", STAFF, PERSON),
    *form("sign-in-link", STAFF, {}),
    *post("revoke-link", STAFF),
    *form("tokens", REFEREE, {"name": "Script"}),
    *post("revoke-token", REFEREE, but_not=[STAFF, ORGANISER]),
    *page("duels", MEMBER),
    *form(
        "new-duel", REFEREE, SEATS | {"white": "{character_id} mana", "black": "{rival_id} bones"}
    ),
    *page("duel-rules", MEMBER),
    *page("duel", MEMBER),
    *page("duel-card", MEMBER),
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
    *post("api-close-event", STAFF),
    *post("api-new-day", STAFF, {"after": 1}),
    *page("api-today", MEMBER),
    *page("api-duelists", REFEREE),
    *page("api-duels", MEMBER),
    *post("api-duels", REFEREE, SEATS | {"white_draws_on": "mana"}),
    *page("api-duel", MEMBER),
    *page("api-hand", REFEREE),
    *post("api-play", REFEREE, {"after": 1, "action": "done"}),
    *post("api-take-back", REFEREE, {"after": 1}),
    *post("api-position", REFEREE, {"after": 1, "position": POSITION}),
    *post(
        "api-result", REFEREE, {"after": 1, "status": "ruling", "winner": "white", "reason": "X"}
    ),
    *post("api-ask", REFEREE, {"after": 1, "action": "done"}),
]


def site_routes(patterns=None, inherited=()):
    """The site's real routes: each name, with the parameters in its URL."""
    found = {}
    for each in get_resolver().url_patterns if patterns is None else patterns:
        parameters = (*inherited, *each.pattern.converters)
        if isinstance(each, URLResolver):
            found |= site_routes(each.url_patterns, parameters)
        else:
            assert each.name not in found
            found[each.name] = parameters
    return found


class Scene:
    """Something for every parameter of every route to point at. All of it is Ysolde's."""

    def __init__(self, cast):
        self.slug, self.code, self.side = "camp", "SAL", "white"
        self.character_id, self.rival_id = cast.ysolde.uuid, cast.marrow.uuid
        self.member_id = cast.player.member.uuid
        self.event_id = events.open_event(cast.staff, cast.event()).uuid
        self.entry_id = spend(cast.player, cast.ysolde, "fatigue", 2).uuid
        self.token_id = keys.issue_token(cast.referee, "Script").uuid
        self.link_secret = keys.secret_of(keys.issue_link(cast.staff, cast.player.member))
        self.duel_id = cast.duel("SAL@a2").uuid

    def parameters(self, route):
        return {name: getattr(self, name) for name in site_routes()[route.name]}

    def ids_in(self, route):
        return [name for name, value in self.parameters(route).items() if isinstance(value, UUID)]

    def send(self, client, route, changes=None, **parameters):
        url = reverse(route.name, kwargs=self.parameters(route) | parameters)
        body = {
            name: value.format_map(vars(self)) if isinstance(value, str) else value
            for name, value in route.body.items()
        } | (changes or {})
        as_json = {"content_type": "application/json"} if route.is_api else {}
        if route.method == "GET":
            return client.get(url, changes)
        return getattr(client, route.method.lower())(url, body, **as_json)
