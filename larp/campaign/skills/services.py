"""Buying, approving, giving and refunding ranks. Each keeps `Grant.rank` and the ledger in step."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Sum

from larp.base.bulk import K, by_row, one_row
from larp.base.refusals import Conflict, Forbidden, Invalid, NotFound
from larp.base.transactions import writing
from larp.base.validation import assign, check_line, save_valid
from larp.base.words import counted, listed, sentence
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character, plays
from larp.campaign.characters.services import read_again
from larp.campaign.events.days import current_day
from larp.campaign.learning.queries import get_ability, readable
from larp.campaign.learning.services import DEFAULT_SOURCE
from larp.campaign.ledger.models import Entry, Pool
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import append, append_reversal
from larp.campaign.ledger.stocks import set_daily_uses
from larp.campaign.notices.services import notify, notify_all
from larp.campaign.people.staff import is_only_staff
from larp.campaign.skills.holdings import Holdings, hiding
from larp.campaign.skills.models import Purchase, Skill, SkillSettings, price_in_words
from larp.campaign.skills.offers import Offer, Shop
from larp.campaign.skills.queries import (
    dependants_of,
    get_purchase,
    paying_pools,
    purchases_of,
    rank_held,
    settings_of,
)

BOUGHT_SOURCE = "Bought"
USUAL_POOL = "Character points"
_LONGEST_COMMENT = 300
_LONGEST_SOURCE = 120

State = Purchase.State


@writing()
def change_settings(
    viewer: Viewer, changes: Mapping[str, Any], *, make_pool: bool = False
) -> SkillSettings:
    """Set `pool` and `needs_approval`. With `make_pool`, a new pool of character points pays.

    Requests that are waiting stay so, and a refund goes to the pool that paid.
    """
    viewer.require(Role.STAFF)
    settings = settings_of(viewer.campaign)
    assign(settings, changes, ("pool", "needs_approval"))
    if make_pool:
        settings.pool = add_pool(viewer, USUAL_POOL, Pool.Kind.LASTING)
    elif (pool := changes.get("pool")) and pool not in paying_pools(viewer.campaign):
        raise Invalid.field("pool", "Choose a pool that lasts, and that players can see.")
    save_valid(settings)
    paid = f"are paid in {settings.pool}" if settings.pool else "cannot be bought"
    approval = "need approval" if settings.needs_approval else "need no approval"
    viewer.audit("skill.settings", None, f"Skills {paid}, and {approval}")
    return settings


@writing()
def buy(
    viewer: Viewer,
    character: Character,
    skill: Skill,
    rank: int,
    price: int,
    pool: str | None = None,
) -> Purchase:
    """Buy the next rank, or ask for it if that needs approval. Either way the price is taken now.

    `rank`, `price` and the key of the `pool` are what the buyer was shown. Any other is refused.
    """
    character = get_character(viewer, character.uuid)
    shop, skill = Shop(viewer, character), get_ability(viewer, Skill, skill.uuid)
    if shop.why_closed or shop.pool is None:
        raise Forbidden(shop.why_closed, "buying_closed")
    offer = shop.offer(skill)
    if offer.rank is not None and rank != offer.rank:
        message = f"The next rank of {skill} for {character} is {offer.rank}. Nothing was bought."
        raise Conflict("rank_changed", message)
    if offer.rank is not None and (price != offer.price or pool not in (None, shop.pool.key)):
        message = f"{offer.title} now costs {offer.price} {shop.pool}. Nothing was bought."
        raise Conflict("price_changed", message)
    if offer.why_not:
        raise Conflict("cannot_buy", f"{offer.title} was not bought. {' '.join(offer.why_not)}")
    return take_offer(shop, offer)


def take_offer(shop: Shop, offer: Offer) -> Purchase:
    """Pay for an offer that can be bought, inside `writing()`, even if buying is closed."""
    assert shop.pool is not None
    assert offer.rank is not None
    viewer, character = shop.viewer, shop.character
    purchase = _new_purchase(viewer, character, offer.skill, offer.rank)
    if offer.price:
        reason = f"{'Asked for' if shop.needs_approval else 'Bought'} {purchase}"
        day, kind = current_day(viewer.campaign), Entry.Kind.PURCHASE
        with hiding(viewer, shop.pool):
            purchase.payment = append(viewer, character, shop.pool, day, kind, -offer.price, reason)
    paid = f"for {purchase.price_in_words}"
    if shop.needs_approval:
        purchase.save()
        viewer.audit("skill.requested", character, f"Asked for {purchase} for {character}, {paid}")
    else:
        _hold(viewer, purchase)
        viewer.audit("skill.bought", character, f"Bought {purchase} for {character}, {paid}")
        news = f"{viewer.member} bought {purchase} for you, {paid}."
        notify(viewer, character, "skill.bought", news)
    return purchase


@writing()
def approve(viewer: Viewer, purchase: Purchase) -> Purchase:
    """Give the rank that was asked for, at the price that was set aside."""
    viewer.require(Role.STAFF)
    purchase = _still_waiting(viewer, purchase)
    character, skill = purchase.character, purchase.skill
    if plays(viewer, character) and not is_only_staff(viewer):
        message = f"{character} is your own character, so other staff must approve this."
        raise Forbidden(message, "own_character")
    if purchase.rank > rank_held(character, skill) + 1:
        raise Conflict("out_of_order", f"Approve {skill.at_rank(purchase.rank - 1)} first.")
    if unmet := Shop(viewer, character).unmet(skill, without_requests=True):
        raise Conflict("cannot_buy", f"{purchase} cannot be approved yet. {' '.join(unmet)}")
    _hold(viewer, purchase)
    viewer.audit("skill.approved", character, f"Approved {purchase} for {character}")
    notify(viewer, character, "skill.approved", f"{viewer.member} approved {purchase}.")
    return purchase


@writing()
def refuse(viewer: Viewer, purchase: Purchase, comment: str) -> Purchase:
    """Turn down a request, with those that rest on it, and give back what was set aside."""
    viewer.require(Role.STAFF)
    purchase = _still_waiting(viewer, purchase)
    check_line("comment", comment, _LONGEST_COMMENT)
    if not comment.strip():
        raise Invalid.field("comment", "Say why. The player will be told.")
    ended = [purchase, *dependants_of(viewer, purchase)]
    for each in ended:
        each.comment = comment
    names, character = _end(viewer, ended, State.REFUSED), purchase.character
    viewer.audit("skill.refused", character, f"Refused {names} for {character}: {comment}")
    news = sentence(f"{viewer.member} refused {names}", comment) + _given_back(ended)
    notify(viewer, character, "skill.refused", news)
    return purchase


@writing()
def withdraw_request(viewer: Viewer, purchase: Purchase) -> Purchase:
    """Take back a request, with those that rest on it, as its player or as staff."""
    purchase = _still_waiting(viewer, purchase)
    ended = [purchase, *dependants_of(viewer, purchase)]
    names, character = _end(viewer, ended, State.WITHDRAWN), purchase.character
    viewer.audit("skill.unrequested", character, f"Withdrew {character}'s request for {names}")
    news = f"{viewer.member} withdrew your request for {names}.{_given_back(ended)}"
    notify(viewer, character, "skill.unrequested", news)
    return purchase


@one_row()
def give_ranks(
    viewer: Viewer,
    character: Character,
    skill: Skill,
    rank: int,
    source: str = "",
    *,
    raise_pools: bool = True,
) -> Character:
    """Bring a character up to a rank for nothing, whatever its prerequisites. It lowers no rank.

    Turn off `raise_pools` where their totals include the skill already, as an old roster's do.
    """
    return give_all(viewer, {0: (character, {skill: rank})}, source, raise_pools=raise_pools)[0]


@writing()
def give_all(
    viewer: Viewer,
    rows: Mapping[K, tuple[Character, Mapping[Skill, int]]],
    source: str = "",
    *,
    raise_pools: bool = True,
    tell: bool = True,
) -> dict[K, Character]:
    """As `give_ranks`, with a rank for each of any number of skills."""
    viewer.require(Role.STAFF)
    check_line("source", source, _LONGEST_SOURCE)
    named = [character for character, _ in rows.values()]
    pks = {skill.pk for _, ranks in rows.values() for skill in ranks}
    current, skills = read_again(viewer, named), readable(viewer, Skill).in_bulk(pks)
    requests = Purchase.objects.filter(character__in=named, state=State.WAITING)
    waiting = set(requests.values_list("character", "skill"))
    holdings, gifts = Holdings(viewer, named, skills.values()), defaultdict(list)

    def give(character: Character, skill: Skill, rank: int) -> None:
        if not 1 <= rank <= len(skill.ranks):
            raise Invalid.field("rank", f"{skill} has {counted(len(skill.ranks), 'rank')}.")
        if rank <= (held := holdings.rank(character, skill)):
            return
        if (character.pk, skill.pk) in waiting:
            message = f"{character} has asked for {skill}. Approve or refuse that first."
            raise Conflict("request_waiting", message)
        for number in range(held + 1, rank + 1):
            gift = _new_purchase(viewer, character, skill, number)
            gift.is_gift = True
            holdings.hold(gift, source or DEFAULT_SOURCE, raise_pools=raise_pools)
        gifts[character].append(skill.at_rank(rank))

    def give_row(row: tuple[Character, Mapping[Skill, int]]) -> Character:
        character = current(row[0])
        for skill, rank in row[1].items():
            if skill.pk not in skills:
                raise NotFound(skill.kind)
            give(character, skills[skill.pk], rank)
        return character

    characters = by_row(rows, give_row)
    holdings.save()
    titles = {character: listed(each) for character, each in gifts.items()}
    viewer.audit_all(
        ("skill.given", to, f"Gave {what} to {to} for nothing") for to, what in titles.items()
    )
    news = {to: f"{viewer.member} gave you {what}." for to, what in titles.items()}
    notify_all(viewer, "skill.given", news if tell else {})
    return characters


@writing()
def refund(viewer: Viewer, purchase: Purchase, along_with: Collection[UUID] = ()) -> Purchase:
    """Take back a rank and what it gave, and return the price that was paid.

    `along_with` holds the ids of its `dependants_of`, which go too. Any other list is refused.
    """
    viewer.require(Role.STAFF)
    purchase = get_purchase(viewer, purchase.uuid)
    require_held(purchase)
    dependants, character = dependants_of(viewer, purchase), purchase.character
    if set(along_with) != {each.uuid for each in dependants}:
        names = listed(map(str, dependants)) or "nothing else"
        message = f"Nothing was refunded. Refunding {purchase} would now take {names} with it."
        raise Conflict("dependants_changed", message)
    ended = [purchase, *dependants]
    names = _end(viewer, ended, State.REFUNDED)
    viewer.audit("skill.refunded", character, f"Refunded {names} to {character}")
    news = f"{viewer.member} took back {names}.{_given_back(ended)}"
    notify(viewer, character, "skill.refunded", news)
    return purchase


@writing()
def lower_all(viewer: Viewer, rows: Mapping[K, tuple[Character, Mapping[Skill, int]]]) -> None:
    """Refund each character's ranks above those named, with whatever depends on them."""
    viewer.require(Role.STAFF)

    @writing()
    def lower(row: tuple[Character, Mapping[Skill, int]]) -> None:
        held = purchases_of(viewer, get_character(viewer, row[0].uuid)).filter(state=State.HELD)
        for skill, rank in row[1].items():
            if rank < 0:
                raise Invalid.field("rank", "A rank cannot be below 0.")
            if lowest := held.filter(skill=skill, rank__gt=rank).order_by("rank").first():
                refund(viewer, lowest, [each.uuid for each in dependants_of(viewer, lowest)])

    by_row(rows, lower)


