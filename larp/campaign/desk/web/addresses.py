from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from larp.campaign.campaigns.addresses import printed_site_url, reaches_phones, site_url
from larp.campaign.campaigns.models import Campaign


def address_context(request: HttpRequest, campaign: Campaign) -> dict[str, object]:
    """For desk/address.html, which warns when a QR code would not lead a phone here."""
    site = printed_site_url(request, campaign)
    return {
        "site": site,
        "laptop_site": site_url(request),
        "site_differs": not _answers_at(request, site),
        "reaches_phones": reaches_phones(site),
    }


def _answers_at(request: HttpRequest, site: str) -> bool:
    ours = {site_url(request), f"{request.scheme}://{request.get_host()}"}
    if settings.LAN_URL:
        # The laptop may be on several networks, of which LAN_URL names one.
        port = urlsplit(settings.LAN_URL).port or 80
        ours |= {f"http://{host}:{port}" for host in settings.ALLOWED_HOSTS}
    return site.removesuffix(":80") in {each.removesuffix(":80") for each in ours}
