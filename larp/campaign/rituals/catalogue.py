"""The rituals that a campaign has."""

from collections.abc import Mapping
from typing import Any

from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.base.validation import assign, name_key, save_valid
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.rituals.models import Ritual
from larp.campaign.rituals.queries import get_ritual, visible_rituals

DETAILS = ("name", "description", "bones_needed", "fatigue_cost", "activations", "is_cooperative")


@writing()
def create_ritual(viewer: Viewer, details: Mapping[str, Any]) -> Ritual:
    return _save(viewer, Ritual(campaign=viewer.campaign), details, "Wrote")


@writing()
def update_ritual(viewer: Viewer, ritual: Ritual, changes: Mapping[str, Any]) -> Ritual:
    """Change a ritual. Castings that are already recorded keep what they cost."""
    return _save(viewer, get_ritual(viewer, ritual.uuid), changes, "Changed")


def _save(viewer: Viewer, ritual: Ritual, details: Mapping[str, Any], verb: str) -> Ritual:
    viewer.require(Role.STAFF)
    assign(ritual, details, DETAILS)
    others = visible_rituals(viewer).exclude(pk=ritual.pk).values_list("name", flat=True)
    if name_key(ritual.name) in map(name_key, others):
        raise Invalid.field("name", f"There is already a ritual called {ritual}.")
    save_valid(ritual)
    viewer.audit("ritual.saved", ritual, f"{verb} the ritual {ritual}")
    return ritual
