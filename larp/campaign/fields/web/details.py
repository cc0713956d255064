"""The fields of one character or player: reading, editing, and their history."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import member_labels
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import require_own_or_staff
from larp.campaign.fields import privacy
from larp.campaign.fields.access import Change, Rights, whom_to_ask
from larp.campaign.fields.display import fields_of_player
from larp.campaign.fields.models import Field, Holder, Proposal
from larp.campaign.fields.queries import (
    Answers,
    fields_for,
    get_holder,
    history_of,
    holder_in,
    open_proposals,
)
from larp.campaign.fields.values import Cell, change_values
from larp.campaign.fields.web.forms import ValuesForm
from larp.campaign.people.members import get_player
from larp.campaign.web.forms import Values, form_field, form_page, posted
from larp.campaign.web.pages import FORM, campaign_page, go, page_url, paged, write

_HIDDEN = "What you enter replaces what is there. Leave it empty to keep that."


class EmailForm(forms.Form):
    email = form_field(Member, "email")


@campaign_page(Role.PLAYER)
def player(request: HttpRequest, viewer: Viewer, member_id: UUID | None = None) -> HttpResponse:
    member, rights = get_player(viewer, member_id or viewer.member.uuid), Rights(viewer)
    context = {
        "member": member,
        "title": member_labels([member])[member] if viewer.is_staff else str(member),
        "details": fields_of_player(viewer, member),
        "characters": member.characters.all(),
        "email": member.email if rights.reads_email(member) else None,
        "changes_email": rights.changes_email(member),
    }
    if context["email"] is None:
        context["whom_to_ask"] = whom_to_ask(viewer.campaign)
    return render(request, "people/player.html", context)


@campaign_page(Role.PLAYER, FORM)
def edit_email(request: HttpRequest, viewer: Viewer, member_id: UUID) -> HttpResponse:
    member = get_player(viewer, member_id)
    privacy.require_email_rights(viewer, member)
    may_read = Rights(viewer).reads_email(member)
    form = EmailForm(posted(request), initial={"email": member.email if may_read else ""})
    form.fields["email"].help_text = "Optional, and private." if may_read else _HIDDEN
    track_changes(form)

    def save(_: Values) -> HttpResponse:
        write(request, privacy.set_email, viewer, member, changed_values(form))
        messages.success(request, "Saved.")
        return go(viewer, "player", member.uuid)

    return form_page(
        request,
        form,
        save,
        "fields/edit.html",
        title=f"Email address of {member}",
        groups={"": [(form["email"], None)]},
        **_frame(viewer, member, is_private=True),
    )


@campaign_page(Role.PLAYER, FORM)
def edit_details(
    request: HttpRequest, viewer: Viewer, is_private: bool = False, **ids: UUID
) -> HttpResponse:
    holder = get_holder(viewer, **ids)
    if isinstance(holder, Character):
        require_own_or_staff(viewer, holder)
    fields = [each for each in fields_for(viewer, holder) if each.is_private == is_private]
    rights, answers = Rights(viewer), Answers(fields, [holder])
    proposals, form = open_proposals(viewer, holder), ValuesForm(posted(request))
    # Each field that may be changed has an input, and each other one has its name and value.
    groups: dict[str, list[tuple[object, object]]] = {}
    for field in fields:
        may_read, proposal = rights.reads(field, holder), proposals.get(field.pk)
        change, owner = rights.changes(field, holder), holder_in(field, holder)
        text = answers.text(field, holder) if may_read else "Hidden"
        if change and owner:
            value = answers.value(field, holder) if may_read else []
            if change is Change.IF_APPROVED and proposal and proposal.is_waiting:
                value = proposal.value
            hint = hint_for(field, holder, change, may_read)
            bound = form.add(Cell(field, owner), value, field.name, hint)
            groups.setdefault(field.group, []).append((bound, _news(proposal, text)))
        elif text:
            groups.setdefault(field.group, []).append((None, (field.name, text)))
    track_changes(form)
    frame = _frame(viewer, holder, is_private=is_private)

    def save(_: Values) -> HttpResponse:
        changes = form.changes()
        write(request, change_values, viewer, {name: form.cells[name] for name in changes}, changes)
        ways = {rights.changes(form.cells[name].field, holder) for name in changes}
        waits = " What needs approval has been sent to staff." * (Change.IF_APPROVED in ways)
        messages.success(request, f"Saved.{waits}" if changes else "Nothing was changed.")
        return HttpResponseRedirect(str(frame["back"]))

    title = f"{'Private details' if is_private else 'Details'} of {holder}"
    return form_page(request, form, save, "fields/edit.html", title=title, groups=groups, **frame)


@campaign_page(Role.PLAYER)
def history(request: HttpRequest, viewer: Viewer, **ids: UUID) -> HttpResponse:
    holder = get_holder(viewer, **ids)
    is_private = "private" in request.GET
    revisions = history_of(viewer, holder).filter(field__is_private=is_private)
    context = {"page": paged(request, revisions), **_frame(viewer, holder, is_private=is_private)}
    return render(request, "fields/history.html", context)


def _frame(viewer: Viewer, holder: Holder, *, is_private: bool) -> dict[str, object]:
    is_character = isinstance(holder, Character)
    history_route = "character-field-history" if is_character else "player-field-history"
    return {
        "holder": holder,
        "is_private": is_private,
        "whom_to_ask": whom_to_ask(viewer.campaign) if is_private else "",
        "back": page_url(viewer, "sheet" if is_character else "player", holder.uuid),
        "history_url": page_url(viewer, history_route, holder.uuid) + "?private" * is_private,
    }


def hint_for(field: Field, holder: Holder, change: Change, may_read: bool) -> str:
    is_shared = isinstance(holder, Character) and field.belongs_to == Field.BelongsTo.PLAYER
    hints = {
        field.hint: True,
        "About the player, whichever character they play.": is_shared,
        "The player does not see this.": field.seen_by == Field.SeenBy.STAFF,
        "Staff must approve a change.": change is Change.IF_APPROVED,
        _HIDDEN: not may_read,
    }
    return " ".join(hint for hint, applies in hints.items() if hint and applies)


def _news(proposal: Proposal | None, stored: str) -> str:
    if proposal is None:
        return ""
    asked = f"“{proposal.text}”" if proposal.text else "Emptying this"
    if proposal.is_waiting:
        return f"{asked} awaits approval. Until then it is {f'“{stored}”' if stored else 'empty'}."
    return f"{asked} was refused: {proposal.comment}"
