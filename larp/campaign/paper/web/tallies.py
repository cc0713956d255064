"""The grid that takes a game day's paper tallies."""

from functools import partial
from itertools import zip_longest
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import OperationalError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.base.refusals import Invalid, Refusal
from larp.base.search import filter_by_search
from larp.base.storage_faults import unsaved_refusal
from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events.days import current_day, get_day
from larp.campaign.ledger.pools import visible_pools
from larp.campaign.paper.outline import outline_of
from larp.campaign.paper.tallies import (
    cells_named,
    days_of,
    missing_tallies,
    record_tallies,
    tally_sheet,
)
from larp.campaign.paper.web.grid import Grid, opening_of, rows_per_page
from larp.campaign.registrations.queries import has_registrations
from larp.campaign.web.pages import FORM, campaign_page, write


@campaign_page(Role.STAFF, FORM)
def day_tallies(request: HttpRequest, viewer: Viewer, day_id: UUID) -> HttpResponse:
    return _grid_page(request, viewer, get_day(viewer.campaign, day_id).counts_as)


@campaign_page(Role.STAFF)
def latest_tallies(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Cards are handed in after their day and during it, so with two days it asks which."""
    today = current_day(viewer.campaign)
    if today.event is None or today.number == 1:
        return _grid_page(request, viewer, today)
    days, missing = days_of(viewer, today.event), dict(missing_tallies(viewer, today.event))
    rows = [(day, after, len(missing.get(day, ()))) for day, after in zip_longest(days, days[1:])]
    context = {"today": today, "rows": rows, "other_days": _other_first_days(viewer, today)}
    return render(request, "paper/tally_days.html", context)


def _other_first_days(viewer: Viewer, day: GameDay) -> QuerySet[GameDay]:
    firsts = viewer.campaign.days.standing().filter(number=1).exclude(event=day.event)
    return firsts.select_related("event").reverse()


def _grid_page(request: HttpRequest, viewer: Viewer, day: GameDay) -> HttpResponse:
    if day.event is None:
        return render(request, "paper/no_event.html", {"title": "Paper tallies", "to_open": True})
    everyone = "everyone" in request.GET
    outline = outline_of(viewer, day, everyone=everyone)
    pks, sought = list(outline), request.GET.get("q", "").strip()
    if sought:
        found = filter_by_search(viewer.campaign.characters.all(), sought, "name", "player__name")
        wanted = set(found.values_list("pk", flat=True))
        pks = [pk for pk in pks if pk in wanted]
    pages = Paginator(pks, rows_per_page(outline.values()))
    page = pages.get_page(request.GET.get("page"))
    sheet = tally_sheet(viewer, day, list(page))
    grid, refusal = Grid(sheet), None
    if request.method == "POST":
        refusal = _save(request, viewer, day, grid)
        if refusal is None:
            return HttpResponseRedirect(request.get_full_path())

    in_use = {key for row in sheet for key in row}
    every_pool = list(visible_pools(viewer))
    pools = [pool for pool in every_pool if pool.key in in_use]
    days = days_of(viewer, day.event)
    has_stocks = any(usage.stock for row in sheet for usage in row.values())
    rows = [grid.row(row, pools, has_stocks=has_stocks) for row in sheet]
    cells = [grid.cells[usage.key] for row in sheet for usage in row.values()]
    context = {
        "day": day,
        "days": days,
        "everyone": everyone,
        "has_registrations": has_registrations(day.event),
        "purses": [pool for pool in every_pool if pool.is_lasting],
        "is_latest": day == days[-1],
        "is_today": day == current_day(viewer.campaign),
        "other_days": _other_first_days(viewer, day),
        "pools": pools,
        "page": page,
        "sought": sought,
        "rows": rows,
        "has_stocks": has_stocks,
        "opened_with": opening_of(cells),
        "disputed": [cell for cell in cells if cell.usage.is_disputed],
        "faulty": grid.faulty,
        "refusal": refusal,
    }
    return render(request, "paper/tallies.html", context, status=refusal.status if refusal else 200)


def _save(request: HttpRequest, viewer: Viewer, day: GameDay, grid: Grid) -> Refusal | None:
    mend = Refusal("invalid", "Nothing was saved. Mend these, and save again:")
    try:
        counts = grid.read(request.POST, partial(cells_named, viewer, day))
        if grid.faulty:
            return mend
        write(request, record_tallies, viewer, day, counts)
    except Invalid as invalid:
        if not invalid.fields.keys() <= grid.cells.keys():
            return Refusal("invalid", "Nothing was saved: the characters have changed. Try again.")
        for key, problems in invalid.fields.items():
            grid.cells[key].error = " ".join(problems)
        return mend
    except Refusal as refusal:
        return refusal
    except OperationalError as error:
        if unavailable := unsaved_refusal(error):
            return unavailable
        raise
    noun = "tally" if len(counts) == 1 else "tallies"
    messages.success(request, f"Saved {len(counts)} {noun}." if counts else "Nothing had changed.")
    if grid.has_lost_cells:
        messages.warning(request, "Left out: a character or item that has just left the grid.")
    return None
