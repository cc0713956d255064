from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from larp.campaigns.models import Campaign


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """200 only if the database answers too."""
    Campaign.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
