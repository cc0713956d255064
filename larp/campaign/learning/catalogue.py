"""Writing, correcting and deleting the things that a campaign's characters can learn."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from django.db.models import ManyToOneRel
from django.utils.text import capfirst

from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import assign, check_line, name_key, require_valid
from larp.campaign.campaigns.feed import EVERYONE, publish
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.learning.models import Ability, Grant, Learnable, Version, about
from larp.campaign.learning.queries import get_ability, readable
from larp.campaign.notices.services import notify_all

KEPT_SOURCE = "Known since it was common"
LONGEST_NOTE = 200
# Of each kind.
MOST_ABILITIES = 1_000

A = TypeVar("A", bound=Ability)
L = TypeVar("L", bound=Learnable)


@writing()
def create_ability(viewer: Viewer, model: type[A], values: Mapping[str, Any], note: str = "") -> A:
    viewer.require(Role.STAFF)
    require_room(model, readable(viewer, model).count() + 1)
    return _save(viewer, model(campaign=viewer.campaign), {}, values, note)


@writing()
def revise_ability(
    viewer: Viewer,
    ability: A,
    changes: Mapping[str, Any],
    note: str = "",
    *,
    withdraw: bool = False,
) -> A:
    """Issue an erratum, as `save_version` does. What was cast or bought keeps what it cost."""
    viewer.require(Role.STAFF)
    ability = get_ability(viewer, type(ability), ability.uuid)
    return _save(viewer, ability, ability.card(), changes, note, withdraw=withdraw)


def check_ability(ability: A, catalogue: Sequence[A]) -> None:
    """Tidy it, or raise Invalid. The `catalogue` of its kind holds it too, if at all, as it was."""
    ability.text = "\n".join(ability.text.splitlines())
    require_valid(ability, check_relations=False)
    key = name_key(ability.name)
    if any(name_key(each.name) == key and each.uuid != ability.uuid for each in catalogue):
        raise Invalid.field("name", f"There is already a {ability.kind} called {ability}.")
    if problems := ability.problems(catalogue):
        raise Invalid(problems)


def require_room(model: type[Ability], count: int) -> None:
    """Raise Conflict if a campaign may not have this many."""
    if count > MOST_ABILITIES:
        raise Conflict(
            f"too_many_{model.kind}s",
            f"A campaign has at most {MOST_ABILITIES:,} {model.kind}s. Delete one that is unused.",
        )


def save_version(
    viewer: Viewer, thing: L, before: Mapping[str, Any], note: str = "", *, withdraw: bool = False
) -> L:
    """Store a checked thing, inside `writing()`, unless its card is as it was `before`.

    If it stops being common, today's characters keep it. `withdraw` leaves it only to those who
    have learned it.
    """
    if thing.card() == before:
        return thing
    stored = type(thing)._default_manager.filter(pk=thing.pk)
    was_common = bool(before) and stored.filter(thing.COMMON).exists()
    number = (thing.versions.values_list("number", flat=True).first() or 1) + 1 if before else 1
    thing.save()
    thing.versions.create(
        number=number, before=before, card=thing.card(), note=note, made_by=viewer.member
    )
    if before:
        summary = f"Issued version {number} of the {thing.kind} {thing}"
        viewer.audit(f"{thing.kind}.revised", None, summary)
    else:
        viewer.audit(f"{thing.kind}.created", None, f"Created the {thing.kind} {thing}")
    if was_common and not thing.is_common and not thing.IS_BOUGHT:
        _end_common_knowledge(viewer, thing, withdraw=withdraw)
    return thing


@writing()
def delete_ability(viewer: Viewer, ability: Ability) -> Campaign:
    viewer.require(Role.STAFF)
    ability = get_ability(viewer, type(ability), ability.uuid)
    return delete_unless(viewer, ability, why_kept(ability))


def why_kept(ability: Ability) -> str:
    """Empty if it can be deleted."""
    if is_referred_to(ability):
        return "it has been learned or used, or is part of a lesson or of research"
    return ability.why_needed()


def delete_unless(viewer: Viewer, thing: Learnable, reason: str) -> Campaign:
    """Delete a thing and its versions, inside `writing()`, unless there is a reason to keep it."""
    if reason:
        message = f"{capfirst(thing.mention)} cannot be deleted: {reason}."
        raise Conflict(f"{thing.kind}_in_use", message)
    viewer.audit(f"{thing.kind}.deleted", None, f"Deleted the {thing.kind} {thing}")
    thing.versions.all().delete()
    thing.delete()
    return viewer.campaign


def is_referred_to(thing: Learnable) -> bool:
    # Every relation, since Django would drop a many-to-many's rows without a word.
    return any(
        relation.field.model._base_manager.filter(**{relation.field.name: thing}).exists()
        for relation in thing._meta.get_fields(include_hidden=True)
        if isinstance(relation, ManyToOneRel) and relation.related_model is not Version
    )


def _save(
    viewer: Viewer,
    ability: A,
    before: Mapping[str, Any],
    values: Mapping[str, Any],
    note: str,
    *,
    withdraw: bool = False,
) -> A:
    assign(ability, values, ability.CARD)
    check_line("note", note, LONGEST_NOTE)
    check_ability(ability, list(readable(viewer, type(ability)).defer("text")))
    return save_version(viewer, ability, before, note, withdraw=withdraw)


def _end_common_knowledge(viewer: Viewer, thing: Learnable, *, withdraw: bool) -> None:
    if withdraw:
        thing.grants.filter(source=KEPT_SOURCE).delete()
    characters = viewer.campaign.characters.exclude(pk__in=thing.grants.values("character"))
    unschooled = [each for each in characters if thing.suits(each)]
    if withdraw:
        news = (
            f"{capfirst(thing.mention)} is not common any more, so it has left your {thing.BOOK}."
        )
        losers = [each for each in unschooled if each.is_active]
        notify_all(viewer, f"{thing.kind}.withdrawn", dict.fromkeys(losers, news))
        summary = f"Withdrew {thing} from all who had not learned it"
        viewer.audit(f"{thing.kind}.withdrawn", None, summary)
    else:
        Grant.objects.bulk_create(
            Grant(character=each, source=KEPT_SOURCE, **about(thing)) for each in unschooled
        )
    publish(viewer.campaign.pk, EVERYONE)
