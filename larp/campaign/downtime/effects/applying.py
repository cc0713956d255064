"""Putting effects on sheets and taking them off, through each subject's own services.

Call these inside `writing()`, with effects that were read there.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from django.db import transaction
from django.utils import timezone

from larp.base.bidi import isolated
from larp.base.bulk import K, RowsRefused, by_row, one_row
from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.base.validation import name_key
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.models import Effect
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import Answers
from larp.campaign.fields.values import fill_in
from larp.campaign.learning.models import Grant
from larp.campaign.learning.services import learn_all, withdraw
from larp.campaign.ledger import stocks
from larp.campaign.ledger.batch import Batch
from larp.campaign.ledger.models import Entry, Stock
from larp.campaign.ledger.services import reverse
from larp.campaign.ledger.uses import with_left
from larp.campaign.skills.models import Purchase
from larp.campaign.skills.services import give_all, refund

_MISTAKE = "Marked done by mistake"
Rows = Mapping[Effect, Effect]


def apply_those_that_fit(viewer: Viewer, answers: Mapping[K, Sequence[Effect]]) -> dict[K, str]:
    """Apply each answer's effects, all or none, but for those that wait for the desk.

    Returns the reason for each answer that does not fit.
    """
    together, doubtful = dict(answers), set()
    while True:
        try:
            _release(viewer, [each for effects in together.values() for each in effects])
            break
        except RowsRefused as refused:
            doubtful |= {key for key in together if refused.refusals.keys() & together[key]}
            together = {key: answers[key] for key in together if key not in doubtful}
    # One may have been refused only because of another that has since been left out.
    reasons = {key: _try(viewer, answers[key]) for key in answers if key in doubtful}
    return {key: reason for key, reason in reasons.items() if reason}


def why_unfit(viewer: Viewer, effects: Sequence[Effect]) -> str:
    """What would hold back an answer with these effects now, if anything. It changes nothing."""
    with writing():
        reason = _try(viewer, effects)
        transaction.set_rollback(True)
    return reason


@one_row()
def apply_at_desk(viewer: Viewer, effect: Effect) -> None:
    """Apply one effect, and keep on it what `take_off` needs."""
    _apply(viewer, [effect])
    if effect.stock and effect.stock.is_stack:
        effect.entry = effect.stock.entries.latest("id")
    effect.done_at = timezone.now()
    effect.save()


@one_row()
def take_off(viewer: Viewer, effect: Effect) -> None:
    """Undo `apply_at_desk`, or refuse if the sheet has moved on from what it left."""
    if effect.entry:
        if not effect.entry.is_reversed:
            reverse(viewer, effect.entry, _MISTAKE)
    elif effect.stock:
        _return_item(viewer, effect, effect.stock)
    elif effect.field:
        _restore_value(viewer, effect, effect.field)
    elif effect.rank:
        ranks = effect.character.purchases.filter(
            skill=effect.skill, state=Purchase.State.HELD, is_gift=True
        )
        for gift in ranks.filter(rank__gt=effect.before, rank__lte=effect.rank).order_by("-rank"):
            refund(viewer, gift)
    elif effect.subject:
        withdraw(viewer, effect.character, effect.subject)
    effect.done_at = effect.entry = effect.stock = effect.before = None
    effect.save()


def _try(viewer: Viewer, effects: Sequence[Effect]) -> str:
    try:
        _release(viewer, effects)
    except RowsRefused as refused:
        return refused.message
    return ""


@writing()
def _release(viewer: Viewer, effects: Sequence[Effect]) -> None:
    by_row({each: each for each in effects}, _require_active)
    due = [each for each in effects if not each.at_desk]
    _apply(viewer, due)
    Effect.objects.filter(pk__in=[each.pk for each in due]).update(done_at=timezone.now())


def _require_active(effect: Effect) -> None:
    if not (character := effect.character).is_active:
        raise Conflict("inactive_character", f"{character} is {character.status}.")


def _apply(viewer: Viewer, effects: Sequence[Effect]) -> None:
    """Raises RowsRefused, by effect. Gifts come first, so that they can pay for what is taken."""
    steps: dict[str, Callable[[Viewer, Rows], None]] = {
        Effect.Kind.LEARNING: _teach,
        Effect.Kind.POOL: _adjust_pools,
        Effect.Kind.ITEM: _move_items,
        Effect.Kind.FIELD: _set_fields,
    }
    ordered = sorted(effects, key=lambda each: each.is_taking)
    for kind, step in steps.items():
        if rows := {each: each for each in ordered if each.kind == kind}:
            step(viewer, rows)


def _source(viewer: Viewer) -> str:
    return f"Answered {viewer.campaign.bga_term}"


def _teach(viewer: Viewer, rows: Rows) -> None:
    grants = Grant.objects.filter(character__in={each.character_id for each in rows})
    known = {(each.character_id, each.subject_key): each.rank for each in grants}

    def check(effect: Effect) -> None:
        subject, key = effect.subject, (effect.character_id, effect.subject_key)
        assert subject is not None
        if subject.is_known_to_all or known.get(key, -1) >= (effect.rank or 0):
            what = effect.skill.at_rank(effect.rank) if effect.rank else subject.mention
            raise Conflict("already_known", f"{effect.character} already knows {what}.")
        effect.before, known[key] = known.get(key, 0), effect.rank or 0

    by_row(rows, check)
    if taught := [(x.character, [x.subject]) for x in rows if x.subject and not x.rank]:
        learn_all(viewer, taught, _source(viewer))
    if ranks := {x: (x.character, {x.skill: x.rank}) for x in rows if x.rank}:
        give_all(viewer, ranks, _source(viewer), tell=False)


def _adjust_pools(viewer: Viewer, rows: Rows) -> None:
    batch = Batch(viewer, {each.character for each in rows})

    def adjust(effect: Effect) -> None:
        assert effect.pool is not None
        amount = effect.amount or 0
        effect.entry = batch.adjust(effect.character, effect.pool.key, amount, _source(viewer))

    by_row(rows, adjust)
    batch.save()


def _move_items(viewer: Viewer, rows: Rows) -> None:
    gifts = {each: (each.character, [_as_gift(each)]) for each in rows if not each.is_taking}
    for effect, (item,) in stocks.give_items(viewer, gifts, tell=False).items():
        effect.stock = item
    if takings := {each: each for each in rows if each.is_taking}:
        _take_items(viewer, takings)


def _as_gift(effect: Effect) -> dict[str, object]:
    values = {"name": effect.item, "description": effect.description}
    return {**values, "quantity": effect.amount, "capacity": effect.charges}


def _take_items(viewer: Viewer, rows: Rows) -> None:
    holders = {each.character for each in rows}
    batch = Batch(viewer, holders)
    items = Stock.objects.filter(holder__in=holders, kind=Stock.ITEM, is_gone=False)
    # By its holder's pk and its name: each item, and how many of it are left.
    held: defaultdict[tuple[int, str], dict[Stock, int]] = defaultdict(dict)
    for item in with_left(items, batch.day.pk).select_related("holder").order_by("id"):
        held[item.holder_id, name_key(item.name)][item] = item.left if item.is_stack else 1

    def take(effect: Effect) -> None:
        count, sizes = -(effect.amount or 0), held[effect.character_id, name_key(effect.item)]
        item = effect.stock = next((each for each in sizes if sizes[each] >= count), None)
        if item is None:
            most = max(sizes.values(), default=0)
            has = f"has only {most} of" if most else "does not hold"
            raise Conflict("not_held", f"{effect.character} {has} {isolated(effect.item)}.")
        sizes[item] -= count
        if item.is_stack:
            batch.append(effect.character, item, Entry.Kind.ADJUSTMENT, -count, _source(viewer))
        else:
            stocks.take_away(viewer, item)

    by_row(rows, take)
    batch.save()


def _return_item(viewer: Viewer, effect: Effect, item: Stock) -> None:
    if effect.is_taking:
        stocks.bring_back(viewer, item)
    elif item.holder != effect.character:
        raise Conflict("moved_on", f"{item} has changed hands since. Have it given back first.")
    elif not item.is_gone:
        stocks.take_away(viewer, item)


def _set_fields(viewer: Viewer, rows: Rows) -> None:
    def cell(effect: Effect) -> tuple[Field, object]:
        field = effect.field
        assert field is not None
        if field.is_private:
            raise Conflict("private_field", f"{field} has become private, so no answer changes it.")
        if effect.at_desk:
            effect.before = _stored(effect, field)
        return field, effect.value if field.has_choices else effect.text

    cells = by_row(rows, cell)
    fill_in(viewer, {x: (field, x.character, value) for x, (field, value) in cells.items()})


def _restore_value(viewer: Viewer, effect: Effect, field: Field) -> None:
    stored = _stored(effect, field)
    if field.is_private or sorted(stored) != sorted(effect.value):
        raise Conflict("moved_on", f"{field} has changed since. Correct it on the sheet.")
    old = effect.before if field.has_choices else "".join(effect.before or ())
    fill_in(viewer, {effect: (field, effect.character, old)})


def _stored(effect: Effect, field: Field) -> list[str]:
    return Answers([field], [effect.character]).value(field, effect.character)
