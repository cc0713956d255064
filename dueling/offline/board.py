"""The board that a referee's phone keeps. It holds no data, so it is the same for everyone."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from dueling.duels.blank_cards import BLANK_CARDS
from dueling.offline.runtime.files import describe_runtime
from larp.base.web.kept_pages import kept_page


@require_safe
def offline_board(request: HttpRequest, slug: str) -> HttpResponse:
    addresses = {
        "page": reverse("offline-board", args=[slug]),
        "api": reverse("api-offline", args=[slug]),
        "boards": reverse("boards", args=[slug]),
    }
    context = {"addresses": addresses, "runtime": describe_runtime(), "blank_cards": BLANK_CARDS}
    return kept_page("offline/board.html", context, fallback=addresses["boards"])
