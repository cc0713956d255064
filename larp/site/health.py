from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from larp.campaign.campaigns import feed


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """200 only if the database answers too."""
    feed.position()
    return HttpResponse("ok\n", content_type="text/plain")
