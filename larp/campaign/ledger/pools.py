"""Which pools a campaign has."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet, Sum
from django.utils.text import slugify

from larp.base.edits import require_unchanged
from larp.base.refusals import Conflict, Invalid, NotFound
from larp.base.transactions import writing
from larp.base.validation import assign, name_key, save_valid
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.ledger.balances import has_pool, totals_by_player
from larp.campaign.ledger.batch import Batch
from larp.campaign.ledger.models import (
    BONES,
    FATIGUE,
    FULL_MANA,
    MANA,
    STANDARD_POOLS,
    STARTING_AMOUNT,
    Entry,
    Pool,
)
from larp.campaign.ledger.services import adjust

ADDABLE_KINDS = (Pool.Kind.LASTING, Pool.Kind.DRAINING)
LONGEST_NAME = 30
MOST_ADDED_POOLS = 40
# What staff choose for a pool that they add, and may change later.
SETTINGS = ("name", "starting_amount", "belongs_to", "players_may_spend", "is_payable", "is_hidden")


def visible_pools(viewer: Viewer) -> QuerySet[Pool]:
    """The campaign's pools, less the hidden ones unless the viewer is staff."""
    pools = viewer.campaign.pools.select_related("limit")
    return pools if viewer.is_staff else pools.filter(is_hidden=False)


def get_pool(viewer: Viewer, key: str) -> Pool:
    pool = visible_pools(viewer).filter(key=key).first()
    if pool is None:
        raise NotFound("pool")
    return pool


def create_standard_pools(campaign: Campaign) -> None:
    bones = campaign.pools.create(key=BONES, name="Bones", kind=Pool.Kind.LIMIT)
    campaign.pools.create(key=FATIGUE, name="Fatigue", kind=Pool.Kind.BUILDING, limit=bones)
    full = campaign.pools.create(key=FULL_MANA, name="Full mana", kind=Pool.Kind.LIMIT)
    campaign.pools.create(key=MANA, name="Mana", kind=Pool.Kind.DRAINING, limit=full)


def rename_standard_pools(campaign: Campaign) -> None:
    terms = (
        (BONES, "bones_term", campaign.bones_term),
        (FATIGUE, "fatigue_term", campaign.fatigue_term),
        (MANA, "mana_term", campaign.mana_term),
        (FULL_MANA, "mana_term", campaign.full_mana_term),
    )
    for key, _, name in terms:
        campaign.pools.filter(key=key).update(name=name)
    names = Counter(name_key(pool.name) for pool in campaign.pools.all())
    if clashes := {field: name for _, field, name in terms if names[name_key(name)] > 1}:
        raise Invalid({f: [f"Two pools would be called {name}."] for f, name in clashes.items()})


@writing()
def add_pool(
    viewer: Viewer, name: str, kind: str, starting_amount: int = 0, **settings: Any
) -> Pool:
    """Add a pool, with any of the other `SETTINGS`. Everyone starts with `starting_amount`."""
    viewer.require(Role.STAFF)
    if kind not in ADDABLE_KINDS:
        raise Invalid.field("kind", f"Choose one of {', '.join(ADDABLE_KINDS)}.")
    added = viewer.campaign.pools.filter(kind__in=ADDABLE_KINDS).exclude(key__in=STANDARD_POOLS)
    if added.count() >= MOST_ADDED_POOLS:
        raise Conflict("too_many_pools", f"A campaign can add at most {MOST_ADDED_POOLS} pools.")
    pool = Pool(campaign=viewer.campaign, kind=kind)
    if kind == Pool.Kind.DRAINING:
        pool.limit = Pool(campaign=viewer.campaign, kind=Pool.Kind.LIMIT)
    _save(pool, {"name": name, "starting_amount": starting_amount, **settings})
    if pool.held_in.starting_amount:
        everyone = list(viewer.campaign.characters.all())
        batch = Batch(viewer, everyone)
        _give_starting_amount(batch, everyone, pool.held_in)
        batch.save()
    viewer.audit("pool.added", None, f"Added the pool {pool}")
    return pool


