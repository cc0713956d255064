"""History, undo, and corrections by staff."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.base.refusals import NotFound
from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import get_character, plays
from larp.campaign.events.days import current_day, get_day
from larp.campaign.ledger import services
from larp.campaign.ledger.balances import balances_of, has_pool
from larp.campaign.ledger.models import LARGEST_TOTAL, Entry
from larp.campaign.ledger.queries import get_entry, history, reversal_refusal
from larp.campaign.web.forms import Values, form_field, form_page, posted
from larp.campaign.web.pages import (
    BUTTON,
    FORM,
    campaign_page,
    flash_result,
    go,
    page_url,
    paged,
    write,
)


class AdjustForm(forms.Form):
    # A choice, since a phone's number pad has no minus sign.
    sign = forms.TypedChoiceField(
        label="Change",
        choices=[(1, "Add"), (-1, "Take away")],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    amount = forms.IntegerField(min_value=1, max_value=LARGEST_TOTAL)
    reason = form_field(
        Entry, "reason", required=True, help_text="The player sees this, unless the pool is hidden."
    )

    def __init__(self, choices: list[tuple[str, str]], data: Any) -> None:
        super().__init__(data)
        self.fields = {"pool": forms.ChoiceField(choices=choices), **self.fields}


def history_rows(viewer: Viewer, entries: Iterable[Entry]) -> list[tuple[Entry, bool]]:
    """Each entry, and whether to offer to undo it."""
    return [(entry, reversal_refusal(viewer, entry) is None) for entry in entries]


@campaign_page(Role.PLAYER)
def character_history(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    page = paged(request, history(viewer, character))
    context = {"character": character, "page": page, "rows": history_rows(viewer, page)}
    return render(request, "sheet/history.html", context)


@campaign_page(Role.PLAYER, BUTTON)
def undo(request: HttpRequest, viewer: Viewer, entry_id: UUID) -> HttpResponse:
    entry = get_entry(viewer, entry_id)
    what = f"{abs(entry.amount)} {entry.subject}" if entry.amount else f"the gift of {entry.stock}"
    with flash_result(request, f"Undone: {what}."):
        write(request, services.reverse, viewer, entry)
    if entry.player_id and not (viewer.is_staff or plays(viewer, entry.character)):
        # It is in a player's pool, and the character has changed hands since.
        return go(viewer, "my-sheet")
    return go(viewer, "sheet", entry.character.uuid)


@campaign_page(Role.STAFF, FORM)
def adjust(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    """Adjust a pool. With `?day=`, as from a refused spend, correct that game day's pools."""
    character, day = get_character(viewer, character_id), _day_asked_for(request, viewer)
    back = page_url(viewer, "refused-spends") if day else page_url(viewer, "sheet", character.uuid)

    def save(values: Values) -> HttpResponse:
        pool, amount, reason = values["pool"], values["sign"] * values["amount"], values["reason"]
        entry = write(request, services.adjust, viewer, character, pool, amount, reason, day)
        messages.success(request, f"Recorded {entry}.")
        return HttpResponseRedirect(back)

    balances = balances_of(character, day or current_day(viewer.campaign))
    choices = [
        (key, f"{each.pool} ({each.total} that day)" if day else f"{each.pool} (now {each.total})")
        for key, each in balances.items()
        if has_pool(character, each.pool) and (each.pool.is_daily or not day)
    ]
    return form_page(
        request,
        AdjustForm(choices, posted(request)),
        save,
        title=f"Award or correct: {character}",
        intro=f"This corrects {day}." if day else "",
        button="Record it",
        back=back,
    )


def _day_asked_for(request: HttpRequest, viewer: Viewer) -> GameDay | None:
    if "day" not in request.GET:
        return None
    try:
        return get_day(viewer.campaign, UUID(request.GET["day"])).counts_as
    except ValueError:
        raise NotFound("game day") from None
