from collections.abc import Sequence
from typing import Any, ClassVar

from django.apps import apps
from django.core.validators import MaxLengthValidator
from django.db import models

from larp.base.bidi import isolated
from larp.base.models import UUIDModel
from larp.base.names import SortKeyField
from larp.base.validation import validate_one_line
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.characters.models import Character

LONGEST_TEXT = 5_000
# The model of each kind of thing that is learned. Rows that name one have a column for each kind.
KINDS = {
    "formula": "grimoire.Formula",
    "ritual": "rituals.Ritual",
    "spell": "spells.Spell",
    "skill": "skills.Skill",
}
ABILITY_KINDS = tuple(kind for kind in KINDS if kind != "formula")


class Learnable(models.Model):
    """A formula, a ritual, a spell or a skill. It is common, or else known to few."""

    kind: ClassVar[str]
    # The fields that are printed, and that an erratum may change.
    CARD: ClassVar[tuple[str, ...]]
    COMMON: ClassVar[models.Q]
    # What players call the place where they keep it.
    BOOK: ClassVar[str]
    # If so, a common one is on offer to all, and to be taught it is only the right to buy it.
    IS_BOUGHT: ClassVar[bool] = False

    campaign: Any
    name: Any
    sort_key: Any
    grants: Any
    versions: Any

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def is_common(self) -> bool:
        raise NotImplementedError

    @property
    def is_known_to_all(self) -> bool:
        return self.is_common and not self.IS_BOUGHT

    @property
    def reference(self) -> str:
        """How forms and the API name it, among things of every kind."""
        raise NotImplementedError

    @property
    def mention(self) -> str:
        """How a sentence names it."""
        return str(self)

    def card(self) -> dict[str, Any]:
        """All that is printed on it, as JSON can hold it."""
        return {name: getattr(self, name) for name in self.CARD}

    def suits(self, character: Character) -> bool:
        """Whether they are the kind of character who can use it."""
        return True


class Ability(Learnable, UUIDModel):
    """A ritual, a spell or a skill: a name and a text, and the figures of its kind."""

    CARD: ClassVar[tuple[str, ...]] = ("name", "is_secret", "description", "text")
    COMMON = models.Q(is_secret=False)
    # The relations that `card` and `terms` follow.
    RELATED: ClassVar[tuple[str, ...]] = ()

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="%(class)ss")
    name = models.CharField(max_length=80, validators=[validate_one_line])
    sort_key = SortKeyField()
    is_secret = models.BooleanField("secret", default=False)
    description = models.CharField(
        "summary",
        max_length=300,
        blank=True,
        validators=[validate_one_line],
        help_text="One line, for the sheet and the character card.",
    )
    text = models.TextField("full text", blank=True, validators=[MaxLengthValidator(LONGEST_TEXT)])

    class Meta:
        abstract = True

    @property
    def is_common(self) -> bool:
        return not self.is_secret

    @property
    def reference(self) -> str:
        return str(self.uuid)

    def terms(self, campaign: Campaign) -> str:
        """Its figures, as a sentence."""
        raise NotImplementedError

    def problems(self, catalogue: Sequence[Any]) -> dict[str, list[str]]:
        """What is wrong with it beside its campaign's `catalogue`, by field. It may be unsaved."""
        return {}

    def why_needed(self) -> str:
        """Why it cannot be deleted, though no row refers to it. Empty if it can."""
        return ""


def model_of(kind: str) -> Any:
    return apps.get_model(KINDS[kind])


def _maybe(kind: str) -> Any:
    return models.ForeignKey(
        KINDS[kind], models.PROTECT, null=True, blank=True, related_name="%(class)ss"
    )


class AboutLearnable(models.Model):
    """A row that names at most one thing that is learned, as its `subject`."""

    formula = _maybe("formula")
    ritual = _maybe("ritual")
    spell = _maybe("spell")
    skill = _maybe("skill")

    class Meta:
        abstract = True

    @property
    def subject(self) -> Learnable | None:
        key = self.subject_key
        return getattr(self, key[0]) if key else None

    @subject.setter
    def subject(self, thing: Learnable | None) -> None:
        for kind in KINDS:
            setattr(self, kind, thing if thing and thing.kind == kind else None)

    @property
    def subject_key(self) -> tuple[str, int] | None:
        """The subject's kind and pk, which cost no query."""
        keys = ((kind, getattr(self, f"{kind}_id")) for kind in KINDS)
        return next((key for key in keys if key[1] is not None), None)


def about(thing: Learnable) -> dict[str, Learnable]:
    """The filter for the rows whose subject it is."""
    return {thing.kind: thing}


def _has_one_subject(name: str) -> models.CheckConstraint:
    cases = (models.Q(**{f"{other}__isnull": other != kind for other in KINDS}) for kind in KINDS)
    return models.CheckConstraint(condition=models.Q(*cases, _connector=models.Q.OR), name=name)


class Version(AboutLearnable):
    """A thing as staff made or changed it. A first version that the site came with has no row."""

    number = models.PositiveIntegerField()
    # The card that it replaced. Empty for the first version.
    before = models.JSONField(default=dict)
    card = models.JSONField()
    note = models.CharField(max_length=200, blank=True, validators=[validate_one_line])
    made_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "grimoire_version"
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["formula", "number"], name="one_version_per_number"),
            _has_one_subject("version_has_one_subject"),
        ]

    def __str__(self) -> str:
        return f"{self.card['name']}, version {self.number}"

    @property
    def changes(self) -> list[tuple[str, object, object]]:
        """The name, the old value and the new value of each field that the erratum changed."""
        if not (self.before and self.subject_key):
            return []
        names = model_of(self.subject_key[0]).CARD
        pairs = ((name, self.before[name], self.card[name]) for name in names)
        return [each for each in pairs if each[1] != each[2]]


class Grant(AboutLearnable):
    """A character has learned something. What is known to all needs no grant."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="grants")
    source = models.CharField("where it came from", max_length=120, validators=[validate_one_line])
    # For a skill, 0 means that it has been taught and not yet bought.
    rank = models.PositiveSmallIntegerField(default=1)
    granted_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "grimoire_grant"
        constraints = [
            *(
                models.UniqueConstraint(fields=["character", kind], name=f"one_grant_per_{kind}")
                for kind in KINDS
            ),
            _has_one_subject("grant_has_one_subject"),
        ]

    def __str__(self) -> str:
        return f"{self.character} knows {self.subject}"
