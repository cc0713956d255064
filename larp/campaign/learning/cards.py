"""A card as one viewer reads it. A skill's may name things that are secret from them."""

from collections.abc import Callable, Mapping
from typing import Any

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.learning.models import Ability, Version
from larp.campaign.learning.queries import versions_of

CardReader = Callable[[Mapping[str, Any]], dict[str, Any]]


def whole_cards(viewer: Viewer) -> CardReader:
    """The reader for a kind whose cards name no secret."""
    return dict


def versions_as_read(viewer: Viewer, ability: Ability, read: CardReader) -> list[Version]:
    """Its versions, newest first, with their cards as the viewer reads them. Do not save them."""
    versions = versions_of(viewer, ability)
    for version in versions:
        version.before, version.card = version.before and read(version.before), read(version.card)
    return versions
