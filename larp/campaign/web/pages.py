"""What every page needs: who is looking, which methods it takes, and writing once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Page
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from larp.base.operations import is_used, once, parse_operation_id
from larp.base.rate_limits import meter_request
from larp.base.refusals import Forbidden, Refusal
from larp.base.web.drafts import confirm_draft
from larp.base.web.paging import CappedPaginator
from larp.base.web.repeats import answer_repeats
from larp.campaign.accounts.models import User
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.identity import AccountIdentity, identify

P = ParamSpec("P")
M = TypeVar("M", bound=Model)
View = Callable[..., HttpResponseBase]

READ = ("GET", "HEAD")
FORM = ("GET", "HEAD", "POST")
BUTTON = ("POST",)
PAGE_SIZE = 100
LONGEST_NEXT = 1000


def campaign_page(
    role: Role, methods: Sequence[str] = READ
) -> Callable[[Callable[Concatenate[HttpRequest, Viewer, ...], HttpResponseBase]], View]:
    """Turn the URL's slug into a viewer who has at least `role`."""

    def decorate(view: Callable[Concatenate[HttpRequest, Viewer, ...], HttpResponseBase]) -> View:
        @require_http_methods(list(methods))
        @wraps(view)
        def respond(request: HttpRequest, slug: str, **ids: Any) -> HttpResponseBase:
            identity = identify(request)
            if identity is None:
                return to_sign_in(request)
            viewer = identity.viewer_in(slug)
            request.viewer = viewer  # type: ignore[attr-defined]  # for the page's frame
            request.draft_owner = viewer.member.uuid  # type: ignore[attr-defined]
            meter_request(request, viewer.member.uuid)
            viewer.require(role)
            with timezone.override(viewer.campaign.time_zone):
                answer = partial(view, request, viewer, **ids)
                return confirm_draft(request, answer_repeats(request, viewer.member.uuid, answer))

        return respond

    return decorate


def account_page(view: Callable[[HttpRequest, User], HttpResponse]) -> View:
    """A form about the account itself, which no link may reach."""

    @require_http_methods(list(FORM))
    @wraps(view)
    def respond(request: HttpRequest) -> HttpResponseBase:
        identity = identify(request)
        if identity is None:
            return to_sign_in(request)
        if not isinstance(identity, AccountIdentity):
            raise Forbidden("You signed in by link. Sign in with a password to do this.")
        request.draft_owner = f"account-{identity.user.pk}"  # type: ignore[attr-defined]
        return confirm_draft(request, view(request, identity.user))

    return respond


def to_sign_in(request: HttpRequest) -> HttpResponse:
    address = reverse("sign-in")
    if request.method == "GET" and request.path != "/":
        address += "?" + urlencode({"next": request.get_full_path()})
    return HttpResponseRedirect(address)


def page_url(viewer: Viewer, name: str, *args: object) -> str:
    slug = viewer.campaign.slug
    return reverse(name, args=[slug, *args]) if args else campaign_url(slug, name)


def campaign_url(slug: str, name: str, row_id: UUID | None = None) -> str:
    """As `reverse`, for a page that needs at most one id. A long list has one in every row."""
    before, after = _around_id(slug, name, has_id=row_id is not None)
    return f"{before}{row_id or ''}{after}"


@lru_cache(maxsize=1024)
def _around_id(slug: str, name: str, *, has_id: bool) -> tuple[str, str]:
    if not has_id:
        return reverse(name, args=[slug]), ""
    stand_in = str(UUID(int=0))
    before, _, after = reverse(name, args=[slug, stand_in]).rpartition(stand_in)
    return before, after


def go(viewer: Viewer, name: str, *args: object) -> HttpResponse:
    return HttpResponseRedirect(page_url(viewer, name, *args))


def local_next(request: HttpRequest) -> str:
    """Where `?next=` asks to go afterwards, if that is on this site."""
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours and wanted.isprintable() and len(wanted) <= LONGEST_NEXT else ""


def write(request: HttpRequest, service: Callable[P, M], /, *args: P.args, **kwargs: P.kwargs) -> M:
    """Call a service under the form's operation id, so that a double tap counts once."""
    return once(parse_operation_id(request.POST.get("operation_id")), service, *args, **kwargs)


def was_sent_before(request: HttpRequest) -> bool:
    """For a form that its own first tap makes invalid, so that `write` is never reached."""
    return is_used(parse_operation_id(request.POST.get("operation_id")))


@contextmanager
def flash_result(request: HttpRequest, success: str = "") -> Iterator[None]:
    """For a button: the next page says that it worked, or why it did not."""
    try:
        yield
    except Refusal as refusal:
        reasons = [reason for each in refusal.fields.values() for reason in each]
        messages.error(request, " ".join(reasons) or refusal.message)
    else:
        # Django adds no message that is empty.
        messages.success(request, success)


def paged(request: HttpRequest, rows: QuerySet[M]) -> Page[M]:
    return CappedPaginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
