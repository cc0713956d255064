"""The site owner's page. No secret that is typed here is ever drawn again."""

from dataclasses import asdict

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.debug import sensitive_post_parameters

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.mail import services
from larp.campaign.mail.destinations import (
    MailServer,
    Security,
    is_sending_site,
    read_destinations,
    shows_mail,
)
from larp.campaign.mail.models import Channel
from larp.campaign.mail.queries import last_test
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, go, page_url, write

_AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
# Or a browser would fill in the owner's own password.
_SECRET = forms.PasswordInput({"autocomplete": "new-password"})


class ServerForm(forms.Form):
    host = forms.CharField(
        label="Server",
        max_length=253,
        help_text="Your mail provider's SMTP server, such as smtp.example.org.",
        widget=forms.TextInput(_AS_TYPED),
    )
    port = forms.IntegerField(min_value=1, max_value=65535, initial=587)
    security = forms.ChoiceField(
        choices=Security.choices, initial=Security.STARTTLS, widget=forms.RadioSelect
    )
    username = forms.CharField(max_length=254, required=False, widget=forms.TextInput(_AS_TYPED))
    password = forms.CharField(max_length=500, required=False, strip=False, widget=_SECRET)
    sender = forms.EmailField(
        label="Sender's address", max_length=254, help_text="Players see it, and reply to it."
    )


class WebhookForm(forms.Form):
    webhook = forms.CharField(
        label="Webhook URL",
        max_length=500,
        help_text="In Discord, open the channel's settings, then Integrations, Webhooks, "
        "New Webhook and Copy Webhook URL. It is never shown here again.",
        widget=_SECRET,
    )


class TestForm(forms.Form):
    address = forms.EmailField(label="Send a test to", max_length=254)


@campaign_page(Role.ORGANISER)
def mail_settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.require_owner(viewer)
    return render(request, "mail/settings.html", {"form": TestForm(), **_context(viewer)})


def _context(viewer: Viewer) -> dict[str, object]:
    destinations = read_destinations()
    return {
        "shows_mail": shows_mail(),
        "is_sending_site": is_sending_site(),
        "server": destinations.server,
        "has_webhook": viewer.campaign.slug in destinations.webhooks,
        "email_test": last_test(viewer, Channel.EMAIL),
        "discord_test": last_test(viewer, Channel.DISCORD),
    }


@sensitive_post_parameters()
@campaign_page(Role.ORGANISER, FORM)
def edit_server(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.require_owner(viewer)

    def save(values: Values) -> HttpResponse:
        services.set_mail_server(viewer, MailServer(**values))
        messages.success(request, "Saved. Now send a test.")
        return go(viewer, "mail-settings")

    server = read_destinations().server
    form = ServerForm(posted(request), initial=asdict(server) | {"password": ""} if server else {})
    if server and server.password:
        form.fields["password"].help_text = "Leave it empty to keep the one for this account."
    return form_page(
        request,
        form,
        save,
        title="Mail server",
        intro="It sends the email of every campaign on this site.",
        button="Save the mail server",
        back=page_url(viewer, "mail-settings"),
    )


@sensitive_post_parameters()
@campaign_page(Role.ORGANISER, FORM)
def edit_webhook(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.require_owner(viewer)

    def save(values: Values) -> HttpResponse:
        services.set_webhook(viewer, values["webhook"])
        messages.success(request, "Saved. Now send a test.")
        return go(viewer, "mail-settings")

    return form_page(
        request,
        WebhookForm(posted(request)),
        save,
        title="Discord webhook",
        intro=f"Everyone in its channel will read the news of {viewer.campaign}.",
        button="Save the webhook",
        back=page_url(viewer, "mail-settings"),
    )


@campaign_page(Role.ORGANISER, BUTTON)
def remove_server(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.remove_mail_server(viewer)
    messages.success(request, "This site no longer sends email.")
    return go(viewer, "mail-settings")


@campaign_page(Role.ORGANISER, BUTTON)
def remove_webhook(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.remove_webhook(viewer)
    messages.success(request, "This campaign no longer posts to Discord.")
    return go(viewer, "mail-settings")


@campaign_page(Role.ORGANISER, BUTTON)
def send_test_email(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.require_owner(viewer)

    def save(values: Values) -> HttpResponse:
        write(request, services.send_test, viewer, Channel.EMAIL, values["address"])
        return go(viewer, "mail-settings")

    back = page_url(viewer, "mail-settings")
    form = TestForm(request.POST)
    return form_page(request, form, save, title="Test email", button="Send a test email", back=back)


@campaign_page(Role.ORGANISER, BUTTON)
def send_test_post(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    write(request, services.send_test, viewer, Channel.DISCORD)
    return go(viewer, "mail-settings")
