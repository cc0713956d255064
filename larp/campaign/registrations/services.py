from collections.abc import Mapping
from typing import Any

from larp.base.transactions import writing
from larp.base.validation import assign, save_valid
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import get_registration


@writing()
def update_registration(
    viewer: Viewer, registration: Registration, changes: Mapping[str, Any]
) -> Registration:
    """Set what is `owed`."""
    viewer.require(Role.STAFF)
    registration = get_registration(viewer, registration.uuid)
    assign(registration, changes, ["owed"])
    registration.is_owed_set = True
    save_valid(registration)
    viewer.audit("registration.changed", registration.event, f"Changed {registration}")
    return registration
