from typing import Any

from django import forms

from larp.base.edits import Edit
from larp.base.web.edits import track_changes
from larp.base.words import quoted
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.casters import NUMBERS, numbers_used_by
from larp.campaign.characters.models import caster_labels
from larp.campaign.characters.pickers import MemberField
from larp.campaign.characters.web.characters import pool_total_field
from larp.campaign.fields.values import Cell
from larp.campaign.fields.web.forms import ValuesForm
from larp.campaign.joining.applying import details_of
from larp.campaign.joining.contents import Contents, is_about_player
from larp.campaign.joining.models import LONGEST_NOTE, Application
from larp.campaign.people.members import visible_members
from larp.campaign.web.forms import form_field

_PRIVATE = "Private: of the staff, only those whom the organisers name can read it."


class StartForm(forms.Form):
    player_name = form_field(
        Application,
        "player_name",
        label="Your name",
        required=True,
        help_text="Your own, and not your character's.",
        widget=forms.TextInput({"autocomplete": "name", "dir": "auto"}),
    )
    email = form_field(
        Application,
        "email",
        label="Email address",
        help_text=f"Optional. {_PRIVATE}",
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class DetailsForm(StartForm, ValuesForm):
    """An application's details and answers. Its `sections` hold the inputs by heading and group."""

    character_name = form_field(
        Application,
        "character_name",
        label="Character's name",
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )
    caster = forms.ChoiceField(label="Kind of caster")

    def __init__(self, data: Any, contents: Contents) -> None:
        ValuesForm.__init__(self, data)
        application = contents.application
        self.fields = {name: self.fields[name] for name in details_of(application)}
        self.fields["caster"].choices = caster_labels(application.campaign).items()  # type: ignore[attr-defined]
        self.initial = {name: getattr(application, name) for name in self.fields}
        player = {"": [self[name] for name in StartForm.base_fields if name in self.fields]}
        character = {"": [self["character_name"], self["caster"]]}
        # The holder is yet to be made, and lends the inputs only its id.
        holder = Member(uuid=application.uuid)
        for field in contents.fields:
            hints = [field.hint, _PRIVATE * field.is_private]
            if field in contents.unfit:
                hints.append(f"You put {quoted(contents.unfit[field])}, which no longer fits.")
            value, hint = contents.values.get(field, []), " ".join(filter(None, hints))
            groups = player if is_about_player(field) else character
            groups.setdefault(field.group, []).append(
                self.add(Cell(field, holder), value, field.name, hint)
            )
        self.sections = {} if application.member else {"About you": player}
        self.sections["Your character"] = character
        track_changes(self)

    def edit(self) -> Edit:
        """What was changed, with each answer under its field's id."""
        changes = self.changes()
        return Edit(
            {self.key_of(name): value for name, value in changes.items()},
            {self.key_of(name): value for name, value in changes.seen.items()},
        )

    def key_of(self, name: str) -> str:
        return str(self.cells[name].field.uuid) if name in self.cells else name


class RankForm(forms.Form):
    """What a button of the list of skills sends: a skill's id and the rank that is wanted."""

    pick = forms.RegexField(r"^[0-9a-f-]{36}:[0-9]{1,3}\Z")


class DecisionForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)


class ApprovalForm(DecisionForm):
    bones = pool_total_field("Usually 10 to 28. What their skills give is added to it.")
    full_mana = pool_total_field("What their skills give is added to it.")
    player = MemberField(
        label="Whose character",
        required=False,
        empty_label="A new player's",
        help_text="If you choose a known player, their details and email address stay as they "
        "are, and the applicant is not signed in as them.",
    )
    is_namesake = forms.BooleanField(
        label="This is a different person with the same name", required=False
    )

    def __init__(
        self, data: Any, viewer: Viewer, application: Application, *, has_namesake: bool
    ) -> None:
        super().__init__(data, initial={"revision": application.revision})
        self.fields["bones"].label = viewer.campaign.bones_term
        self.fields["full_mana"].label = viewer.campaign.full_mana_term
        self.fields["player"].queryset = visible_members(viewer)  # type: ignore[attr-defined]
        for name in set(NUMBERS) - set(numbers_used_by(application.caster)):
            del self.fields[name]
        if application.member:
            del self.fields["player"]
        if not has_namesake:
            del self.fields["is_namesake"]


class NoteForm(DecisionForm):
    note = forms.CharField(
        label="What should they change?",
        max_length=LONGEST_NOTE,
        help_text="They read this at their own link. So can all staff: write nothing private.",
        widget=forms.Textarea({"rows": 5, "dir": "auto"}),
    )