@writing()
def update_pool(viewer: Viewer, pool: Pool, changes: Mapping[str, Any]) -> Pool:
    """Change any of the `SETTINGS`. A new starting amount is only for those who come later."""
    viewer.require(Role.STAFF)
    pool = get_pool(viewer, pool.key)
    require_changeable(pool)
    require_unchanged(changes, settings_of(pool))
    if pool.spells.exists():
        # Every spell's card names its pool, and its caster spends from it.
        for name, barred in (("is_hidden", True), ("players_may_spend", False)):
            if changes.get(name) == barred:
                raise Invalid.field(name, f"Spells are paid in {pool}. Change those spells first.")
    changes_owner = pool.is_lasting and changes.get("belongs_to") not in (None, pool.belongs_to)
    moving = _totals_to_move(viewer, pool) if changes_owner else {}
    reason = f"{pool} now belongs to {'characters' if pool.belongs_to_player else 'players'}"
    for character, total in moving.items():
        adjust(viewer, character, pool.key, -total, reason)
    _save(pool, dict(changes))
    for character, total in moving.items():
        adjust(viewer, character, pool.key, total, reason)
    viewer.audit("pool.changed", None, f"Changed {', '.join(changes) or 'nothing'} of {pool}")
    return pool


def require_changeable(pool: Pool) -> None:
    if pool.is_standard:
        raise Conflict("standard_pool", f"{pool} is built in. An organiser renames it in Settings.")
    if pool.kind == Pool.Kind.LIMIT:
        raise Conflict("limit_pool", f"{pool} follows {pool.bounded}. Change that instead.")


def settings_of(pool: Pool) -> dict[str, Any]:
    stored = {name: getattr(pool, name) for name in SETTINGS}
    return stored | {"starting_amount": pool.held_in.starting_amount}


def give_starting_amounts(batch: Batch, newcomers: Mapping[Character, Collection[str]]) -> None:
    """For new characters. Beside each are the keys of the pools whose totals are given instead."""
    for pool in batch.viewer.campaign.pools.exclude(starting_amount=0):
        given = [each for each, keys in newcomers.items() if pool.key in keys]
        _give_starting_amount(batch, newcomers, pool, given)


def give_player_starting_amounts(batch: Batch, characters: Collection[Character]) -> None:
    """For characters who have changed hands, and may be their new players' first."""
    pools = batch.viewer.campaign.pools.filter(belongs_to=Pool.Owner.PLAYER)
    for pool in pools.exclude(starting_amount=0) if characters else ():
        _give_starting_amount(batch, characters, pool)


def _give_starting_amount(
    batch: Batch, characters: Iterable[Character], pool: Pool, but: Iterable[Character] = ()
) -> None:
    """A player's pool starts once, however many characters they come to have."""
    owner = attrgetter("player_id" if pool.belongs_to_player else "pk")
    started = {*map(owner, but), *(totals_by_player(pool) if pool.belongs_to_player else ())}
    for character in characters:
        if has_pool(character, pool) and owner(character) not in started:
            batch.adjust(character, pool.key, pool.starting_amount, STARTING_AMOUNT)
            started.add(owner(character))


def _totals_to_move(viewer: Viewer, pool: Pool) -> dict[Character, int]:
    """Characters' totals add up to their player's. A player's goes to their newest active one."""
    played = viewer.campaign.characters.exclude(player=None).order_by("id")
    if pool.belongs_to_player:
        totals = totals_by_player(pool)
        heirs = {each.player_id: each for each in sorted(played, key=attrgetter("is_active"))}
        return {heirs[pk]: total for pk, total in totals.items() if total and pk in heirs}
    entries = Entry.objects.filter(character__in=played, pool=pool, player=None).order_by()
    totals = dict(entries.values_list("character").annotate(Sum("amount")))
    return {each: totals[each.pk] for each in played if totals.get(each.pk)}


def _save(pool: Pool, settings: dict[str, Any]) -> None:
    pool.held_in.starting_amount = settings.pop("starting_amount", pool.held_in.starting_amount)
    assign(pool, settings, SETTINGS)
    if len(pool.name) > LONGEST_NAME:
        raise Invalid.field("name", f"Keep the name to {LONGEST_NAME} characters.")
    if pool.limit:
        if pool.belongs_to_player:
            raise Invalid.field("belongs_to", "A pool that refills belongs to a character.")
        if pool.is_payable:
            raise Invalid.field("is_payable", "A pool that refills cannot be paid to others.")
        pool.limit.name, pool.limit.is_hidden = f"Full {pool.name}", pool.is_hidden
        _save_named(pool.limit)
        pool.limit_id = pool.limit.pk
    _save_named(pool)


def _save_named(pool: Pool) -> None:
    """Save a pool under a name of its own. Its key never changes, since phones keep it."""
    others = list(pool.campaign.pools.exclude(pk=pool.pk))
    if any(name_key(each.name) == name_key(pool.name) for each in others):
        raise Invalid.field("name", f"There is already a pool called {pool.name}.")
    pool.key = pool.key or slugify(pool.name)[:40]
    while not pool.key or any(each.key == pool.key for each in others):
        pool.key = f"{pool.key or 'pool'}-{len(others) + 1}"
    save_valid(pool)
