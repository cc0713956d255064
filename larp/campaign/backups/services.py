"""What the site owner does. Doing any of it twice is harmless, so none takes an operation id."""

from django.conf import settings

from larp.base.models import Site
from larp.base.refusals import Forbidden, Invalid
from larp.base.transactions import writing
from larp.base.validation import save_valid
from larp.campaign.backups import automatic, folders
from larp.campaign.backups.snapshots import snapshot
from larp.campaign.backups.status import Status
from larp.campaign.campaigns.feed import EVERYONE, publish
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer


def keeps_backups(viewer: Viewer) -> bool:
    """Whether the viewer is the site owner by password or, in the demo, its organiser."""
    if not viewer.is_organiser:
        return False
    user = None if viewer.by_key else viewer.member.user
    return settings.DEMO or (user is not None and user.is_site_owner)


def require_keeper(viewer: Viewer) -> None:
    if not keeps_backups(viewer):
        raise Forbidden("A backup holds every campaign, so this is for the site owner alone.")


def choose_folder(viewer: Viewer, folder: str) -> Status:
    """Choose where backups go, and prove it with one."""
    require_keeper(viewer)
    folders.choose_folder(folder)
    return automatic.back_up()


def back_up_now(viewer: Viewer) -> Status:
    require_keeper(viewer)
    return automatic.back_up()


def download(viewer: Viewer) -> bytes:
    require_keeper(viewer)
    with snapshot() as copy:
        return copy.read_bytes()


def send_to_camp(viewer: Viewer, reason: str) -> None:
    """Refuse all writes from now on, so that a backup taken next misses nothing."""
    require_keeper(viewer)
    if not settings.HOSTED:
        raise Forbidden("Only a hosted site goes to camp. Take this computer along.", "not_hosted")
    if not reason:
        raise Invalid.field("reason", "Say where the game has gone. Everyone will read it.")
    _set_read_only(viewer, reason, "site.closed", f"Sent the site to camp: {reason}")


def reopen(viewer: Viewer) -> None:
    require_keeper(viewer)
    _set_read_only(viewer, "", "site.reopened", "Reopened the site without a restore")


@writing(even_if_read_only=True)
def _set_read_only(viewer: Viewer, reason: str, action: str, summary: str) -> None:
    site = Site.get()
    if site.read_only_reason != reason:
        site.read_only_reason = reason
        save_valid(site)
        viewer.audit(action, None, summary)
        for campaign in Campaign.objects.exclude(pk=viewer.campaign.pk):
            publish(campaign.pk, EVERYONE)
