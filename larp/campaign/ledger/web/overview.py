"""The whole campaign at once, for staff: everyone's pools, awards to many, and the log."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaigns.days import current_day
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.characters.cabals import visible_cabals
from larp.characters.labels import picker_labels
from larp.characters.models import Character
from larp.characters.queries import active_characters
from larp.ledger.awards import award
from larp.ledger.balances import balances_of_all, spendable
from larp.ledger.models import Pool
from larp.ledger.pools import visible_pools
from larp.web.forms import Values, form_page, posted
from larp.web.ledger import AdjustForm
from larp.web.pages import FORM, campaign_page, go, paged, write
from larp.web.pickers import CharactersField
from larp.workflows.log import search_audit, search_ledger


class AwardForm(AdjustForm):
    def __init__(self, viewer: Viewer, data: Any, ticked: list[Character]) -> None:
        super().__init__([(pool.key, pool.name) for pool in visible_pools(viewer)], data)
        self.fields["characters"] = CharactersField(active_characters(viewer), initial=ticked)


@campaign_page(Role.STAFF)
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    today = current_day(viewer.campaign)
    characters = list(active_characters(viewer))
    balances = balances_of_all(characters, today)
    pools = list(visible_pools(viewer).exclude(kind=Pool.Kind.LIMIT))
    rows = []
    for character, label in picker_labels(characters).items():
        has = {each.pool.key: each for each in spendable(character, balances[character.pk])}
        rows.append((character, label, [has.get(pool.key) for pool in pools]))
    return render(request, "overview/pools.html", {"today": today, "pools": pools, "rows": rows})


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
    return form_page(request, form, save, "overview/award.html", groups=names)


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
    return render(request, "overview/log.html", context)
