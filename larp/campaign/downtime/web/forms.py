from functools import cached_property
from itertools import groupby
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.db.models import QuerySet

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import LONGEST_NOTE, Character
from larp.campaign.downtime.access import visible_projects
from larp.campaign.downtime.models import Bga
from larp.campaign.downtime.projects import possible_partners, projects_of
from larp.campaign.downtime.queue import ME, NOBODY, QueueFilter
from larp.campaign.downtime.subjects import possible_subjects
from larp.campaign.learning.models import Learnable
from larp.campaign.people.staff import staff_of
from larp.campaign.web.forms import Values, uuid_choice_field


def prose_field(label: str, rows: int, help_text: str = "") -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "dir": "auto"})
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=LONGEST_NOTE, widget=widget
    )


class SubjectField(forms.ChoiceField):
    """Picks one of these formulas, rituals, spells or skills, which it lists by kind."""

    def __init__(self, things: list[Learnable], blank: str = "Choose one", **options: Any) -> None:
        self.things = {each.reference: each for each in things}
        kinds = [
            (f"{kind.title()}s", [(each.reference, each.name) for each in alike])
            for kind, alike in groupby(things, lambda each: each.kind)
        ]
        super().__init__(choices=[("", blank), *kinds], **options)

    def prepare_value(self, value: Any) -> Any:
        return value.reference if isinstance(value, Learnable) else value

    def clean(self, value: Any) -> Learnable | None:
        # As it is stored, and not as the viewer last met it.
        thing = self.things.get(super().clean(value))
        return thing and type(thing)._default_manager.filter(pk=thing.pk).first()


def split_by_learning(
    viewer: Viewer, character: Character
) -> tuple[list[Learnable], list[Learnable]]:
    """The possible subjects that a character can teach, and those that they have yet to learn."""
    ranks = {each.subject_key: each.rank for each in character.grants.all()}
    things = [(each, ranks.get((each.kind, each.pk))) for each in possible_subjects(viewer)]
    return [x for x, rank in things if rank], [x for x, rank in things if rank is None]


def character_field(rows: QuerySet[Character], **options: Any) -> forms.Field:
    """For staff, who need the player's name to tell two of one name apart."""
    field = uuid_choice_field(rows.select_related("player"), **options)
    field.label_from_instance = lambda each: f"{each} ({each.player})"  # type: ignore[method-assign,assignment]
    return field


class BgaForm(forms.Form):
    kind = forms.ChoiceField(label="What kind?", choices=Bga.Kind.choices, widget=forms.RadioSelect)

    def __init__(self, viewer: Viewer, character: Character, data: Any, initial: Values) -> None:
        super().__init__(data, initial=initial)
        theirs = visible_projects(viewer).filter(pk__in=projects_of(character))
        project = uuid_choice_field(theirs, required=False)
        project.label_from_instance = lambda each: each.title  # type: ignore[method-assign,assignment,attr-defined]
        known, unknown = split_by_learning(viewer, character)
        self.fields |= {
            "project": project,
            "partner": uuid_choice_field(
                possible_partners(viewer).exclude(pk=character.pk),
                label="With whom?",
                help_text=f"They spend one {viewer.campaign.bga_term} too, naming {character}.",
                required=False,
            ),
            "taught": SubjectField(known, label="What to teach", required=False),
            "wanted": SubjectField(
                unknown, "Whatever they teach", label="What to learn", required=False
            ),
            "text": prose_field(f"What does {character} do, or ask?", 8),
        }

    @property
    def subject_field_name(self) -> str:
        return "taught" if self.cleaned_data.get("kind") == Bga.Kind.TEACH else "wanted"

    def contents(self) -> Values:
        values = {name: self.cleaned_data[name] for name in ("kind", "text", "project", "partner")}
        return values | {"subject": self.cleaned_data[self.subject_field_name]}


class AnswerForm(forms.Form):
    verdict = forms.ChoiceField(
        choices=[("accepted", "Accept"), ("refused", "Refuse"), ("", "Not decided")],
        required=False,
        widget=forms.RadioSelect,
    )
    answer = prose_field("Answer", 5, "The player reads this once you release the answers.")
    notes = prose_field("Private notes", 2, "For staff alone, before the release and after.")
    revision = forms.IntegerField(widget=forms.HiddenInput, min_value=0, required=False)


class FilterForm(forms.Form):
    """The queue's filter. It is in the address, and goes along to each BGA's page."""

    assigned = forms.ChoiceField(label="Assigned to", required=False)
    kind = forms.ChoiceField(choices=[("", "Any"), *Bga.Kind.choices], required=False)
    stage = forms.ChoiceField(
        choices=[("", "Any"), ("waiting", "Waiting"), ("answered", "Answered")], required=False
    )
    name = forms.CharField(label="Character or player", max_length=100, required=False)

    def __init__(self, viewer: Viewer, data: Any) -> None:
        super().__init__(data, auto_id="filter_%s")
        self.staff = list(staff_of(viewer).order_by("sort_key"))
        others = [(str(each.uuid), each.name) for each in self.staff if each != viewer.member]
        self.fields["assigned"].choices = [("", "Anyone"), (ME, "Me"), (NOBODY, "Nobody"), *others]  # type: ignore[attr-defined]

    @property
    def is_shared(self) -> bool:
        """Whether there is anyone to share the queue with."""
        return len(self.staff) > 1

    @cached_property
    def chosen(self) -> QueueFilter:
        """A bad value filters nothing, and the queue marks it."""
        self.is_valid()
        return QueueFilter(**self.cleaned_data)

    @property
    def query(self) -> str:
        values = {name: value for name, value in vars(self.chosen).items() if value}
        return f"?{urlencode(values)}" if values else ""


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[UUID]:
        return [forms.UUIDField().clean(each) for each in value or ()]


class AssignmentForm(forms.Form):
    bgas = IdsField(required=False)

    def __init__(self, viewer: Viewer, data: Any) -> None:
        super().__init__(data)
        self.fields["to"] = uuid_choice_field(staff_of(viewer), required=False)
