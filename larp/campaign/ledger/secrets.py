"""Which entries and stocks would name something that is learned in secret.

They are shown only to the character's player and to staff, so not to a referee at a duel.
"""

from django.db.models import Exists, OuterRef, Q

from larp.campaign.ledger.models import Entry, Stock
from larp.campaign.rituals.models import Casting
from larp.campaign.spells.models import Spell

_SECRET_CASTINGS = Casting.objects.filter(ritual__is_secret=True)
_SECRET_SPELLS = Spell.objects.filter(is_secret=True, pool=OuterRef("pool"))

# Any skill may be secret.
SECRET_STOCK = Q(kind=Stock.SKILL) | Exists(_SECRET_CASTINGS.filter(entries__stock=OuterRef("pk")))
SECRET_ENTRY = (
    Q(stock__kind=Stock.SKILL)
    | Q(kind=Entry.Kind.PURCHASE)
    | Q(reverses__kind=Entry.Kind.PURCHASE)
    | Exists(_SECRET_CASTINGS.filter(entries__stock=OuterRef("stock")))
    | Exists(_SECRET_CASTINGS.filter(entries=OuterRef("pk")))
    | Exists(_SECRET_CASTINGS.filter(entries=OuterRef("reverses")))
    # A spell is spent under its name.
    | Exists(_SECRET_SPELLS.filter(name=OuterRef("reason")))
)
