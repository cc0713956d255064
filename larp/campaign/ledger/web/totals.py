"""Everyone's pools: a live table of them, and the same table as one form."""

import json
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.safestring import SafeString, mark_safe

from larp.base.prepared import prepared
from larp.base.refusals import Invalid, Refusal
from larp.base.words import counted
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import picker_labels
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import active_characters
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import Balance, Balances
from larp.campaign.ledger.models import LARGEST_TOTAL, Entry, Pool
from larp.campaign.ledger.pools import visible_pools
from larp.campaign.ledger.totals import NewTotal, cell_key, set_totals, totals_of
from larp.campaign.ledger.web.grids import is_count, most_cells
from larp.campaign.web.forms import Values, form_field, form_page, posted
from larp.campaign.web.pages import FORM, campaign_page, campaign_url, go, was_sent_before, write

_DAMAGED = "The form was damaged, so nothing was saved. Enter it again."
_MEND = "Nothing was saved. Mend the totals that are marked, and save again."


@dataclass
class Cell:
    character: Character
    balance: Balance
    text: str
    error: str = ""

    @cached_property
    def key(self) -> str:
        return cell_key(self.character, self.balance.pool.key)

    @property
    def input(self) -> SafeString:
        """Drawn here, since a page has a thousand."""
        key, label = escape(self.key), escape(f"{self.character}: {self.balance.pool}")
        html = (
            f'<input id="{key}" name="{key}" value="{escape(self.text)}" inputmode="numeric" '
            f'enterkeyhint="next" autocomplete="off" aria-label="{label}"'
        )
        if not self.error:
            return mark_safe(f"{html}>")
        return mark_safe(
            f'{html} aria-invalid="true" aria-describedby="{key}.error">'
            f'<small class="errorlist" id="{key}.error">{escape(self.error)}</small>'
        )


class TotalsForm(forms.Form):
    """A cell for each total. Only those that were changed are saved."""

    reason = form_field(Entry, "reason", label="Why", required=True)
    # The totals when the page was drawn, by cell. One field, so that a cell costs only one more.
    opened_with = forms.CharField()

    def __init__(
        self, viewer: Viewer, characters: Sequence[Character], pools: Sequence[Pool], data: Any
    ) -> None:
        super().__init__(data)
        self.fields["reason"].widget.attrs["placeholder"] = "Such as “Opening balances”"
        totals = totals_of(characters, current_day(viewer.campaign))
        self.cells: dict[str, Cell] = {}
        self.rows: list[tuple[Character, list[Cell | str]]] = []
        # A player's pool is typed once, in the row of their first character.
        typed_for: dict[tuple[int | None, str], Character] = {}
        for character in characters:
            row: list[Cell | str] = []
            for pool in pools:
                balance = totals[character.pk].get(pool.key)
                first = typed_for.setdefault((character.player_id, pool.key), character)
                if balance is None:
                    row.append("")
                elif pool.belongs_to_player and first != character:
                    row.append(f"Shared with {first}")
                else:
                    cell = Cell(character, balance, str(balance.total))
                    self.cells[cell.key] = cell
                    row.append(cell)
            self.rows.append((character, row))

    @property
    def opening(self) -> str:
        return json.dumps({key: cell.balance.total for key, cell in self.cells.items()})

    @property
    def faulty(self) -> list[Cell]:
        return [cell for cell in self.cells.values() if cell.error]

    def clean(self) -> Values:
        totals = []
        for key, seen in _parse_opening(self.data.get("opened_with", "")).items():
            text = unicodedata.normalize("NFKC", self.data.get(key, "")).strip()
            if text == "" or (is_count(text) and int(text) == seen):
                continue
            if (cell := self.cells.get(key)) is None:
                lost = f"Nothing was saved: the {text[:20]} that you typed has no cell any more."
                self.add_error(None, f"{lost} Save again to keep the rest.")
                continue
            cell.text = text
            if is_count(text):
                totals.append(NewTotal(cell.character, cell.balance.pool.key, int(text), seen))
                cell.error = totals[-1].objection(cell.balance.total) or ""
            else:
                cell.error = f"Type a whole number from 0 to {LARGEST_TOTAL:,}, with no commas."
        if self.faulty:
            self.add_error(None, _MEND)
        return self.cleaned_data | {"totals": totals}


