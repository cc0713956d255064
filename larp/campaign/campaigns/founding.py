"""Starting a site, and its campaigns."""

from django.utils.crypto import constant_time_compare

from larp.base.models import Site
from larp.base.refusals import Forbidden
from larp.base.transactions import writing
from larp.campaign.accounts.models import User
from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.accounts.services import create_account
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.services import create_campaign
from larp.campaign.formulas.services import create_starter_formulas
from larp.campaign.ledger.pools import create_standard_pools
from larp.campaign.people.keys import derive_secret


def setup_secret() -> str | None:
    """The secret of the first-start link, which dies when the first account is made.

    Restoring a backup from before then gives a new link, and not the used one.
    """
    return None if User.objects.exists() else derive_secret(f"setup {Site.get().generation}")


def require_setup_secret(secret: str) -> None:
    expected = setup_secret()
    if expected is None:
        raise Forbidden("This site is already set up. Sign in instead.", "already_set_up")
    if not constant_time_compare(secret, expected):
        raise Forbidden(
            "This is not the setup link. Open the whole link that was printed in the terminal.",
            "bad_link",
        )


def require_site_owner(user: User) -> None:
    if not user.is_site_owner:
        raise Forbidden("Only the site owner may start a campaign.")


@writing()
def set_up_site(
    secret: str,
    username: str,
    password: NewPassword,
    name: str,
    organiser_name: str,
    time_zone: str,
) -> User:
    """Make the site owner and their first campaign."""
    require_setup_secret(secret)
    owner = create_account(username, password, is_site_owner=True)
    found_campaign(owner, name, organiser_name, time_zone)
    return owner


@writing()
def found_campaign(owner: User, name: str, organiser_name: str, time_zone: str) -> Member:
    """Create a campaign with the standard pools and starter formulas. Returns its organiser."""
    require_site_owner(owner)
    organiser = create_campaign(owner, name, organiser_name, time_zone)
    create_standard_pools(organiser.campaign)
    create_starter_formulas(organiser.campaign)
    return organiser
