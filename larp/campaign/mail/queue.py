"""Queueing, inside the transaction that causes it. A site that sends nothing queues nothing."""

from collections.abc import Iterable
from enum import StrEnum

from larp.campaign.campaigns.models import Campaign, Member


class Reason(StrEnum):
    APPROVED = "approved"
    GIVEN_A_PLACE = "given_a_place"
    ANSWERS_RELEASED = "answers_released"


def queue_emails(members: Iterable[Member], reason: Reason, subject: str = "") -> None:
    """Tell them that there is something to read. `subject` is a public name, such as an event's."""


def queue_news(campaign: Campaign, text: str) -> None:
    """Post a sentence that anyone may read."""
