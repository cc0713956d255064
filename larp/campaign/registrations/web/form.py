"""The form on which a player registers, and on which staff do it for them."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from larp.base.edits import Edit
from larp.base.refusals import Conflict
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.events.services import get_event
from larp.campaign.fields.access import Rights, whom_to_ask
from larp.campaign.fields.queries import Answers, history_of, registration_fields
from larp.campaign.fields.values import Cell
from larp.campaign.fields.web.details import hint_for
from larp.campaign.fields.web.forms import ValuesForm
from larp.campaign.people.members import get_player
from larp.campaign.registrations import services
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import places_left, registration_of
from larp.campaign.registrations.roll import why_closed
from larp.campaign.web.forms import Values, form_field, form_page, posted
from larp.campaign.web.pages import FORM, campaign_page, page_url, write

_CREW, _UNDECIDED = "crew", "undecided"
_RECENT_CHANGES = 30


class RegistrationForm(ValuesForm):
    part = forms.ChoiceField(label="Coming as", widget=forms.RadioSelect)

    def __init__(
        self, data: Any, viewer: Viewer, event: Event, player: Member, stored: Registration | None
    ) -> None:
        super().__init__(data)
        # Each field has an input, or else its name and its value.
        self.lines: list[tuple[forms.BoundField | None, str, str]] = []
        self.has_private = False
        stored_part = self._add_parts(player, stored)
        self._add_fields(viewer, event, player, stored)
        if viewer.is_staff:
            hint = (
                "0 means that it is paid." if stored else "Leave this empty for the event's price."
            )
            self.fields["owed"] = form_field(
                Registration, "owed", required=False, initial=None, help_text=hint
            )
            self.initial["owed"] = stored.owed if stored else None
        track_changes(self, part=stored_part)

    def arguments(self) -> tuple[Edit, dict[str, Any], Edit]:
        """What was changed, as the services take it."""
        details = changed_values(self, self._details)
        if details.get("owed", 0) is None:
            del details["owed"]
        answers = changed_values(self, lambda form: {x: form.cleaned_data[x] for x in self.cells})
        return details, {name: self.cells[name].field for name in answers}, answers

    def _details(self, form: forms.BaseForm) -> Values:
        part = form.cleaned_data["part"]
        return {
            "character": self._characters.get(part),
            "is_crew": part == _CREW,
            "owed": form.cleaned_data.get("owed"),
        }

    def _add_parts(self, player: Member, stored: Registration | None) -> str:
        active = player.characters.filter(status=Character.Status.ACTIVE)
        self._characters = {str(each.uuid): each for each in active}
        choices = {key: each.name for key, each in self._characters.items()}
        part = _UNDECIDED
        if stored and stored.is_crew:
            part = _CREW
        elif stored and stored.playing:
            part = str(stored.playing.uuid)
        if not choices or (stored and part == _UNDECIDED):
            choices[_UNDECIDED] = "A player, with no character yet"
        choices[_CREW] = "Crew"
        self.fields["part"].choices = choices  # type: ignore[attr-defined]
        is_obvious = not stored and len(self._characters) == 1
        self.initial["part"] = next(iter(choices)) if is_obvious else part if stored else ""
        return part

    def _add_fields(
        self, viewer: Viewer, event: Event, player: Member, stored: Registration | None
    ) -> None:
        rights = Rights(viewer)
        fields = [x for x in registration_fields(viewer.campaign, event) if rights.knows(x, player)]
        answers = Answers(fields, [stored] if stored else [])
        for field in fields:
            self.has_private |= field.is_private
            # A first answer replaces nothing, so there is nothing to warn of.
            is_hidden = stored is not None and not rights.reads(field, player)
            held = stored if not is_hidden else None
            if change := rights.changes(field, player):
                hint = hint_for(field, player, change, may_read=not is_hidden)
                hint = f"Private. {hint}" if field.is_private else hint
                value = answers.value(field, held) if held else []
                self.lines.append((self.add(Cell(field, player), value, field.name, hint), "", ""))
            elif held and (text := answers.text(field, held)):
                self.lines.append((None, field.name, text))


@campaign_page(Role.PLAYER, FORM)
def edit_registration(
    request: HttpRequest, viewer: Viewer, event_id: UUID, member_id: UUID
) -> HttpResponse:
    event, player = get_event(viewer, event_id), get_player(viewer, member_id)
    # A form that is sent too late comes back with the reason, and with what was typed.
    if request.method != "POST" and (reason := why_closed(viewer, event)):
        raise Conflict("registration_closed", reason)
    stored, is_own = registration_of(viewer, event, player), player == viewer.member
    form = RegistrationForm(posted(request), viewer, event, player, stored)
    back = page_url(viewer, "event" if is_own else "registrations", event.uuid)
    is_joining = stored is None or stored.is_withdrawn

    def save(_: Values) -> HttpResponse:
        if stored and "keep_withdrawn" in request.POST:
            saved = write(request, services.update_registration, viewer, stored, *form.arguments())
        else:
            saved = write(request, services.register, viewer, event, player, *form.arguments())
        who = "You are" if is_own else f"{player} is"
        messages.success(request, f"Saved. {who} {saved.get_state_display().lower()}.")
        return HttpResponseRedirect(back)

    joins = "I'm coming" if is_own else "Register them"
    return form_page(
        request,
        form,
        save,
        "registrations/form.html",
        title=f"Register for {event}" if is_own else f"{player} at {event}",
        button=joins if is_joining else "Save",
        event=event,
        stored=stored,
        back=back,
        is_full=places_left(event) == 0 and (is_joining or (stored and stored.is_crew)),
        whom_to_ask=whom_to_ask(viewer.campaign) if form.has_private else "",
        history=history_of(viewer, stored)[:_RECENT_CHANGES] if stored else (),
    )
