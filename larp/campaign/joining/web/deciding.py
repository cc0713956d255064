"""Staff's pages: the queue, and deciding on an application."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import Conflict, Refusal
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields.access import Rights, whom_to_ask
from larp.campaign.joining import deciding
from larp.campaign.joining.contents import Contents
from larp.campaign.joining.links import current_link
from larp.campaign.joining.models import Application
from larp.campaign.joining.queries import drafts, get_application, namesakes_of, sent_applications
from larp.campaign.joining.web.forms import ApprovalForm, NoteForm
from larp.campaign.joining.web.summary import summary_context
from larp.campaign.people.members import members_called
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, page_url, write

State = Application.State
_RECENT = 20


@campaign_page(Role.STAFF)
def application_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    sent = sent_applications(viewer)
    undecided = list(sent.filter(state__in=Application.OPEN))
    names = [each.player_name for each in undecided]
    context = {
        "groups": {
            state.label: [each for each in undecided if each.state == state]
            for state in Application.OPEN
        },
        "has_undecided": bool(undecided),
        "tick_all": request.GET.get("tick") == "all",
        "known_names": set(members_called(viewer, *names).values_list("name_key", flat=True)),
        "approved": sent.filter(state=State.APPROVED).order_by("-changed_at")[:_RECENT],
        "turned_down": sent.filter(state=State.TURNED_DOWN).count(),
        "drafts": drafts(viewer).count(),
        "is_open": current_link(viewer.campaign) is not None,
    }
    return render(request, "joining/list.html", context)


@campaign_page(Role.STAFF, FORM)
def review(request: HttpRequest, viewer: Viewer, application_id: UUID) -> HttpResponse:
    application, rights = get_application(viewer, application_id), Rights(viewer)
    contents, namesakes = Contents(application), namesakes_of(viewer, application)

    def save(values: Values) -> HttpResponse:
        terms = {name: value for name, value in values.items() if name != "revision"}
        try:
            done = write(request, deciding.approve, viewer, application, values["revision"], terms)
        except Conflict:
            # The refusal is shown above the application as it now is, which they may then approve.
            form.data = form.data.copy()  # type: ignore[attr-defined]
            form.data["revision"] = application.revision  # type: ignore[index]
            raise
        next_step = (
            "Their own link now signs them in."
            if done.key_id
            else "It is with their other characters, under the sign-in that they have."
        )
        messages.success(request, f"Approved {done}. {next_step}")
        return go(viewer, "applications")

    form = ApprovalForm(posted(request), viewer, application, has_namesake=bool(namesakes))
    context = summary_context(contents, rights.keeps) | {
        "email": application.email if rights.is_reader else "",
        "whom_to_ask": "" if rights.is_reader else whom_to_ask(viewer.campaign),
        "problems": contents.problems(reads_private=rights.is_reader),
        "namesakes": namesakes,
    }
    return form_page(request, form, save, "joining/review.html", **context)


@campaign_page(Role.STAFF, FORM)
def send_back(request: HttpRequest, viewer: Viewer, application_id: UUID) -> HttpResponse:
    application = get_application(viewer, application_id)

    def save(values: Values) -> HttpResponse:
        write(request, deciding.send_back, viewer, application, **values)
        messages.success(
            request, f"Sent {application} back. They read your note at their own link."
        )
        return go(viewer, "applications")

    seen = request.GET.get("revision", application.revision)
    return form_page(
        request,
        NoteForm(posted(request), initial={"revision": seen}),
        save,
        title=f"Send back {application}",
        button="Send it back",
        back=page_url(viewer, "application", application.uuid),
    )


@campaign_page(Role.STAFF, BUTTON)
def turn_down(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        ids = sorted({UUID(each) for each in request.POST.getlist("applications")})
    except ValueError:
        raise Refusal("invalid", "That form is damaged. Open the applications again.") from None
    if not ids:
        messages.error(request, "Tick the applications to turn down.")
        return go(viewer, "applications")
    with flash_result(request, "Turned down, and erased."):
        write(request, deciding.turn_down, viewer, ids)
    return go(viewer, "applications")


@campaign_page(Role.ORGANISER, BUTTON)
def erase_drafts(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    write(request, deciding.erase_drafts, viewer)
    messages.success(request, "The unsent drafts are erased.")
    return go(viewer, "applications")
