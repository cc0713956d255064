from dataclasses import dataclass

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError

from larp.campaign.backups.databases import current
from larp.campaign.backups.ledger_check import ledger_differences
from larp.campaign.campaigns.models import Campaign
from larp.campaign.games import games
from larp.campaign.ledger.models import Entry


@dataclass(frozen=True)
class Verdict:
    entries: int
    # How many matches were played again, by a plural noun.
    replayed: dict[str, int]
    differences: list[str]


def verify() -> Verdict:
    """Check the current database, which nothing may be writing to."""
    differences = []
    try:
        current().check_constraints()
        for campaign in Campaign.objects.order_by("name"):
            for check in (ledger_differences, *(game.differences for game in games())):
                differences += [f"{campaign}: {each}" for each in check(campaign)]
    except (IntegrityError, ObjectDoesNotExist) as error:
        differences.append(f"A row is missing. {error}")
    replayed = {noun: n for game in games() for noun, n in game.count_replayed().items()}
    return Verdict(Entry.objects.count(), replayed, differences)
