from collections.abc import Callable
from typing import Any

from axes.models import AccessAttempt
from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from larp.base.rate_limits import address_of
from larp.base.refusals import Forbidden, Invalid, Refusal
from larp.base.web.kept_pages import entrance, wants_entrance
from larp.campaign.accounts.models import User
from larp.campaign.campaigns.founding import setup_secret
from larp.campaign.desk.codes import redeem_code
from larp.campaign.mail import links
from larp.campaign.mail.destinations import offers_email
from larp.campaign.people import members
from larp.campaign.people.identity import (
    AccountIdentity,
    identify,
    start_link_session,
    start_password_session,
)
from larp.campaign.people.keys import find_link
from larp.campaign.web.forms import (
    NewPasswordField,
    Values,
    current_password_field,
    form_page,
    posted,
    username_field,
)
from larp.campaign.web.pages import FORM, account_page, write


class SignInForm(forms.Form):
    username = username_field()
    password = current_password_field()


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Code from the desk",
        max_length=40,
        widget=forms.TextInput(
            {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
        ),
    )


class EmailForm(forms.Form):
    email = forms.EmailField(
        label="Your email address",
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class LinkForm(forms.Form):
    secret = forms.CharField(
        max_length=200,
        widget=forms.HiddenInput({"data-from-fragment": True}),
        required=False,
    )


class PasswordForm(forms.Form):
    current = current_password_field(label="Current password")
    password = NewPasswordField(label="New password")


@sensitive_post_parameters()
@require_http_methods(list(FORM))
def sign_in(request: HttpRequest) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        _forget_future_failures()
        user = auth.authenticate(request, **values)
        if not isinstance(user, User):
            raise Refusal("bad_credentials", "That username and password do not match.")
        start_password_session(request, user)
        wanted = request.GET.get("next", "")
        is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
        return HttpResponseRedirect(wanted if is_ours else "/")

    form = SignInForm(posted(request))
    return form_page(request, form, save, "people/sign_in.html", **_page(password_form=form))


@sensitive_post_parameters()
@require_http_methods(list(FORM))
def sign_in_by_code(request: HttpRequest) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        # The CSRF cookie tells browsers apart without a session for every stranger.
        get_token(request)
        start_link_session(request, redeem_code(values["code"], request.META["CSRF_COOKIE"]))
        return redirect("home")

    form = CodeForm(posted(request))
    return form_page(request, form, save, "people/sign_in.html", **_page(code_form=form))


@require_http_methods(list(FORM))
def ask_for_link(request: HttpRequest) -> HttpResponse:
    links.require_offered()

    def save(values: Values) -> HttpResponse:
        links.ask_for_link(values["email"], address_of(request))
        promise = (
            "If a player here has that address, a link is on its way to it. "
            f"It works once, within {links.LIFETIME_MINUTES} minutes."
        )
        messages.success(request, "The demo sends no email." if settings.DEMO else promise)
        return redirect("sign-in")

    form = EmailForm(posted(request))
    return form_page(request, form, save, "people/sign_in.html", **_page(email_form=form))


def _forget_future_failures() -> None:
    """Or putting the clock back would lengthen a lockout by as much."""
    future = AccessAttempt.objects.filter(
        attempt_time__gt=timezone.now() + settings.AXES_COOLOFF_TIME
    )
    if future.exists():
        future.delete()


def _page(**particulars: object) -> dict[str, Any]:
    blank_forms = {
        "password_form": SignInForm(),
        "code_form": CodeForm(),
        "email_form": EmailForm() if offers_email() else None,
    }
    return {**blank_forms, "needs_setup": bool(setup_secret()), **particulars}


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that failures are counted under, so that `Ann` gets no more tries than `ann`."""
    return User.normalize_username((credentials or {}).get("username") or "")


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    form = SignInForm(initial={"username": request.POST.get("username", "")})
    return render(
        request, "people/sign_in.html", _page(password_form=form, locked_out=True), status=429
    )


@sensitive_post_parameters()
@require_http_methods(list(FORM))
def follow_link(request: HttpRequest) -> HttpResponse:
    """The secret comes in the URL's fragment, which reaches no log; the page posts it."""
    if wants_entrance(request):
        return entrance()

    def save(values: Values) -> HttpResponse:
        link, is_personal = find_link(values["secret"])
        if link is None:
            raise Forbidden(
                "This sign-in link is cut short, revoked or for another site. "
                "Ask staff for a new one.",
                "bad_link",
            )
        start_link_session(request, link, is_personal=is_personal)
        return redirect("home")

    return _link_page(request, save, "people/follow_link.html")


@sensitive_post_parameters()
@require_http_methods(list(FORM))
def follow_emailed_link(request: HttpRequest) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        start_link_session(request, links.redeem_link(values["secret"]))
        return redirect("home")

    return _link_page(request, save, "people/emailed_link.html")


def _link_page(
    request: HttpRequest, save: Callable[[Values], HttpResponse], template: str
) -> HttpResponse:
    identity = identify(request)
    account = identity.user if isinstance(identity, AccountIdentity) else None
    return form_page(request, LinkForm(posted(request)), save, template, account=account)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("sign-in")


@sensitive_post_parameters()
@account_page
def change_password(request: HttpRequest, user: User) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        # Through `authenticate`, so that guesses here are throttled too.
        if auth.authenticate(request, username=user.username, password=values["current"]) is None:
            raise Invalid.field("current", "That is not your current password.")
        changed = write(request, members.change_password, user, values["password"])
        start_password_session(request, changed)
        messages.success(request, "Password changed. Your other devices are signed out.")
        return redirect("home")

    form = PasswordForm(posted(request))
    return form_page(
        request,
        form,
        save,
        title="Change your password",
        intro="This signs out your other devices, and revokes any API tokens that you have made.",
        button="Change it",
        back="/",
    )
