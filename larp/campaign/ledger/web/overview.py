"""The whole campaign at once, for staff: awards to many, and the log."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.cabals import visible_cabals
from larp.campaign.characters.models import Character
from larp.campaign.characters.pickers import CharactersField
from larp.campaign.characters.queries import active_characters
from larp.campaign.events.days import current_day
from larp.campaign.ledger.awards import award
from larp.campaign.ledger.log import search_audit, search_ledger
from larp.campaign.ledger.pools import visible_pools
from larp.campaign.ledger.web.entries import AdjustForm
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import FORM, campaign_page, go, paged, write


class AwardForm(AdjustForm):
    def __init__(self, viewer: Viewer, data: Any, ticked: list[Character]) -> None:
        super().__init__([(pool.key, pool.name) for pool in visible_pools(viewer)], data)
        self.fields["characters"] = CharactersField(active_characters(viewer), initial=ticked)


@campaign_page(Role.STAFF, FORM)
def award_many(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        characters, amount = list(values["characters"]), values["sign"] * values["amount"]
        write(request, award, viewer, characters, values["pool"], amount, values["reason"])
        messages.success(request, f"Recorded for {len(characters)} characters.")
        return go(viewer, "overview")

    groups = award_groups(viewer)
    chosen = groups.get(request.GET.get("group", ""))
    form = AwardForm(viewer, posted(request), list(chosen[1]) if chosen else [])
    names = {key: name for key, (name, _) in groups.items()}
    return form_page(request, form, save, "ledger/award.html", groups=names)


def award_groups(viewer: Viewer) -> dict[str, tuple[str, Any]]:
    active, event = active_characters(viewer), current_day(viewer.campaign).event
    groups = {"players": ("All players' characters", active.exclude(player=None))}
    if event:
        groups["here"] = (f"Checked in at {event}", active.filter(attendances__event=event))
    for cabal in visible_cabals(viewer):
        groups[str(cabal.uuid)] = (cabal.name, active.filter(cabal=cabal))
    return groups


@campaign_page(Role.STAFF)
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    search, is_ledger = request.GET.get("q", "").strip(), request.GET.get("in") == "ledger"
    rows: Any = search_ledger(viewer, search) if is_ledger else search_audit(viewer, search)
    context = {"page": paged(request, rows), "search": search, "is_ledger": is_ledger}
    return render(request, "ledger/log.html", context)
