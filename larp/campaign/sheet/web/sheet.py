"""The character sheet, and spending from it."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.cabals import cabal_of
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character, is_rival, own_characters, plays
from larp.campaign.downtime.summary import downtime_summary
from larp.campaign.events.days import current_day
from larp.campaign.fields.display import fields_on_sheet
from larp.campaign.formulas.queries import grimoire_of
from larp.campaign.games import games
from larp.campaign.ledger import services as ledger
from larp.campaign.ledger.balances import balances_of, spendable
from larp.campaign.ledger.models import LARGEST_TOTAL, Entry
from larp.campaign.ledger.queries import newest_entries
from larp.campaign.ledger.web.belongings import belongings
from larp.campaign.ledger.web.entries import history_rows
from larp.campaign.notices.queries import unread_notices
from larp.campaign.outbox.queries import refusals_on_sheet
from larp.campaign.sheet.alerts import sheet_alerts
from larp.campaign.sheet.web.known import duels, known_on_sheet
from larp.campaign.sheet.web.parts import gauges_of, stock_row
from larp.campaign.web.forms import Values, posted, submit
from larp.campaign.web.pages import FORM, campaign_page, page_url, write

RECENT_ENTRIES = 5
STOCK_KINDS = ("prepared", "daily_uses", "items")
# A cookie that the shell sets. Without scripts or storage, the plain page is the one that works.
KEEPS_SHEET = "keeps_sheet"


class SpendForm(forms.Form):
    pool = forms.SlugField()
    amount = forms.IntegerField(min_value=1, max_value=LARGEST_TOTAL)
    reason = forms.CharField(max_length=200, required=False)


@campaign_page(Role.PLAYER, FORM)
def sheet(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    if request.method == "GET" and KEEPS_SHEET in request.COOKIES and plays(viewer, character):
        return HttpResponseRedirect(f"{page_url(viewer, 'my-sheet')}#{character.uuid}")

    def save(values: Values) -> HttpResponse:
        write(request, ledger.spend, viewer, character, **values)
        return HttpResponseRedirect(page_url(viewer, "sheet", character.uuid) + "?spent")

    form = SpendForm(posted(request))
    outcome = submit(form, save)
    if isinstance(outcome, HttpResponse):
        return outcome
    own = own_characters(viewer) if plays(viewer, character) else ()
    context = sheet_context(viewer, character, current_day(viewer.campaign), own, form)
    context["just_spent"] = "spent" in request.GET
    return render(request, "sheet/sheet.html", context, status=outcome)


def sheet_context(
    viewer: Viewer,
    character: Character,
    today: GameDay,
    own: Iterable[Character],
    form: SpendForm | None = None,
) -> dict[str, Any]:
    context = ledger_context(viewer, character, today)
    gauges = gauges_of(viewer, character, context["balances"], form.data if form else {})
    is_closed = is_rival(viewer, character)
    sees_downtime = plays(viewer, character) or (viewer.is_staff and not is_closed)
    for game in games():
        context |= game.sheet_context(viewer, character, today)
    context |= belongings(viewer, character, today)
    for kind in STOCK_KINDS:
        context[kind] = [stock_row(viewer, character, each) for each in context[kind]]
    downtime = downtime_summary(viewer.campaign, character) if sees_downtime else None
    unread = downtime.unread if downtime and plays(viewer, character) else 0
    notices = unread_notices(viewer, character)
    grimoire = None if is_closed else grimoire_of(viewer, character)
    return context | {
        "character": character,
        "cabal": cabal_of(viewer, character),
        "is_own": plays(viewer, character),
        "others": [other for other in own if other != character],
        "today": today,
        "form": form,
        "gauges": gauges,
        "daily_gauges": [each for each in gauges if each.is_daily],
        "lasting_gauges": [each for each in gauges if not each.is_daily],
        "is_cursed": any(each.carries_over for each in context["balances"]),
        "casts": character.caster != Character.Caster.NONE,
        "known": known_on_sheet(viewer, character, context["balances"]),
        "details": fields_on_sheet(viewer, character),
        "refusals": refusals_on_sheet(viewer, character),
        "notices": tuple(map(str, notices)),
        "newest_notice_id": notices[0].uuid if notices else None,
        "sheet_alerts": sheet_alerts(viewer.campaign, character, unread),
        "last_spend": _slip_to_undo(viewer, context["recent"]),
        "grimoire": grimoire,
        "duels": grimoire is None or duels(character, grimoire),
        "downtime": downtime,
    }


def ledger_context(viewer: Viewer, character: Character, today: GameDay) -> dict[str, Any]:
    """No other part of a sheet may depend on a spend or an award: phones then fetch only this."""
    return {
        "recent": history_rows(viewer, newest_entries(viewer, character, RECENT_ENTRIES)),
        "balances": spendable(
            character, balances_of(character, today), with_hidden=viewer.is_staff
        ),
    }


def _slip_to_undo(viewer: Viewer, recent: list[tuple[Entry, bool]]) -> Entry | None:
    """The newest entry, if it is a spend of the viewer's own that they can still undo."""
    for entry, can_undo in recent[:1]:
        if can_undo and entry.kind == Entry.Kind.SPEND and entry.actor_id == viewer.member.pk:
            return entry
    return None
