"""The demo's further pools, a payment and a stack of items."""

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.ledger import stocks
from larp.campaign.ledger.models import Pool
from larp.campaign.ledger.payments import pay
from larp.campaign.ledger.pools import add_pool, get_pool, update_pool
from larp.campaign.ledger.services import adjust

CHARACTER_POINTS = "character-points"


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff, player = crew[Role.STAFF], crew[Role.PLAYER]
    cast = {each.name: each for each in staff.campaign.characters.all()}
    ysolde, tamsin, brannoch = cast["Ysolde Varrow"], cast["Tamsin Vey"], cast["Brannoch"]

    add_pool(staff, "Character points", Pool.Kind.LASTING, 10, players_may_spend=False)
    tokens = add_pool(staff, "Volunteer tokens", Pool.Kind.LASTING, belongs_to=Pool.Owner.PLAYER)
    adjust(staff, ysolde, tokens.key, 3, "Washed up after the feast")
    adjust(staff, brannoch, tokens.key, 5, "Put up the tavern tent")
    taint = add_pool(staff, "Barrow taint", Pool.Kind.LASTING, is_hidden=True)
    adjust(staff, ysolde, taint.key, 2, "Kept a bone from the barrow")

    silver = update_pool(staff, get_pool(staff, "silver"), {"is_payable": True})
    pay(player, ysolde, brannoch, silver.key, 2, "For standing watch")

    draughts = stocks.give_item(staff, ysolde, "Healing draught", "Closes one wound.", quantity=3)
    # Or it would push the spend button off the demo's first screen.
    ysolde.notices.filter(text__contains=draughts.name).update(is_read=True)
    stocks.hand_over(player, draughts, tamsin, 1)