@campaign_page(Role.STAFF)
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    today = current_day(viewer.campaign)
    characters = _active(viewer.campaign.pk)
    totals = totals_of(characters, today)
    pools = list(visible_pools(viewer).exclude(kind=Pool.Kind.LIMIT))
    rows = "\n".join(
        _row(viewer.campaign.slug, character, label, totals[character.pk], pools)
        for character, label in picker_labels(characters).items()
    )
    context = {"today": today, "pools": pools, "rows": mark_safe(rows)}
    return render(request, "ledger/overview.html", context)


@prepared
def _active(campaign_id: int) -> QuerySet[Character]:
    active = Character.objects.filter(campaign=campaign_id, status=Character.Status.ACTIVE)
    return active.only("uuid", "campaign", "name", "player", "caster")


def _row(
    slug: str, character: Character, label: str, balances: Balances, pools: Sequence[Pool]
) -> str:
    """The table is fetched again after every write, and a template takes ten times as long."""
    link = f'<a href="{campaign_url(slug, "sheet", character.uuid)}">{escape(label)}</a>'
    cells = "</td><td>".join([_reading(balances.get(pool.key)) for pool in pools])
    return f'<tr><th scope="row">{link}</th><td>{cells}</td></tr>'


def _reading(balance: Balance | None) -> str:
    if balance is None:
        return ""
    limit = "" if balance.limit is None else f"<small>/{balance.limit}</small>"
    return f"{balance.total}{limit}{' <small>cursed</small>' * balance.carries_over}"


@campaign_page(Role.STAFF, FORM)
def edit_totals(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """`?pool=` chooses the columns. A page has as many rows as one request can carry."""
    if was_sent_before(request):
        # The first tap moved the totals, so the second would be refused as stale.
        messages.info(request, "That form has been saved once already.")
        return go(viewer, "overview")
    every_pool = list(visible_pools(viewer))
    asked_for = [pool for pool in every_pool if pool.key in request.GET.getlist("pool")]
    pools = asked_for or [pool for pool in every_pool if not pool.is_daily]
    everyone = active_characters(viewer).select_related("player")
    page = Paginator(everyone, max(1, most_cells() // len(pools))).get_page(request.GET.get("page"))
    characters = list(page)
    if request.method == "POST":
        # Rows may have moved to another page, or retired, since the form was drawn.
        ids = _character_ids(_parse_opening(request.POST.get("opened_with", "")))
        drawn = viewer.campaign.characters.filter(uuid__in=ids).select_related("player")
        characters = list(drawn)
    form = TotalsForm(viewer, characters, pools, posted(request))

    def save(values: Values) -> HttpResponse:
        try:
            write(request, set_totals, viewer, values["totals"], values["reason"])
        except Invalid as invalid:
            if not invalid.fields.keys() <= form.cells.keys():
                raise
            for key, problems in invalid.fields.items():
                form.cells[key].error = " ".join(problems)
            raise Refusal("invalid", _MEND) from invalid
        saved = len(values["totals"])
        messages.success(
            request, f"Saved {counted(saved, 'total')}." if saved else "Nothing had changed."
        )
        if page.has_other_pages():
            return HttpResponseRedirect(request.get_full_path())
        return go(viewer, "overview")

    context = {"page": page, "pools": pools, "every_pool": every_pool}
    return form_page(request, form, save, "ledger/totals.html", **context)


def _parse_opening(text: str) -> Mapping[str, int]:
    try:
        opening: dict[str, int] = json.loads(text)
        if len(opening) <= most_cells() and all(type(each) is int for each in opening.values()):
            return opening
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    raise Refusal("invalid", _DAMAGED)


def _character_ids(keys: Iterable[str]) -> set[UUID]:
    try:
        return {UUID(key.partition(".")[0]) for key in keys}
    except ValueError:
        raise Refusal("invalid", _DAMAGED) from None
