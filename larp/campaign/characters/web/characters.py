from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters import roster
from larp.campaign.characters.cabals import visible_cabals
from larp.campaign.characters.models import DETAILS, LONGEST_NOTE, Cabal, Character
from larp.campaign.characters.pickers import MemberField
from larp.campaign.characters.queries import get_character, require_own_or_staff
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of
from larp.campaign.ledger.models import BONES, FULL_MANA
from larp.campaign.people.members import visible_members
from larp.campaign.people.web.namesakes import ask_about_namesake
from larp.campaign.web.forms import Values, form_field, form_page, posted, use_campaign_terms
from larp.campaign.web.pages import FORM, campaign_page, go, page_url, write


def pool_total_field(help_text: str = "") -> forms.IntegerField:
    most = roster.MOST_BONES_OR_MANA
    return forms.IntegerField(min_value=0, max_value=most, required=False, help_text=help_text)


def _notes_field(label: str, help_text: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=help_text,
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 4}),
    )


class NotesForm(forms.Form):
    player_notes = _notes_field("Player's notes", "The player and staff can read and edit these.")


class CharacterForm(NotesForm, forms.ModelForm[Character]):
    player = MemberField(required=False, empty_label="A new player, or an NPC")
    new_player = form_field(
        Member,
        "name",
        label="New player's name",
        required=False,
        help_text="They need no email address. With no player, the character is an NPC.",
    )
    bones = pool_total_field("A ritualist's capacity, usually 10 to 28.")
    full_mana = pool_total_field()
    cabal = forms.ModelChoiceField(
        Cabal.objects.none(), required=False, to_field_name="uuid", empty_label="None"
    )
    assists_only = forms.BooleanField(label="May assist in rituals, but never lead", required=False)
    staff_notes = _notes_field("Staff notes", "Only staff can read these.")

    field_order = ["name", "player", "new_player", "caster", "bones", "full_mana", "cabal"]
    field_order += ["assists_only"]

    class Meta:
        model = Character
        fields = [name for name in DETAILS if name not in ("may_lead", "status")]
        labels = {"name": "Character's name"}
        widgets = {"caster": forms.RadioSelect}

    def __init__(self, viewer: Viewer, data: Any, initial: Values | None = None) -> None:
        super().__init__(data, initial=initial)
        self.fields["player"].queryset = visible_members(viewer)  # type: ignore[attr-defined]
        self.fields["cabal"].queryset = visible_cabals(viewer)  # type: ignore[attr-defined]
        ask_about_namesake(self, viewer, "new_player")
        use_campaign_terms(self, viewer.campaign)


@campaign_page(Role.STAFF, FORM)
def new_character(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(_: Values) -> HttpResponse:
        character = write(request, roster.enrol_character, viewer, _details(form))
        messages.success(request, f"Created {character}.")
        return go(viewer, "sheet", character.uuid)

    form = CharacterForm(viewer, posted(request))
    del form.fields["player_notes"]
    back = page_url(viewer, "characters")
    return form_page(request, form, save, title="New character", button="Create", back=back)


@campaign_page(Role.STAFF, FORM)
def edit_character(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    balances = balances_of(character, current_day(viewer.campaign))
    initial = {name: getattr(character, name) for name in DETAILS} | {
        "bones": balances[BONES].total,
        "full_mana": balances[FULL_MANA].total,
        "assists_only": not character.may_lead,
    }
    form = CharacterForm(viewer, posted(request), initial)
    return _edit(request, viewer, character, form, f"Edit {character}")


@campaign_page(Role.PLAYER, FORM)
def edit_notes(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    require_own_or_staff(viewer, character)
    form = NotesForm(posted(request), initial={"player_notes": character.player_notes})
    return _edit(request, viewer, character, form, f"Notes on {character}")


def _edit(
    request: HttpRequest, viewer: Viewer, character: Character, form: forms.BaseForm, title: str
) -> HttpResponse:
    track_changes(form)

    def save(values: Values) -> HttpResponse:
        changes = changed_values(form, _details)
        if "new_player" in changes:
            changes["player"] = values["player"]
        saved = write(request, roster.edit_character, viewer, character, changes)
        messages.success(request, f"Saved {saved}.")
        return go(viewer, "sheet", character.uuid)

    back = page_url(viewer, "sheet", character.uuid)
    context = {"title": title, "button": "Save", "back": back, "character": character}
    return form_page(request, form, save, "characters/edit.html", **context)


def _details(form: forms.BaseForm) -> Values:
    details = dict(form.cleaned_data)
    if "assists_only" in details:
        details["may_lead"] = not details.pop("assists_only")
    return details
