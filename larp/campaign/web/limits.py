"""Refuses what is too long or too frequent, before any work is done on it."""

from django.http import HttpRequest, HttpResponse

from larp.base.rate_limits import Meter, address_of, meter_request
from larp.base.refusals import Refusal
from larp.base.server.middleware import Handler
from larp.campaign.web.errors import refusal_response

LONGEST_ADDRESS = 20_000


class AddressTooLong(Refusal):
    status = 414

    def __init__(self) -> None:
        super().__init__("too_long", f"An address may hold at most {LONGEST_ADDRESS:,} characters.")


class LimitsMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if len(request.path) + len(request.META.get("QUERY_STRING", "")) > LONGEST_ADDRESS:
            return refusal_response(request, AddressTooLong())
        meter = request.meter = Meter()  # type: ignore[attr-defined]  # for meter_request
        response = self.get_response(request)
        meter.stop()
        return response

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, object]
    ) -> HttpResponse | None:
        """A campaign's routes count by member, once they know who. The rest go by address."""
        if "slug" not in kwargs:
            try:
                meter_request(request, (address_of(request), view))
            except Refusal as refusal:
                return refusal_response(request, refusal)
        return None
