"""The join link, and the secrets of both it and an applicant's own link.

As with sign-in links, only a hash is stored, and a secret travels in an address's fragment.
"""

from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import Forbidden
from larp.base.transactions import writing
from larp.campaign.accounts.models import Revocation
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.joining.models import Application, JoinLink
from larp.campaign.people.keys import derive_secret, hash_secret


class BadLink(Forbidden):
    def __init__(self) -> None:
        super().__init__(
            "This link is cut short, has been closed or has expired. "
            "Ask the organisers for a new one.",
            "bad_link",
        )


def join_url(site: str, secret: str) -> str:
    return f"{site}/join/#{secret}"


def give_secret(row: JoinLink | Application) -> None:
    row.secret_hash = hash_secret(_derived(row))


def secret_of(row: JoinLink | Application) -> str | None:
    """Its secret, or None if it was made under another secret key. It then still works."""
    secret = _derived(row)
    return secret if hash_secret(secret) == row.secret_hash else None


def open_links() -> QuerySet[JoinLink]:
    # A restore keeps every Revocation, so it reopens no link.
    return JoinLink.objects.exclude(uuid__in=Revocation.objects.values("id"))


def find_link(secret: str) -> JoinLink | None:
    return open_links().select_related("campaign").filter(secret_hash=hash_secret(secret)).first()


def find_application(secret: str) -> Application | None:
    applications = Application.objects.kept().select_related("campaign", "member")
    return applications.filter(secret_hash=hash_secret(secret)).first()


def current_link(campaign: Campaign) -> JoinLink | None:
    """It checks no rights."""
    return next(iter(_open_links_of(campaign.pk)), None)


@prepared
def _open_links_of(campaign_id: int) -> QuerySet[JoinLink]:
    return open_links().filter(campaign=campaign_id)


@writing()
def open_link(viewer: Viewer) -> JoinLink:
    """Open a new link, in place of any that is open."""
    viewer.require(Role.ORGANISER)
    deed = "Replaced" if revoke(open_links().filter(campaign=viewer.campaign)) else "Opened"
    link = JoinLink(campaign=viewer.campaign)
    give_secret(link)
    link.save()
    viewer.audit("join_link.opened", link, f"{deed} the join link")
    return link


@writing()
def close_link(viewer: Viewer) -> Campaign:
    """Let nobody start an application. Those that were started carry on."""
    viewer.require(Role.ORGANISER)
    if revoke(open_links().filter(campaign=viewer.campaign)):
        viewer.audit("join_link.closed", None, "Closed the join link")
    return viewer.campaign


def revoke(links: QuerySet[JoinLink]) -> bool:
    """Close these open links, and say whether there were any. It checks no rights."""
    return bool(Revocation.objects.bulk_create(Revocation(id=link.uuid) for link in links))


def _derived(row: JoinLink | Application) -> str:
    return derive_secret(f"joining {row.uuid}")
