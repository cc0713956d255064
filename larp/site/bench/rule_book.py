"""A sheet and the list of characters, in a campaign with a whole game's fields and rules."""

import random
import statistics
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from larp.base.transactions import writing
from larp.campaign.campaigns.models import AccessKey
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.demo import ensure_demo
from larp.campaign.fields import kinds
from larp.campaign.fields.definitions import create_field
from larp.campaign.fields.models import Field, Value
from larp.campaign.fields.values import rows_for
from larp.campaign.learning.models import Grant, about
from larp.campaign.ledger.models import MANA
from larp.campaign.people import keys
from larp.campaign.rituals.models import Ritual
from larp.campaign.skills.models import Skill
from larp.campaign.spells.models import Spell
from larp.site.bench.figure import Figure
from larp.site.bench.seeding import CHARACTERS, seed_campaign
from larp.site.bench.server import demo_server
from larp.site.bench.sheet import time_requests

FIELDS = 40
# How many the campaign has, how many of them are common, and how many each character has learned.
_CATALOGUES: dict[Any, tuple[int, int, int]] = {
    Skill: (300, 250, 15),
    Ritual: (150, 30, 5),
    Spell: (40, 10, 3),
}
_ENTRIES_EACH = 100
_HOST = {"host": "127.0.0.1"}
_WORDS_OF_TEXT = 100
_SYLLABLES = ("ash", "bone", "cor", "dun", "el", "fen", "gar", "ith", "low", "mar", "salt", "wick")


def measure_rule_book() -> list[Figure]:
    """Time both at two sizes. It adds two campaigns to a migrated demo database."""
    ensure_demo()
    organisers = {size: _seed(size) for size in (CHARACTERS, 10 * CHARACTERS)}
    figures: list[Figure] = []
    most_queries: dict[str, int] = {}
    with demo_server() as port:
        for size, organiser in organisers.items():
            for name, target, (client, path) in (
                ("A sheet", 7, _phone(organiser)),
                ("The list", 30, _laptop(organiser)),
            ):
                with CaptureQueriesContext(connection) as queries:
                    client.get(path)
                label, count = f"{name}, among {size:,} characters", len(queries)
                figures += [
                    Figure(f"{label}, median", _median(port, client, path), "ms", target),
                    Figure(label, count, "queries", most_queries.get(name)),
                ]
                most_queries.setdefault(name, count)
        organiser = organisers[CHARACTERS]
        organiser.campaign.rituals.update(is_secret=False)
        every_ritual = _median(port, *_phone(organiser))
    return [*figures, Figure("A sheet that knows all 150 rituals, median", every_ritual, "ms")]


def _median(port: int, client: Client, path: str) -> float:
    cookie = f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"
    return statistics.median(time_requests(port, path, cookie))


def _phone(organiser: Viewer) -> tuple[Client, str]:
    character, client = organiser.campaign.characters.all()[0], Client(headers=_HOST)
    assert character.player is not None
    link = keys.create_key(character.player, AccessKey.Kind.LINK, Role.PLAYER)
    client.post(reverse("follow-link"), {"secret": keys.secret_of(link)})
    return client, reverse("sheet-snapshot", args=[organiser.campaign.slug])


def _laptop(organiser: Viewer) -> tuple[Client, str]:
    client = Client(headers=_HOST)
    assert organiser.member.user is not None
    client.force_login(organiser.member.user, "django.contrib.auth.backends.ModelBackend")
    return client, reverse("characters", args=[organiser.campaign.slug])


@writing()
def _seed(size: int) -> Viewer:
    organiser, rng = seed_campaign(size, size * _ENTRIES_EACH, f"Book{size}"), random.Random(1)
    organiser.campaign.characters.update(caster=Character.Caster.BOTH)
    cast = list(organiser.campaign.characters.select_related("player"))
    fill_fields(organiser, cast, rng)
    teach(organiser, cast, rng)
    return organiser


def fill_fields(organiser: Viewer, cast: Sequence[Character], rng: random.Random) -> None:
    """Every kind in turn. All are filled in, and players see them all."""
    for number in range(FIELDS):
        kind, owner = Field.Kind.values[number % 7], Field.BelongsTo.values[number % 4 == 3]
        values = {"name": f"Field {number + 1}", "kind": kind, "belongs_to": owner}
        choices = [f"Choice {each}" for each in range(8)] if "choice" in kind else []
        shown = {"seen_by": Field.SeenBy.PLAYER, "group": f"Group {number // 8}"}
        field = create_field(organiser, values | shown | {"new_choices": choices})
        holders = (each.player if owner == Field.BelongsTo.PLAYER else each for each in cast)
        rows = (rows_for(field, each, _value(field, rng)) for each in holders if each)
        Value.objects.bulk_create((row for some in rows for row in some), 2000)


def _value(field: Field, rng: random.Random) -> list[str]:
    if field.has_choices:
        held = rng.sample(field.options, 1 if field.kind == Field.Kind.CHOICE else 2)
        return [str(each.uuid) for each in held]
    given: dict[str, str] = {
        Field.Kind.NUMBER: str(rng.randrange(500)),
        Field.Kind.YES_NO: rng.choice(["yes", "no"]),
        Field.Kind.DATE: f"20{rng.randrange(10, 30)}-05-02",
        Field.Kind.LONG_TEXT: _words(rng, 40),
    }
    return kinds.clean(field, given.get(field.kind) or _words(rng, 2))


def teach(organiser: Viewer, cast: Sequence[Character], rng: random.Random) -> None:
    figures: dict[Any, dict[str, Any]] = {
        Skill: {"ranks": [{"cost": 2}, {"cost": 4}, {"cost": 6}]},
        Ritual: {"bones_needed": 12, "fatigue_cost": 3},
        Spell: {"cost": 2, "pool": organiser.campaign.pools.get(key=MANA)},
    }
    for model, (count, common, learned) in _CATALOGUES.items():
        things = model.objects.bulk_create(
            model(
                campaign=organiser.campaign,
                name=f"{_words(rng, 2).title()} {number}",
                is_secret=number >= common,
                description=_words(rng, 8),
                text=_words(rng, _WORDS_OF_TEXT),
                **figures[model],
            )
            for number in range(count)
        )
        teachable = [each for each in things if not each.is_known_to_all]
        grants = (
            Grant(character=character, source="Taught over the winter", **about(thing))
            for character in cast
            for thing in rng.sample(teachable, learned)
        )
        Grant.objects.bulk_create(grants, 2000)


def _words(rng: random.Random, count: int) -> str:
    return " ".join("".join(rng.choices(_SYLLABLES, k=rng.randint(1, 2))) for _ in range(count))
