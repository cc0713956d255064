"""The pages of someone who applies.

A link's secret comes in the fragment, which reaches no log and no Referer, and is then kept in a
cookie, since a session would give every stranger a row. Each form carries it too, so that two
applications in one browser never write to each other.
"""

from collections.abc import Callable, Sequence
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from larp.base.operations import parse_operation_id
from larp.base.rate_limits import address_of
from larp.base.refusals import Forbidden, Invalid, Refusal
from larp.campaign.campaigns.addresses import site_url
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.joining import applying, limits, links
from larp.campaign.joining.contents import Contents, coming_events
from larp.campaign.joining.models import SENT_LIFE, Application
from larp.campaign.joining.web.forms import DetailsForm, RankForm, StartForm
from larp.campaign.joining.web.summary import summary_context
from larp.campaign.people.identity import identify, start_link_session
from larp.campaign.people.web.sign_in import LinkForm
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, READ, View, campaign_page, flash_result

LINK_COOKIE = f"{settings.SESSION_COOKIE_NAME}_join"
OWN_COOKIE = f"{settings.SESSION_COOKIE_NAME}_application"


def _open_page(methods: Sequence[str]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @sensitive_post_parameters()
        @require_http_methods(list(methods))
        @wraps(view)
        def respond(request: HttpRequest) -> HttpResponseBase:
            limits.count_visit(request)
            return view(request)

        return respond

    return decorate


def _applicant_page(
    methods: Sequence[str],
) -> Callable[[Callable[[HttpRequest, Application], HttpResponse]], View]:
    """Turn the secret into its application."""

    def decorate(view: Callable[[HttpRequest, Application], HttpResponse]) -> View:
        @_open_page(methods)
        @wraps(view)
        def respond(request: HttpRequest) -> HttpResponseBase:
            secret = _secret(request, OWN_COOKIE)
            application = links.find_application(secret)
            if application is None:
                return _without_link(request)
            request.secret = secret  # type: ignore[attr-defined]  # for its forms
            with timezone.override(application.campaign.time_zone):
                response = view(request, application)
            is_settled = request.method != "POST" or OWN_COOKIE in response.cookies
            return response if is_settled else _keep(response, OWN_COOKIE, secret)

        return respond

    return decorate


@_open_page(FORM)
def follow_link(request: HttpRequest) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        secret = values["secret"]
        if links.find_application(secret):
            return _keep(redirect("own-application"), OWN_COOKIE, secret)
        if links.find_link(secret):
            return _keep(redirect("start-application"), LINK_COOKIE, secret)
        raise links.BadLink

    begun = links.find_application(request.COOKIES.get(OWN_COOKIE, ""))
    return form_page(request, LinkForm(posted(request)), save, "joining/follow.html", begun=begun)


@_open_page(FORM)
def start(request: HttpRequest) -> HttpResponse:
    secret = _secret(request, LINK_COOKIE)
    link = links.find_link(secret)
    if link is None:
        return _without_link(request)

    def save(values: Values) -> HttpResponse:
        attempt = parse_operation_id(request.POST.get("operation_id"))
        return _begin(applying.start(secret, values, attempt, address_of(request)))

    identity, campaign = identify(request), link.campaign
    viewers = identity.viewers() if identity else []
    begun = links.find_application(request.COOKIES.get(OWN_COOKIE, ""))
    return form_page(
        request,
        StartForm(posted(request)),
        save,
        "joining/start.html",
        campaign=campaign,
        secret=secret,
        events=coming_events(campaign),
        begun=begun if begun and begun.campaign == campaign else None,
        member=next((each.member for each in viewers if each.campaign == campaign), None),
    )


@campaign_page(Role.PLAYER, FORM)
def apply_again(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        attempt = parse_operation_id(request.POST.get("operation_id"))
        return _begin(applying.start_as_member(viewer, attempt))
    begun = links.find_application(request.COOKIES.get(OWN_COOKIE, ""))
    context = {
        "is_open": links.current_link(viewer.campaign) is not None,
        "begun": begun if begun and begun.member == viewer.member else None,
    }
    return render(request, "joining/apply_again.html", context)


@_applicant_page(READ)
def overview(request: HttpRequest, application: Application) -> HttpResponse:
    contents = Contents(application)
    context = summary_context(contents, lambda _: True) | {
        "email": application.email,
        "problems": contents.problems(),
        "own_url": links.join_url(site_url(request), request.COOKIES[OWN_COOKIE]),
        "can_sign_in": applying.sign_in_key(application) is not None,
        "is_signed_in": identify(request) is not None,
        "events": coming_events(application.campaign),
    }
    return render(request, "joining/overview.html", context)


@_applicant_page(FORM)
def details(request: HttpRequest, application: Application) -> HttpResponse:
    if request.method != "POST" and not application.is_editable:
        return redirect("own-application")
    contents = Contents(application)
    form = DetailsForm(posted(request), contents)

    def save(_: Values) -> HttpResponse:
        try:
            applying.change(application, form.edit())
        except Invalid as refusal:
            names = {form.key_of(name): name for name in form.fields}
            raise Invalid({names.get(k, k): v for k, v in refusal.fields.items()}) from refusal
        messages.success(request, "Saved.")
        is_next = contents.skills.is_open and not application.skills
        return redirect("application-skills" if is_next else "own-application")

    page = {"application": application, "campaign": application.campaign}
    return form_page(request, form, save, "joining/details.html", **page)


@_applicant_page(FORM)
def skills(request: HttpRequest, application: Application) -> HttpResponse:
    if request.method == "POST":
        form = RankForm(request.POST)
        if not form.is_valid():
            raise Refusal("invalid", "That form is damaged. Open the skills again.")
        key, rank = form.cleaned_data["pick"].split(":")
        with flash_result(request):
            applying.choose_skills(application, {key: int(rank)})
        return HttpResponseRedirect(f"{reverse('application-skills')}#s-{key}")
    if not application.is_editable:
        return redirect("own-application")
    basket = Contents(application).skills
    faults, on_offer = basket.faults(), basket.offers() if basket.pool else []
    context = {
        "application": application,
        "campaign": application.campaign,
        "skills": basket,
        "offers": on_offer,
        # Each fault, with the pick that mends it.
        "faults": [(f"{key}:{basket.rank_of(key)}", faults[key]) for key in faults],
    }
    return render(request, "joining/skills.html", context)


@_applicant_page(BUTTON)
def send(request: HttpRequest, application: Application) -> HttpResponse:
    with flash_result(request, "Sent."):
        applying.send(application)
    return redirect("own-application")


@_applicant_page(BUTTON)
def take_back(request: HttpRequest, application: Application) -> HttpResponse:
    with flash_result(request, "It is yours to change. Send it again when you are done."):
        applying.take_back(application)
    return redirect("own-application")


@_applicant_page(BUTTON)
def withdraw(request: HttpRequest, application: Application) -> HttpResponse:
    applying.withdraw(application)
    return _forget(request, "Your application has been erased.")


@_applicant_page(BUTTON)
def leave(request: HttpRequest, application: Application) -> HttpResponse:
    return _forget(request, "Closed on this device. Your private link opens it again.")


@_applicant_page(BUTTON)
def sign_in(request: HttpRequest, application: Application) -> HttpResponse:
    key = applying.sign_in_key(application)
    if key is None:
        raise Forbidden("This link does not sign you in. Ask staff for a sign-in link.", "bad_link")
    # No member of staff is ever shown an applicant's link.
    start_link_session(request, key, is_personal=True)
    # Or whoever has this browser next could sign in again after they had signed out.
    return _keep(redirect("home"), OWN_COOKIE, "")


def _secret(request: HttpRequest, cookie: str) -> str:
    sent = request.POST if request.method == "POST" else {"secret": request.COOKIES.get(cookie, "")}
    return str(sent.get("secret", ""))


def _without_link(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        raise links.BadLink
    return redirect("join")


def _begin(application: Application) -> HttpResponse:
    return _keep(redirect("application-details"), OWN_COOKIE, links.secret_of(application) or "")


def _forget(request: HttpRequest, news: str) -> HttpResponse:
    messages.success(request, news)
    return _keep(redirect("join"), OWN_COOKIE, "")


def _keep(response: HttpResponse, cookie: str, secret: str) -> HttpResponse:
    """With no secret, the cookie is dropped."""
    age, secure = SENT_LIFE if secret else 0, settings.SESSION_COOKIE_SECURE
    response.set_cookie(cookie, secret, age, secure=secure, httponly=True, samesite="Lax")
    return response
