"""Players and their characters, living and gone, with all that is on their sheets."""

from collections.abc import Sequence
from itertools import cycle

from larp.base.validation import name_key
from larp.campaign.campaigns.models import AccessKey, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.models import Character, Death
from larp.campaign.fields.models import Revision, Value
from larp.campaign.learning.models import Grant
from larp.campaign.ledger.models import Entry
from larp.campaign.people import keys
from larp.campaign.skills.models import Purchase
from larp.site.bench.five_years.past import Past, copy
from larp.site.bench.rule_book import fill_fields, teach
from larp.site.bench.seeding import enrol, write_history

_ITEMS_EACH = 3


def add_people(past: Past) -> None:
    organiser, campaign = past.organiser, past.campaign
    past.veteran = campaign.characters.earliest("id")
    past.cast = enrol(campaign, past.size.characters)
    campaign.characters.filter(pk__gte=past.cast[0].pk).update(caster=Character.Caster.BOTH)
    gone = _add_the_departed(past)
    # The veteran's bones are raised with everyone else's, so that their history fits.
    write_history(organiser, [past.veteran, *past.cast], past.size.entries)
    fill_fields(organiser, [past.veteran, *past.cast], past.rng)
    teach(organiser, [past.veteran, *past.cast, *gone], past.rng)
    _buy_skills(past)
    _give_items(past)
    _revise_fields(past)
    players = [each.player for each in past.cast if each.player]
    for number, player in enumerate(players):
        player.email = f"player{number}@example.org"
        keys.create_key(player, AccessKey.Kind.LINK, Role.PLAYER)
    Member.objects.bulk_update(players, ["email"])


def _add_the_departed(past: Past) -> Sequence[Character]:
    """Half the players had a character before this one."""
    heirs = past.cast[::2]
    gone = Character.objects.bulk_create(
        Character(
            campaign=past.campaign,
            name=f"Old {heir.name}",
            name_key=name_key(f"Old {heir.name}"),
            player=heir.player,
            status=status,
        )
        for heir, status in zip(heirs, cycle(Death.Status.values))
    )
    Death.objects.bulk_create(
        Death(character=each, status=each.status, recorded_by=past.organiser.member, successor=heir)
        for each, heir in zip(gone, heirs, strict=True)
    )
    return gone


def _buy_skills(past: Past) -> None:
    """Each holds the first rank of every secret skill that they were taught."""
    bought = set(Purchase.objects.values_list("character", "skill"))
    taught = Grant.objects.exclude(skill=None).values_list("character", "skill", "skill__name")
    copy(
        Purchase(rank=1, state=Purchase.State.HELD, is_gift=True, made_by=past.organiser.member),
        (
            {"character_id": character, "skill_id": skill, "title": name}
            for character, skill, name in taught
            if (character, skill) not in bought
        ),
    )


def _give_items(past: Past) -> None:
    gift = Entry.objects.filter(stock__kind="item", amount__gt=0).earliest("id")
    assert gift.stock is not None
    holders = [each.pk for each in past.cast] * _ITEMS_EACH
    stocks = copy(
        gift.stock, ({"holder_id": pk, "name": f"Relic {n}"} for n, pk in enumerate(holders))
    )
    copy(
        gift,
        (
            {"character_id": pk, "stock_id": stock}
            for pk, stock in zip(holders, stocks, strict=True)
        ),
    )


def _revise_fields(past: Past) -> None:
    values = Value.objects.filter(registration=None, choice=None)
    copy(
        Revision.objects.filter(registration=None).earliest("id"),
        values.values("field_id", "character_id", "player_id"),
    )
