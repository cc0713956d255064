"""The desk's first page, and where a scanned badge leads."""

from uuid import UUID

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from larp.base.refusals import NotFound
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import visible_characters
from larp.campaign.desk.models import Attendance
from larp.campaign.desk.queries import attendances_at, desk_event, headcount, latest_attendances
from larp.campaign.desk.search import LONGEST_SEARCH, find_people, scanned_character_id
from larp.campaign.desk.web.addresses import address_context
from larp.campaign.navigation.first_steps import first_steps
from larp.campaign.outbox.queries import waiting_spends
from larp.campaign.paper.swaps import outdated_commons
from larp.campaign.people.identity import identify
from larp.campaign.web.pages import campaign_page, go, to_sign_in

_MOST_MATCHES = 20


@campaign_page(Role.STAFF)
def desk(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Enter, which sends `open`, goes straight to a badge's owner or to the only match."""
    search = request.GET.get("q", "").replace("\0", "").strip()[:LONGEST_SEARCH]
    scanned = scanned_character_id(search)
    if scanned and (character := visible_characters(viewer).filter(uuid=scanned).first()):
        return _identified(viewer, character)
    # What else a scanner reads may be a private slip, so it is not shown again.
    is_stray_scan = bool(scanned) or "://" in search
    search = "" if is_stray_scan else search
    people = find_people(viewer, search)
    if len(people) == 1 and "open" in request.GET:
        return go(viewer, "desk-person", people[0].uuid)

    event = desk_event(viewer)
    context = address_context(request, viewer.campaign) | {
        "event": event,
        "search": search,
        "is_stray_scan": is_stray_scan,
        "found": len(people),
        "matches": _with_attendance(viewer, event, people[:_MOST_MATCHES]),
        "refused_spends": waiting_spends(viewer).count(),
        "first_steps": None if event and event.state == Event.State.OPEN else first_steps(viewer),
    }
    if event:
        context["outdated_commons"] = outdated_commons(viewer)
        context["headcount"] = headcount(viewer, event)
        context["latest"] = latest_attendances(viewer, event)
    return render(request, "desk/desk.html", context)


@require_safe
def badge(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """A badge gives no rights: it leads only where whoever scans it could already go."""
    identity = identify(request)
    if identity is None:
        return to_sign_in(request)
    for viewer in identity.viewers():
        if character := visible_characters(viewer).filter(uuid=character_id).first():
            return _identified(viewer, character)
    raise NotFound("badge")


def _identified(viewer: Viewer, character: Character) -> HttpResponse:
    if viewer.is_staff and character.player:
        return go(viewer, "desk-person", character.player.uuid)
    return go(viewer, "sheet", character.uuid)


def _with_attendance(
    viewer: Viewer, event: Event | None, people: list[Member]
) -> list[tuple[Member, Attendance | None]]:
    prefetch_related_objects(people, "characters")
    came = list(attendances_at(viewer, event).filter(member__in=people)) if event and people else []
    attendances = {each.member_id: each for each in came}
    return [(member, attendances.get(member.pk)) for member in people]