def require_held(purchase: Purchase) -> None:
    if not purchase.is_held:
        raise Conflict("not_held", f"{purchase} is {purchase.state}, so it cannot be refunded.")


def _new_purchase(viewer: Viewer, character: Character, skill: Skill, rank: int) -> Purchase:
    title = skill.at_rank(rank)
    return Purchase(character=character, skill=skill, rank=rank, title=title, made_by=viewer.member)


def _still_waiting(viewer: Viewer, purchase: Purchase) -> Purchase:
    purchase = get_purchase(viewer, purchase.uuid)
    if not purchase.is_waiting:
        outcome = "approved" if purchase.is_held else purchase.state
        raise Conflict("not_waiting", f"{purchase} has already been {outcome}.")
    return purchase


def _hold(viewer: Viewer, purchase: Purchase) -> None:
    holdings = Holdings(viewer, [purchase.character], [purchase.skill])
    holdings.hold(purchase, BOUGHT_SOURCE)
    holdings.save()


def _uses_held(purchase: Purchase) -> int:
    """The uses a day that the stored ranks of its skill give its character."""
    held = purchase.character.purchases.filter(skill=purchase.skill, state=State.HELD)
    uses: int = held.aggregate(uses=Sum("uses", default=0))["uses"]
    return uses


def _end(viewer: Viewer, purchases: Sequence[Purchase], state: Purchase.State) -> str:
    """Undo these purchases of one character, and return their names."""
    names = listed(map(str, purchases))
    # Prices first, since a skill may raise the very pool that pays.
    undoing = [(each, each.payment) for each in purchases] + [(p, p.rise) for p in purchases]
    for purchase, entry in undoing:
        try:
            if entry:
                append_reversal(viewer, entry, f"{state.label} {purchase}")
        except Conflict as refusal:
            is_told = viewer.is_staff or not (entry and entry.pool and entry.pool.is_hidden)
            cause = refusal.message if is_told else "Ask staff."
            raise Conflict(refusal.code, f"{purchase} cannot be {state}. {cause}") from None
    for purchase in sorted(purchases, key=lambda each: -each.rank):
        was_held, purchase.state = purchase.is_held, state
        purchase.save()
        if was_held:
            _release(viewer, purchase)
    return names


def _release(viewer: Viewer, purchase: Purchase) -> None:
    """Take the character's highest rank of a skill off their sheet."""
    character, skill = purchase.character, purchase.skill
    grants = character.grants.filter(skill=skill)
    if purchase.made_grant:
        grants.delete()
    else:
        grants.update(rank=purchase.rank - 1)
    if purchase.stock:
        set_daily_uses(viewer, character, purchase.stock, skill.name, _uses_held(purchase))


def _given_back(purchases: Sequence[Purchase]) -> str:
    """A sentence for the player, after a space, if anything was paid."""
    totals: Counter[Pool] = Counter()
    for each in purchases:
        if each.pool:
            totals[each.pool] += each.price
    amounts = listed(price_in_words(amount, pool) for pool, amount in totals.items())
    return f" You have {amounts} back." if totals else ""
