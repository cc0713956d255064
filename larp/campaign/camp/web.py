"""The Camp page of the hosted site and of the laptop, and a new laptop's way to the same."""

from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from larp.base.models import Site
from larp.base.refusals import Forbidden
from larp.campaign.backups.services import require_keeper
from larp.campaign.camp import at_home, jobs, laptop_keys, on_laptop, pairing, trips
from larp.campaign.camp.models import Laptop
from larp.campaign.campaigns import founding
from larp.campaign.campaigns.addresses import site_url
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.web.sign_in import LinkForm
from larp.campaign.web.forms import Values, form_field, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, page_url

_TAKE = "Take to camp"


class LaptopForm(forms.Form):
    name = form_field(Laptop, "name", label="Name of the laptop", initial="Camp laptop")


class PairForm(forms.Form):
    link = forms.CharField(
        label="Pairing link",
        max_length=300,
        help_text="The site owner makes one on the hosted site, under More, Camp.",
        widget=forms.TextInput(
            {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
        ),
    )


class SetupPairForm(PairForm, LinkForm):
    pass


@sensitive_post_parameters()
@campaign_page(Role.ORGANISER, FORM)
def camp(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require_keeper(viewer)
    return _hosted_page(request, viewer) if settings.HOSTED else _laptop_page(request, viewer)


def _hosted_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        code = laptop_keys.issue_code(viewer, values["name"])
        link = f"{site_url(request)}{reverse('pairing-link')}#{code}"
        return render(request, "camp/link.html", {"link": link})

    return form_page(
        request,
        LaptopForm(posted(request)),
        save,
        "camp/hosted.html",
        trip=trips.current(),
        is_away=bool(Site.why_read_only()),
        laptops=laptop_keys.live_laptops(),
    )


def _laptop_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        with jobs.none_running():
            on_laptop.pair(values["link"])
        messages.success(request, "This laptop is paired.")
        return go(viewer, "camp")

    trip, paired = trips.current(), pairing.load()
    return form_page(
        request,
        PairForm(posted(request)),
        save,
        "camp/laptop.html",
        home=paired and paired.url,
        trip=trip,
        job=jobs.running(),
        is_in_play=on_laptop.is_in_play(trip),
        may_take=on_laptop.may_take(trip),
    )


@campaign_page(Role.ORGANISER, BUTTON)
def reopen(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    at_home.reopen(viewer)
    messages.success(request, "The site takes changes again.")
    return go(viewer, "camp")


@campaign_page(Role.ORGANISER, BUTTON)
def revoke_laptop(request: HttpRequest, viewer: Viewer, laptop_id: UUID) -> HttpResponse:
    laptop_keys.revoke(viewer, laptop_id)
    messages.success(request, "That laptop's key no longer works.")
    return go(viewer, "camp")


@campaign_page(Role.ORGANISER, BUTTON)
def take(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _start_as(viewer, _TAKE, on_laptop.take)


@campaign_page(Role.ORGANISER, BUTTON)
def bring_home(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _start_as(viewer, "Bring home", on_laptop.bring_home)


@campaign_page(Role.ORGANISER, BUTTON)
def carry_on(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _start_as(viewer, "Check with the hosted site", on_laptop.carry_on)


@campaign_page(Role.ORGANISER, BUTTON)
def unpair(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require_keeper(viewer)
    with flash_result(request, "This laptop is now a site of its own."), jobs.none_running():
        on_laptop.unpair()
    return go(viewer, "camp")


@sensitive_post_parameters()
@require_http_methods(list(FORM))
def set_up(request: HttpRequest) -> HttpResponse:
    """Pair and take on a laptop with no account, for whoever has its setup link."""
    if settings.HOSTED or founding.setup_secret() is None:
        if request.method == "POST":
            raise Forbidden("This site is already set up. Sign in instead.", "already_set_up")
        return redirect("home")

    def save(values: Values) -> HttpResponse:
        founding.require_setup_secret(values["secret"])
        here = f"{reverse('camp-setup')}#{values['secret']}"
        if "link" not in values:
            return _start(jobs.Job(_TAKE, on_laptop.take, here))
        with jobs.none_running():
            on_laptop.pair(values["link"])
        return HttpResponseRedirect(here)

    paired = pairing.load()
    is_paired = paired is not None and "again" not in request.GET
    form = (LinkForm if is_paired else SetupPairForm)(posted(request))
    return form_page(request, form, save, "camp/setup.html", is_paired=is_paired)


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    job = jobs.find(request.GET.get("job", ""))
    response = render(request, "camp/progress.html", {"job": job})
    if job and job.is_running:
        response["Refresh"] = "1"
    return response


@require_safe
def pairing_link(request: HttpRequest) -> HttpResponse:
    """For someone who opens the link, where they should have pasted it."""
    return render(request, "camp/opened_link.html")


def _start_as(viewer: Viewer, title: str, work: jobs.Work) -> HttpResponse:
    require_keeper(viewer)
    return _start(jobs.Job(title, work, page_url(viewer, "camp")))


def _start(job: jobs.Job) -> HttpResponse:
    on_laptop.require_paired()
    return HttpResponseRedirect(f"{reverse('camp-progress')}?job={jobs.start(job).token}")
