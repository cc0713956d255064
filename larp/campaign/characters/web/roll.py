"""The list of characters. Its rows are drawn here, as a template would take three times as long."""

from html import escape

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString, mark_safe

from larp.base.models import UUIDModel
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import visible_characters
from larp.campaign.events.days import current_day
from larp.campaign.fields.web.table import Table, row_urls
from larp.campaign.ledger.balances import Balances, balances_of_all
from larp.campaign.ledger.models import FATIGUE, MANA
from larp.campaign.web.pages import campaign_page, paged
from larp.campaign.web.tags import icon


@campaign_page(Role.PLAYER)
def character_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    characters = visible_characters(viewer).select_related(None).select_related("player")
    table = Table(request, viewer, characters.defer("player_notes", "staff_notes"))
    page, today = paged(request, table.rows), current_day(viewer.campaign)
    casters = [each for each in page if each.caster != Character.Caster.NONE]
    draw = _Cells(viewer, balances_of_all(casters, today))
    rows = [(draw(character), cells) for character, cells in table.cells(list(page))]
    context = {"page": page, "rows": rows, "table": table, "today": today, "has_casters": casters}
    return render(request, "characters/list.html", context)


class _Cells:
    """Draws a character's name, their player, and what they have left to cast with."""

    def __init__(self, viewer: Viewer, balances: dict[int, Balances]) -> None:
        self._viewer, self._balances = viewer, balances
        self._urls = {route: row_urls(viewer, route) for route in ("sheet", "player")}

    def __call__(self, character: Character) -> SafeString:
        name, player = self._link("sheet", character), character.player
        if not character.is_active:
            name += f' <span class="tag">{character.get_status_display()}</span>'
        if player and self._viewer.is_staff:
            played_by = self._link("player", player)
        else:
            played_by = escape(str(player or "NPC"))
        amounts = f"<td>{self._amounts(character)}</td>" if self._balances else ""
        return mark_safe(f'<th scope="row">{name}</th><td>{played_by}</td>{amounts}')

    def _link(self, route: str, row: UUIDModel) -> str:
        return f'<a href="{self._urls[route](row)}">{escape(str(row))}</a>'

    def _amounts(self, character: Character) -> str:
        campaign, amounts = self._viewer.campaign, []
        if character.is_ritualist:
            fatigue = self._balances[character.pk][FATIGUE]
            term = f"{campaign.bones_term} available"
            amounts.append(_amount("bones", fatigue.available, fatigue.limit, term))
        if character.is_mana_caster:
            mana = self._balances[character.pk][MANA]
            amounts.append(_amount("mana", mana.total, mana.limit, campaign.mana_term))
        return " ".join(amounts)


def _amount(kind: str, left: int, limit: int | None, term: str) -> str:
    return (
        f'<span class="amount {kind}">{icon(kind)}{left}<small>/{limit}</small>'
        f'<span class="unseen">{escape(term)}</span></span>'
    )
