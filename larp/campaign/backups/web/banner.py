"""The warnings at the top of every page."""

from functools import cache, partial
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import HttpRequest

from larp.base.models import Site
from larp.campaign.backups.services import keeps_backups
from larp.campaign.backups.status import read_status
from larp.campaign.camp import trips
from larp.campaign.campaigns.models import Campaign
from larp.campaign.events import clock


def site_warnings(request: HttpRequest) -> dict[str, Any]:
    """Callables, so that a template that shows no banner pays for none."""
    # A name that is missing costs a template many times more than one that is empty.
    context: dict[str, Any] = {
        "read_only_reason": "",
        "backup_status": {"problem": ""},
        "clock_doubt": None,
        "is_hosted": settings.HOSTED,
    }
    if trips.may_be_read_only():
        context["read_only_reason"] = cache(_why_read_only)
    viewer = getattr(request, "viewer", None)
    if viewer and viewer.is_staff:
        context["backup_status"] = cache(read_status)
        context["keeps_backups"] = lambda: keeps_backups(viewer)
        context["clock_doubt"] = cache(partial(_clock_doubt, viewer.campaign))
    return context


def _clock_doubt(campaign: Campaign) -> clock.Doubt | None:
    try:
        return clock.doubt_in(campaign)
    except Error:
        return None


def _why_read_only() -> str:
    try:
        return Site.why_read_only()
    except Error:
        # The page that says that the database is down has this banner too.
        return ""
