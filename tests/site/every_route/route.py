"""How a table under `tables/` describes a route: the lowest rank, and a request that works.

In a body, `{name}` stands for that attribute of the Scene.
"""

from dataclasses import dataclass, field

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
    # False for what only the site owner may do, by password.
    takes_tokens: bool = True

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
