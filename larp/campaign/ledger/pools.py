"""Which pools a campaign has."""

from collections import Counter

from django.db.models import QuerySet
from django.utils.text import slugify

from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.base.validation import name_key, save_valid
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.ledger.models import BONES, FATIGUE, FULL_MANA, MANA, Pool
from larp.campaign.ledger.services import adjust

ADDABLE_KINDS = (Pool.Kind.LASTING, Pool.Kind.DRAINING)
LONGEST_NAME = 30


def visible_pools(viewer: Viewer) -> QuerySet[Pool]:
    """The campaign's pools, less the hidden ones unless the viewer is staff."""
    pools = viewer.campaign.pools.select_related("limit")
    return pools if viewer.is_staff else pools.filter(is_hidden=False)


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
def add_pool(viewer: Viewer, name: str, kind: str, starting_amount: int = 0) -> Pool:
    """Add a pool. Every character, now and later, starts with `starting_amount` in it."""
    viewer.require(Role.STAFF)
    if kind not in ADDABLE_KINDS:
        raise Invalid.field("kind", f"Choose one of {', '.join(ADDABLE_KINDS)}.")
    if len(name) > LONGEST_NAME:
        raise Invalid.field("name", f"Keep the name to {LONGEST_NAME} characters.")
    if kind == Pool.Kind.LASTING:
        pool = held_in = _create(viewer, name, kind, starting_amount=starting_amount)
    else:
        held_in = _create(viewer, f"Full {name}", Pool.Kind.LIMIT, starting_amount=starting_amount)
        pool = _create(viewer, name, kind, limit=held_in)
    for character in viewer.campaign.characters.all():
        _give_starting_amount(viewer, character, held_in)
    viewer.audit("pool.added", None, f"Added the pool {pool}")
    return pool


def give_starting_amounts(viewer: Viewer, character: Character) -> None:
    for pool in viewer.campaign.pools.all():
        _give_starting_amount(viewer, character, pool)


def _give_starting_amount(viewer: Viewer, character: Character, pool: Pool) -> None:
    if pool.starting_amount:
        adjust(viewer, character, pool.key, pool.starting_amount, "Starting amount")


def _create(
    viewer: Viewer, name: str, kind: str, starting_amount: int = 0, limit: Pool | None = None
) -> Pool:
    existing = list(visible_pools(viewer))
    if any(name_key(pool.name) == name_key(name) for pool in existing):
        raise Invalid.field("name", f"There is already a pool called {name}.")
    key = slugify(name)[:40]
    while not key or any(pool.key == key for pool in existing):
        key = f"{key or 'pool'}-{len(existing) + 1}"
    pool = Pool(
        campaign=viewer.campaign,
        key=key,
        name=name,
        kind=kind,
        limit=limit,
        starting_amount=starting_amount,
    )
    save_valid(pool)
    return pool
