"""A list of entries as HTML. A phone fetches it after every change, and a template is too slow."""

from collections.abc import Iterable
from html import escape

from django.template import Context
from django.utils.safestring import SafeString, mark_safe

from larp.campaign.ledger.models import Entry
from larp.campaign.web.pages import campaign_url
from larp.campaign.web.tags import clock_at, write_fields

_EMPTY = '<li class="empty">Nothing yet. Every spend and award will be listed here.</li>'


def draw_history(rows: Iterable[tuple[Entry, bool]], slug: str, csrf_token: str) -> SafeString:
    """Draw `history_rows`."""
    items = "\n".join(
        _item(entry, _undo_form(entry, slug, csrf_token) if can_undo else "")
        for entry, can_undo in rows
    )
    return mark_safe(f'<ul class="list entries">{items or _EMPTY}</ul>')


def _item(entry: Entry, form: str) -> str:
    day, is_reversed = entry.game_day, entry.is_reversed
    opening = '<li class="reversed">' if is_reversed else "<li>"
    tag = ""
    if entry.kind == Entry.Kind.REVERSAL:
        tag = '<span class="tag">Undo</span> '
    elif is_reversed:
        tag = '<span class="tag">Undone</span> '
    elif entry.kind == Entry.Kind.STAKE:
        tag = '<span class="tag">Not for the paper card</span> '
    on_day = f" · {escape(str(day))}" if day.event else ""
    return (
        f"{opening}<div><strong>{escape(entry.headline)}</strong> {tag}"
        f"<bdi>{escape(entry.reason)}</bdi> <small>{clock_at(entry.at, day.event)} · "
        f"<bdi>{escape(str(entry.actor))}</bdi>{on_day}</small></div> {form}</li>"
    )


def _undo_form(entry: Entry, slug: str, csrf_token: str) -> str:
    undo = f"Undo {escape(entry.headline)}"
    confirm = "" if entry.kind == Entry.Kind.SPEND else f' data-confirm="{undo}?"'
    fields = write_fields(Context({"csrf_token": csrf_token}))
    return (
        f'<form method="post" action="{campaign_url(slug, "undo", entry.uuid)}"{confirm}>'
        f'{fields}<button aria-label="{undo}">Undo</button></form>'
    )
