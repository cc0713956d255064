"""The addresses that we print. They are promises: a slip may be kept for years."""

from django.conf import settings
from django.http import HttpRequest

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")


def site_url(request: HttpRequest) -> str:
    """Where a phone finds the site, even if this request came from the laptop itself."""
    return settings.LAN_URL or f"{request.scheme}://{request.get_host()}"


def reaches_phones(site: str) -> bool:
    return not site.partition("://")[2].startswith(LOOPBACK_HOSTS)


def sign_in_url(site: str, secret: str) -> str:
    return f"{site}/in/#{secret}"


def setup_url(site: str, secret: str) -> str:
    return f"{site}/setup/#{secret}"
