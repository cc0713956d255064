"""Which addresses are asked for. The routes come from the URL configuration."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any
from uuid import UUID

from django.urls import URLPattern, URLResolver, get_resolver, reverse
from django.urls.converters import UUIDConverter

# The converter of each parameter in an address.
Parameters = Mapping[str, Any]

_SKIPPED = {
    "long work, which other parts time": """
        export api-export export-registrations api-export-registrations print-run
        import-preview import-bgas-preview import-fields-preview
        import-formulas-preview import-registrations-preview import-rituals-preview
        import-skills-preview import-spells-preview
    """,
    "only a secret opens it": """
        start-application own-application application-details application-skills turn-email-off
    """,
    "refused once a day has tallies, as the demo's has": "api-take-back-day",
    "only a site that is new or being paired has it": "setup camp-setup camp-progress",
}
SKIPPED = frozenset(name for names in _SKIPPED.values() for name in names.split())

# The forms that are sent as well, from the first page that has one which is accepted.
_WRITES = """
    adjust undo pay new-item use-stock cast buy-skill approve-purchase approve-field-change
    new-character edit-character edit-notes character-fields record-death
    check-in check-out come-back undo-check-in mark-paid tick new-day
    edit-registration mark-registration-paid give-place withdraw-registration
    bga add-effect grant-bgas add-find
    tournament-result narrate undo-scene
"""
WRITES = frozenset(_WRITES.split())
# What must be typed into a form, where its markup does not say so.
TYPED = {"add-effect": {"item": "Lantern"}, "new-character": {"bones": "10"}}

# Beside its bare address, a route is asked these. Ysolde is a rare word, and Ash a usual one.
_QUERIES = {
    "log": ["q=ysolde", "in=ledger", "in=ledger&q=ysolde"],
    "api-audit": ["q=ysolde"],
    "api-ledger": ["q=ysolde"],
    **{name: ["q=ash"] for name in ("search", "api-search", "desk", "characters")},
}


def site_routes() -> dict[str, Parameters]:
    """The name of each route, with the parameters in its address."""
    return dict(_routes_in(get_resolver().url_patterns, {}))


def _routes_in(
    patterns: Iterable[URLPattern | URLResolver], inherited: Parameters
) -> Iterator[tuple[str, Parameters]]:
    for each in patterns:
        parameters = {**inherited, **each.pattern.converters}
        if isinstance(each, URLResolver):
            yield from _routes_in(each.url_patterns, parameters)
        else:
            yield str(each.name), parameters


def addresses(name: str, parameters: Parameters, samples: Mapping[str, Sequence[Any]]) -> list[str]:
    """The route with every mix of its parameters' samples.

    A parameter with no sample gets a blank, which is enough to learn that a route takes no GET.
    """
    mixes = product(*(samples.get(each, [_blank(kind)]) for each, kind in parameters.items()))
    paths = [reverse(name, kwargs=dict(zip(parameters, mix, strict=True))) for mix in mixes]
    return [*paths, *(f"{path}?{query}" for path in paths for query in _QUERIES.get(name, ()))]


def _blank(converter: object) -> object:
    return UUID(int=0) if isinstance(converter, UUIDConverter) else 0
