"""What an application asks and holds, under the campaign's rules as they are now."""

from functools import cached_property

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from larp.base.words import quoted
from larp.campaign.campaigns.models import Campaign, Event
from larp.campaign.characters.models import Character
from larp.campaign.fields import kinds
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import choices_held_by, fields_of
from larp.campaign.joining.models import Answer, Application
from larp.campaign.skills.starting import StartingSkills


def coming_events(campaign: Campaign) -> QuerySet[Event]:
    events = campaign.events.filter(state__in=(Event.State.PLANNED, Event.State.OPEN))
    return events.filter(ends_on__gte=campaign.today).order_by("starts_on", "id")


def asked_fields(campaign: Campaign) -> list[Field]:
    """The fields that a player may fill in, and the others that they would see on their sheet.

    A race, say, is chosen once, and after that only staff change it.
    """
    return [
        field
        for field in fields_of(campaign)
        if field.seen_by != Field.SeenBy.STAFF
        if field.changed_by != Field.ChangedBy.STAFF
        or not (is_about_player(field) or field.is_private or field.is_tick_box)
    ]


def is_about_player(field: Field) -> bool:
    return field.belongs_to == Field.BelongsTo.PLAYER


def as_given(field: Field, value: list[str]) -> object:
    """A value that is not empty, as `kinds.clean` takes it."""
    return value if field.has_choices else value[0]


class Contents:
    """An application's answers and skills. It checks no rights."""

    def __init__(self, application: Application) -> None:
        self.application = application
        asked = [] if application.is_decided else asked_fields(application.campaign)
        self.fields = [f for f in asked if not (application.member and is_about_player(f))]
        self.values: dict[Field, list[str]] = {}
        # In words, the answers that a change to their field has left behind.
        self.unfit: dict[Field, str] = {}
        answers = {each.field_id: each for each in application.answers.all()}
        for field in self.fields:
            if answer := answers.get(field.pk):
                try:
                    self.values[field] = _fitted(field, answer)
                except ValidationError:
                    self.unfit[field] = answer.text

    @cached_property
    def skills(self) -> StartingSkills:
        return self.with_skills(dict(self.application.skills))

    def with_skills(self, wanted: dict[str, int]) -> StartingSkills:
        member = self.application.member
        choices = [each for f, value in self.values.items() if f.has_choices for each in value]
        if member:
            choices += map(str, choices_held_by(Character(pk=0, player=member)))
        return StartingSkills(self.application.campaign, wanted, choices, member)

    def text(self, field: Field) -> str:
        return self.unfit.get(field) or kinds.in_words(field, self.values.get(field, []))

    def problems(self, *, reads_private: bool = True) -> list[str]:
        """Why it cannot be sent, or approved, as it stands."""
        application, problems = self.application, []
        if application.is_decided:
            return []
        if not application.character_name:
            problems.append("The character needs a name.")
        for field in self.unfit:
            name = (
                quoted(field.name) if reads_private or not field.is_private else "a private field"
            )
            problems.append(f"The answer to {name} no longer fits, since that field has changed.")
        problems += self.skills.faults().values()
        if application.state == Application.State.WAITING and self.skills.price > application.price:
            problems.append(
                f"The skills now cost {self.skills.price} {self.skills.pool}, "
                f"and cost {application.price} when it was sent."
            )
        return list(dict.fromkeys(problems))


def _fitted(field: Field, answer: Answer) -> list[str]:
    if answer.kind == field.kind:
        return offered(field, as_given(field, answer.value))
    value = kinds.from_words(field, answer.text)
    # As a number, a telephone's would lose its first nought.
    if field.kind == Field.Kind.NUMBER and value != [answer.text]:
        raise ValidationError("It would not be written the same.")
    return offered(field, as_given(field, value))


def offered(field: Field, given: object) -> list[str]:
    """As `kinds.clean`, but no removed choice is taken."""
    value = kinds.clean(field, given)
    if field.has_choices and any(each.is_removed for each in kinds.chosen(field, value)):
        raise ValidationError("That is not one of its choices.")
    return value
