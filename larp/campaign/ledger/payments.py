"""Payments between characters. Each is a pair of entries, which are made and undone together."""

from django.db.models import Exists, OuterRef, QuerySet

from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import check_line
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character, require_own_or_staff
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.queries import readable_entries
from larp.campaign.ledger.services import (
    append,
    find_balance,
    public_name,
    require_active,
    require_receiver,
)
from larp.campaign.notices.services import notify

# It follows a character's name in an entry's reason.
LONGEST_REASON = 100


def visible_payments(viewer: Viewer) -> QuerySet[Entry]:
    """The payer's entry of each payment that is in a history which the viewer may open."""
    # Only a receiver's entry has a source, so its index finds the payments among all the entries.
    received = Entry.objects.filter(source__gt=0, kind=Entry.Kind.PAYMENT)
    readable = Exists(readable_entries(viewer).filter(pk__in=[OuterRef("pk"), OuterRef("source")]))
    paid = received.filter(readable).values("source")
    related = ("character", "pool", "actor", "reversal", "receipt__character")
    return Entry.objects.filter(pk__in=paid).select_related(*related)


@writing()
def pay(
    viewer: Viewer, payer: Character, to: Character, pool: str, amount: int, reason: str = ""
) -> Entry:
    """Move an amount to another character, as the payer's player or as staff.

    Returns the payer's entry. Reversing either entry undoes both.
    """
    payer, today = get_character(viewer, payer.uuid), current_day(viewer.campaign)
    require_own_or_staff(viewer, payer)
    require_active(payer)
    to = require_receiver(viewer, payer, to)
    subject = find_balance(viewer, balances_of(payer, today), pool).pool
    if not subject.can_be_paid:
        raise Conflict("not_payable", f"{subject} cannot be paid to another character.")
    if subject.belongs_to_player and payer.player_id and payer.player_id == to.player_id:
        raise Invalid.field("to", f"{payer} and {to} already share their player's {subject}.")
    if amount < 1:
        raise Invalid.field("amount", "Pay at least 1.")
    check_line("reason", reason, LONGEST_REASON)
    kind, why = Entry.Kind.PAYMENT, f": {reason}" if reason else ""
    paid = append(viewer, payer, subject, today, kind, -amount, f"to {public_name(to)}{why}")
    append(viewer, to, subject, today, kind, amount, f"from {public_name(payer)}{why}", source=paid)
    what = f"{amount} {subject}"
    notify(viewer, payer, "payment.made", f"{viewer.member} paid your {what} to {public_name(to)}.")
    notify(viewer, to, "payment.received", f"You received {what} from {public_name(payer)}.")
    return paid
