from collections.abc import Sequence

from larp.base.bulk import for_all
from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.ledger.services import adjust


@writing()
def award(
    viewer: Viewer, characters: Sequence[Character], pool: str, amount: int, reason: str
) -> Campaign:
    """Make the same adjustment for each character, or for none, naming all who cannot take it."""
    viewer.require(Role.STAFF)
    if not characters:
        raise Invalid.field("characters", "Tick at least one character.")
    entries = for_all(
        dict.fromkeys(characters), lambda each: adjust(viewer, each, pool, amount, reason)
    )
    summary = f"Awarded {entries[0]} to {len(entries)} characters: {reason}"
    viewer.audit("ledger.awarded", entries[0], summary)
    return viewer.campaign
