"""The swap list: printed cards of things learned that errata have made wrong."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import Case, CharField, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Cast, Concat

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import rivals_of, visible_characters
from larp.campaign.desk.models import Handover
from larp.campaign.formulas.checks import has_common
from larp.campaign.learning.models import ABILITY_KINDS, KINDS, Grant, Version, model_of
from larp.campaign.learning.queries import readable
from larp.campaign.paper.learned import carded, learned_by
from larp.campaign.paper.models import Printout, PrintRun
from larp.campaign.paper.papers import COMMON, CUTOUT, Paper, cutout_of

# The key that `cutout_of` gives a grant's subject.
_KEY_OF_GRANT = Case(
    *(
        When(Q(**{f"{kind}__isnull": False}), Concat(Value(f"{kind} "), Cast(kind, CharField())))
        for kind in ABILITY_KINDS
    ),
    default=Concat(Value("formula "), "formula__code"),
)


@dataclass(frozen=True)
class Swap:
    character: Character
    key: str
    label: str
    # If not, the old card was printed but never crossed the desk.
    is_held: bool
    # If not, it is only taken back: it was withdrawn, or has become common.
    is_replaced: bool
    needs_printing: bool


def swaps_for(viewer: Viewer) -> list[Swap]:
    """The cards to swap for every active character, but for any that the viewer is dueling."""
    viewer.require(Role.STAFF)
    characters = list(
        visible_characters(viewer)
        .filter(_has_an_old_card(viewer), status=Character.Status.ACTIVE)
        .exclude(pk__in=list(rivals_of(viewer)))
        .prefetch_related("printouts")
    )
    if not characters:
        return []
    learned, cutout = learned_by(characters), cache(cutout_of)
    held: defaultdict[int, dict[str, Handover]] = defaultdict(dict)
    for handover in _handovers().filter(character__in=characters).order_by("id"):
        held[handover.character_id][handover.key] = handover
    return [
        swap
        for each in characters
        for swap in _swaps_of(each, map(cutout, carded(learned[each.pk])), held[each.pk])
    ]


def outdated_commons(viewer: Viewer) -> list[str]:
    """The things that have joined, left or changed in the common set since it was printed."""
    viewer.require(Role.STAFF)
    runs = PrintRun.objects.filter(event__campaign=viewer.campaign).exclude(parts=[])
    printings = (at for at, parts in runs.values_list("made_at", "parts") if COMMON in parts)
    if (printed_at := next(printings, None)) is None:
        return []
    printed: dict[object, dict[str, Any]] = {}
    now = {}
    since = Version.objects.filter(made_by__campaign=viewer.campaign, made_at__gt=printed_at)
    for version in since.order_by("id"):
        printed.setdefault(version.subject_key, version.before)
        now[version.subject_key] = version.card
    return sorted(
        card["name"]
        for key, card in now.items()
        if card != printed[key] and (_is_common(card) or _is_common(printed[key]))
    )


def _is_common(card: dict[str, Any]) -> bool:
    return has_common([card]) or card.get("is_secret") is False


def _handovers() -> QuerySet[Handover]:
    return Handover.objects.filter(kind=CUTOUT, attendance__member=F("character__player"))


def _has_an_old_card(viewer: Viewer) -> Q:
    """A quick filter that is true of all who have a swap, and of few others."""
    models = map(model_of, KINDS)
    things = [each for model in models for each in readable(viewer, model).exclude(model.COMMON)]
    is_current = Q(fingerprint__in=[cutout_of(each).fingerprint for each in things])
    same_paper = Q(character=OuterRef("character"), key=OuterRef("key"))
    is_learned = Exists(Grant.objects.alias(key=_KEY_OF_GRANT).filter(same_paper, rank__gt=0))
    is_cutout = Q(*(Q(key__startswith=kind) for kind in KINDS), _connector=Q.OR)
    printed = Printout.objects.filter(is_cutout, ~is_current, is_learned)
    held = (
        _handovers()
        .filter(~is_current | ~is_learned)
        .exclude(fingerprint="")
        .exclude(Exists(_handovers().filter(same_paper, pk__gt=OuterRef("pk"))))
    )
    return Q(pk__in=printed.values("character")) | Q(pk__in=held.values("character"))


def _swaps_of(
    character: Character, papers: Iterable[Paper], handovers: dict[str, Handover]
) -> Iterator[Swap]:
    held = {key: each for key, each in handovers.items() if each.fingerprint}
    printed = {each.key: each.fingerprint for each in character.printouts.all()}
    for paper in papers:
        in_hand = held.pop(paper.key, None)
        old = in_hand.fingerprint if in_hand else printed.get(paper.key)
        if old and old != paper.fingerprint:
            yield Swap(
                character,
                paper.key,
                paper.label,
                is_held=in_hand is not None,
                is_replaced=True,
                needs_printing=printed.get(paper.key) != paper.fingerprint,
            )
    for key, each in held.items():
        yield Swap(
            character, key, each.label, is_held=True, is_replaced=False, needs_printing=False
        )
