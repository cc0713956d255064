"""The addresses that we print. They are promises: a slip may be kept for years."""

from uuid import UUID

from django.conf import settings
from django.http import HttpRequest

from larp.campaign.campaigns.models import Campaign

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")


def site_url(request: HttpRequest) -> str:
    """Where a phone finds the site, even if this request came from the laptop itself."""
    return settings.LAN_URL or f"{request.scheme}://{request.get_host()}"


def printed_site_url(request: HttpRequest, campaign: Campaign) -> str:
    """Where phones will find the site at camp, which may not be where it is printed."""
    return campaign.camp_address or site_url(request)


def reaches_phones(site: str) -> bool:
    return not site.partition("://")[2].startswith(LOOPBACK_HOSTS)


def sign_in_url(site: str, secret: str) -> str:
    return f"{site}/in/#{secret}"


def badge_url(site: str, character_id: UUID) -> str:
    """The address on a badge. It opens nothing, since anyone can photograph it."""
    return f"{site}/b/{character_id}/"


def display_url(site: str, secret: str) -> str:
    return f"{site}/display/#{secret}"


def setup_url(site: str, secret: str) -> str:
    return f"{site}/setup/#{secret}"
