"""Adding effects to an answer, removing them, and marking those that wait at the desk."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone

from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import assign, name_key, require_valid
from larp.base.words import counted
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.downtime.access import get_bga_to_answer
from larp.campaign.downtime.effects.applying import apply_at_desk, take_off, why_unfit
from larp.campaign.downtime.effects.queries import effects_of_all, get_effect
from larp.campaign.downtime.models import Bga, Effect
from larp.campaign.downtime.subjects import require_nameable
from larp.campaign.fields import kinds
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import fields_of
from larp.campaign.ledger.balances import has_pool
from larp.campaign.ledger.models import MOST_IN_A_STOCK, Pool, Stock
from larp.campaign.notices.services import notify

MOST_EFFECTS = 20
# What each kind of effect takes. The first of each says which kind is meant.
_TERMS = {
    Effect.Kind.POOL: ("pool", "amount"),
    Effect.Kind.ITEM: ("item", "amount", "description", "charges"),
    Effect.Kind.LEARNING: ("subject", "rank"),
    Effect.Kind.FIELD: ("field", "value"),
}


def possible_pools(campaign: Campaign, character: Character) -> list[Pool]:
    """A daily pool would forget the change by the next event."""
    return [each for each in campaign.pools.filter(limit=None) if has_pool(character, each)]


def possible_fields(campaign: Campaign) -> list[Field]:
    """All staff read an answer, so it changes no private field."""
    fields = fields_of(campaign)
    return [x for x in fields if x.belongs_to == Field.BelongsTo.CHARACTER and not x.is_private]


@writing()
def add_effect(viewer: Viewer, bga: Bga, terms: Mapping[str, Any], at_desk: bool = False) -> Effect:
    """Add an effect with the `_TERMS` of one kind. After release, it must be for the desk."""
    bga = get_bga_to_answer(viewer, bga.uuid)
    if bga.state == Bga.State.RELEASED and not (at_desk and bga.verdict == Bga.Verdict.ACCEPTED):
        message = "Once an answer is released, it takes only effects for the desk, if accepted."
        raise Conflict("already_released", message)
    if bga.effects.count() >= MOST_EFFECTS:
        raise Conflict("too_many_effects", f"An answer carries at most {MOST_EFFECTS} effects.")
    named = [kind for kind, names in _TERMS.items() if terms.get(names[0])]
    if len(named) != 1:
        raise Invalid.field("item", "Name one pool, one item, one thing to learn or one field.")
    effect = Effect(bga=bga, character=bga.character, kind=named[0], at_desk=at_desk)
    assign(effect, terms, _TERMS[named[0]])
    _CHECKS[named[0]](viewer, effect)
    require_valid(effect, check_relations=False)
    effect.save()
    _note_change(viewer, bga, effect, "added")
    return effect


@writing()
def remove_effect(viewer: Viewer, effect: Effect) -> Bga:
    """Remove an effect that has not changed the sheet."""
    effect = get_effect(viewer, effect.uuid)
    bga = get_bga_to_answer(viewer, effect.bga.uuid)
    if effect.done_at:
        advice = "Undo it first." if effect.at_desk else "Correct it there."
        raise Conflict("already_done", f"That is on the sheet already. {advice}")
    effect.delete()
    _note_change(viewer, bga, effect, "cancelled")
    return bga


@writing()
def mark_done(viewer: Viewer, effect: Effect) -> Effect:
    """Apply a waiting effect to the sheet. Marking it again does nothing."""
    effect = _at_desk(viewer, effect)
    if effect.done_at is None:
        apply_at_desk(viewer, effect)
        _audit(viewer, effect, "effect.done", "Marked done")
    return effect


@writing()
def undo_done(viewer: Viewer, effect: Effect) -> Effect:
    """Take a marked effect off the sheet, so that it waits again. Twice is as once."""
    effect = _at_desk(viewer, effect)
    if effect.done_at:
        take_off(viewer, effect)
        _audit(viewer, effect, "effect.undone", "Undid")
    return effect


def _at_desk(viewer: Viewer, effect: Effect) -> Effect:
    effect = get_effect(viewer, effect.uuid)
    if not (effect.at_desk and effect.bga.state == Bga.State.RELEASED):
        raise Conflict("not_at_desk", "That effect is not one that a release has sent to the desk.")
    return effect


def _audit(viewer: Viewer, effect: Effect, action: str, deed: str) -> None:
    term, character = viewer.campaign.bga_term, effect.character
    viewer.audit(action, character, f"{deed} an effect of one {term}, for {character}")


def _note_change(viewer: Viewer, bga: Bga, effect: Effect, verb: str) -> None:
    if bga.state == Bga.State.SENT:
        bga.held_because = why_unfit(viewer, effects_of_all([bga])[bga.pk])
        # So that a Release button drawn before this change does not let it out.
        bga.answered_by, bga.answered_at = viewer.member, timezone.now()
        bga.save()
    elif not effect.is_hidden:
        news = f"{viewer.member} {verb} this for your next check-in: {effect}."
        notify(viewer, effect.character, f"effect.{verb}", news)
    term = viewer.campaign.bga_term
    viewer.audit("bga.answered", bga.character, f"Worked on one {term} of {bga.character}")


def _check_pool(viewer: Viewer, effect: Effect) -> None:
    if effect.pool not in possible_pools(viewer.campaign, effect.character):
        raise Invalid.field("pool", "Choose a pool that is kept from one event to the next.")
    if not effect.amount:
        raise Invalid.field("amount", "Say how much.")


def _check_item(viewer: Viewer, effect: Effect) -> None:
    if effect.amount is None:
        return
    if not 1 <= abs(effect.amount) <= MOST_IN_A_STOCK:
        raise Invalid.field("amount", f"Give or take from 1 to {MOST_IN_A_STOCK}.")
    if effect.charges:
        raise Invalid.field("charges", "An item with charges is given singly, with no amount.")
    if not (effect.description or effect.is_taking):
        # Like items join a stack only if their descriptions agree.
        held = effect.character.stocks.filter(kind=Stock.ITEM, is_stack=True, is_gone=False)
        like = (each.description for each in held if name_key(each.name) == name_key(effect.item))
        effect.description = next(like, "")


def _check_learning(viewer: Viewer, effect: Effect) -> None:
    assert effect.subject is not None
    require_nameable(viewer, effect.subject)
    if effect.rank is None:
        return
    if effect.skill is None:
        raise Invalid.field("rank", "Only a skill has ranks.")
    if not 1 <= effect.rank <= (most := len(effect.skill.ranks)):
        raise Invalid.field("rank", f"{effect.skill} has {counted(most, 'rank')}.")


def _check_field(viewer: Viewer, effect: Effect) -> None:
    field = next((each for each in possible_fields(viewer.campaign) if each == effect.field), None)
    if field is None:
        raise Invalid.field("field", "Choose a field of characters that is not private.")
    try:
        effect.value = kinds.clean(field, effect.value)
    except ValidationError as error:
        raise Invalid({"value": error.messages}) from error
    effect.text = kinds.in_words(field, effect.value)


_CHECKS = {
    Effect.Kind.POOL: _check_pool,
    Effect.Kind.ITEM: _check_item,
    Effect.Kind.LEARNING: _check_learning,
    Effect.Kind.FIELD: _check_field,
}
