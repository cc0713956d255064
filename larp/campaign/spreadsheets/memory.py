"""What a campaign remembers from one import of a roster to the next."""

from collections.abc import Mapping

from larp.base.validation import name_key
from larp.campaign.campaigns.models import Campaign
from larp.campaign.spreadsheets.models import RememberedMatch

_LONGEST_KEY = 400


def memory_key(text: str) -> str:
    return name_key(text.replace("\0", ""))[:_LONGEST_KEY]


def recall(campaign: Campaign, kind: RememberedMatch.Kind) -> dict[str, str]:
    """The answers, by `memory_key`."""
    matches = RememberedMatch.objects.filter(campaign=campaign, kind=kind)
    return dict(matches.values_list("key", "answer"))


def remember(campaign: Campaign, kind: RememberedMatch.Kind, answers: Mapping[str, str]) -> None:
    """Store answers, inside `writing()`, in place of any earlier ones."""
    keyed = {memory_key(text): answer for text, answer in answers.items()}
    RememberedMatch.objects.bulk_create(
        [RememberedMatch(campaign=campaign, kind=kind, key=k, answer=a) for k, a in keyed.items()],
        update_conflicts=True,
        unique_fields=["campaign", "kind", "key"],
        update_fields=["answer"],
    )
