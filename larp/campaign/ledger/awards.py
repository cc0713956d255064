"""Awards to many at once: to the characters whom staff tick, or to all who came to an event."""

from collections.abc import Collection, Mapping, Sequence

from larp.base.bulk import check_all
from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.base.words import counted
from larp.campaign.campaigns.models import Campaign, Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.services import read_again
from larp.campaign.ledger.batch import Batch
from larp.campaign.ledger.models import Entry, EventAward, Pool
from larp.campaign.ledger.pools import visible_pools


@writing()
def award(
    viewer: Viewer, characters: Sequence[Character], pool: str, amount: int, reason: str
) -> Campaign:
    """Make the same adjustment for each character, or for none, naming all who cannot take it.

    A player's pool is adjusted once, however many of their characters are named.
    """
    viewer.require(Role.STAFF)
    if not characters:
        raise Invalid.field("characters", "Tick at least one character.")
    is_shared = visible_pools(viewer).filter(key=pool, belongs_to=Pool.Owner.PLAYER).exists()
    owners = {(is_shared and each.player_id) or each: each for each in characters}
    entries = _adjust_all(viewer, owners.values(), pool, amount, reason)
    whom = counted(len(entries), "player" if is_shared else "character")
    summary = f"Awarded {entries[0]} to {whom}: {reason}"
    viewer.audit("ledger.awarded", entries[0], summary)
    return viewer.campaign


def awardable_pools(viewer: Viewer) -> list[Pool]:
    """The pools in which attending an event can earn something."""
    viewer.require(Role.STAFF)
    return list(visible_pools(viewer).filter(kind=Pool.Kind.LASTING))


def awarded_for(event: Event) -> dict[str, int]:
    """What closing the event last gave each attendee, by pool key."""
    return dict(event.awards.order_by("id").values_list("pool__key", "entry__amount"))


@writing()
def award_attendees(viewer: Viewer, event: Event, amounts: Mapping[str, int]) -> None:
    """Give these amounts, by pool key, to all who came and have had none of that pool for it."""
    pools = {pool.key: pool for pool in awardable_pools(viewer)}
    for key, amount in amounts.items():
        if key not in pools:
            known = ", ".join(pools) or "none"
            raise Invalid.field("awards", f"Only a lasting pool is awarded. There are: {known}.")
        if amount < 0:
            raise Invalid.field("awards", "An award cannot be below 0.")
        if amount:
            _award_attendees(viewer, event, pools[key], amount)


def _award_attendees(viewer: Viewer, event: Event, pool: Pool, amount: int) -> None:
    due = _still_to_award(event, pool)
    entries = _adjust_all(viewer, due.values(), pool.key, amount, f"For coming to {event}")
    given = EventAward.objects.bulk_create(
        EventAward(event=event, member_id=member, pool=pool, entry=entry)
        for member, entry in zip(due, entries, strict=True)
    )
    if given:
        summary = f"Awarded {amount} {pool} to {counted(len(given), 'attendee')} of {event}"
        viewer.audit("ledger.awarded", event, summary)


def _adjust_all(
    viewer: Viewer, characters: Collection[Character], pool: str, amount: int, reason: str
) -> list[Entry]:
    current = list(map(read_again(viewer, characters), characters))
    batch = Batch(viewer, current)
    entries = check_all(current, lambda each: batch.adjust(each, pool, amount, reason))
    batch.save()
    return entries


def _still_to_award(event: Event, pool: Pool) -> dict[int, Character]:
    """By member pk, the character whose sheet takes it. It goes by person, so a swap earns once."""
    came = event.attendances.exclude(member__in=event.awards.filter(pool=pool).values("member"))
    played = {a.member_id: a.character for a in came.select_related("character") if a.character}
    if not pool.belongs_to_player:
        return played
    # One who crewed, or played an NPC, still has their own pool.
    own = Character.objects.filter(player__in=came.values("member")).order_by("id")
    due = {each.player_id: each for each in own if each.player_id}
    return due | {member: each for member, each in played.items() if each.player_id == member}
