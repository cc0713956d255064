"""What both twins have learned, bought or been given, and should have once."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from typing import Any

from django.db.models import Count, Sum

from larp.base.validation import name_key
from larp.base.words import listed
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.learning.models import Grant
from larp.campaign.ledger.models import Entry, Stock
from larp.campaign.ledger.stocks import set_daily_uses
from larp.campaign.merging.plans import BOTH, GOES, STAYS, Plan, Question
from larp.campaign.skills.models import Purchase


def plan_items(plan: Plan, stays: Character, goes: Character) -> None:
    """Ask about each item that both hold. One that was never used is taken to be a copy."""
    ours = defaultdict(list)
    for item in _items(stays):
        ours[name_key(item.name)].append(item)
    for theirs in _items(goes):
        if not (alike := ours[name_key(theirs.name)]):
            continue
        item = alike.pop(0)
        options = {
            STAYS: f"Keep only that of the one who stays{_left(item)}",
            GOES: f"Keep only that of the one who goes{_left(theirs)}",
            BOTH: "Keep both",
        }
        suggested = STAYS if theirs.changes <= 1 else GOES if item.changes <= 1 else BOTH
        plan.questions.append(Question(str(theirs.uuid), f"Both hold {item}", options, suggested))
        plan.steps.append(partial(_drop_item, item, theirs))


def plan_grants(plan: Plan, stays: Character, goes: Character) -> None:
    ours = {grant.subject_key: grant for grant in stays.grants.all()}
    pairs = [(ours[key], each) for each in goes.grants.all() if (key := each.subject_key) in ours]
    if pairs:
        plan.effects.append("What both have learned is kept once, at the higher rank.")
        lesser = [(mine if mine.rank < theirs.rank else theirs).pk for mine, theirs in pairs]
        plan.steps.append(lambda _: Grant.objects.filter(pk__in=lesser).delete())


def plan_skills(plan: Plan, stays: Character, goes: Character) -> list[Entry]:
    """Keep one of each rank that both hold. Returns the entries that the others' refund undoes."""
    standing = Purchase.objects.standing().filter(character__in=(stays, goes))
    ranks = defaultdict(list)
    for purchase in standing.select_related("skill", "payment", "rise"):
        ranks[purchase.skill_id, purchase.rank].append(purchase)
    shared = {skill for (skill, _), pair in ranks.items() if len(pair) > 1}
    for waiting in (each for pair in ranks.values() for each in pair if each.is_waiting):
        if waiting.skill_id in shared:
            plan.obstacles.append(f"A request for {waiting} is waiting. Approve or refuse it.")
    # A gift goes before a rank that was paid for, since an import gives what was once bought.
    spare = [
        min(pair, key=lambda each: (not each.is_gift, each.character_id == stays.pk))
        for pair in ranks.values()
        if len(pair) > 1
    ]
    if spare:
        plan.effects.append(
            f"Both hold {listed(map(str, spare))}. The second of each is refunded: "
            "any price comes back, and what it added to a pool is taken off."
        )
        refunded = Purchase.objects.filter(pk__in=[each.pk for each in spare])
        plan.steps.append(lambda _: refunded.update(state=Purchase.State.REFUNDED))
    prices = [each.payment for each in spare]
    return [entry for entry in (*prices, *(each.rise for each in spare)) if entry]


def join_daily_uses(viewer: Viewer, character: Character) -> None:
    """Leave one stock for each skill, which counts the uses that either twin made."""
    by_skill = defaultdict(list)
    for purchase in character.purchases.filter(stock__is_gone=False).select_related("stock"):
        by_skill[purchase.skill_id].append(purchase)
    for purchases in by_skill.values():
        kept, *spare = dict.fromkeys(each.stock for each in purchases if each.stock)
        if spare:
            Entry._base_manager.filter(stock__in=spare).update(stock=kept)
            character.purchases.filter(stock__in=spare).update(stock=kept)
            Stock.objects.filter(pk__in=[each.pk for each in spare]).update(is_gone=True)
            uses = sum(each.uses for each in purchases if each.is_held)
            set_daily_uses(viewer, character, kept, kept.name, uses)


def _items(character: Character) -> list[Any]:
    items = character.stocks.filter(kind=Stock.ITEM, is_gone=False).order_by("id")
    return list(items.annotate(left=Sum("entries__amount", default=0), changes=Count("entries")))


def _left(item: Any) -> str:
    return f" ({item.left} left)" if item.is_stack or item.capacity else ""


def _drop_item(ours: Stock, theirs: Stock, answers: Mapping[str, str]) -> None:
    if dropped := {STAYS: theirs, GOES: ours}.get(answers[str(theirs.uuid)]):
        Stock.objects.filter(pk=dropped.pk).update(is_gone=True)
