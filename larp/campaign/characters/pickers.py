"""Form fields that choose characters or people, and tell apart those of one name."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.forms.models import ModelChoiceIterator

from larp.campaign.campaigns.models import Member
from larp.campaign.characters.labels import member_labels, picker_labels
from larp.campaign.characters.models import Character


class _Offered(ModelChoiceIterator):
    """Lists the rows that were fetched for their labels, and does not fetch them again."""

    field: Any

    def __iter__(self) -> Iterator[Any]:
        if self.field.empty_label is not None:
            yield "", self.field.empty_label
        yield from map(self.choice, self.field.labels)

    def __len__(self) -> int:
        return len(self.field.labels) + (self.field.empty_label is not None)


class _Labelled:
    queryset: Any
    iterator: Any = _Offered

    def label_from_instance(self, obj: Character | Member) -> str:
        return self.labels.get(obj) or str(obj)

    @cached_property
    def labels(self) -> dict[Any, str]:
        offered = self.queryset.all()
        return member_labels(offered) if offered.model is Member else picker_labels(offered)


class MemberField(_Labelled, forms.ModelChoiceField):  # type: ignore[type-arg]
    """One person, from a menu. The form sets its `queryset`."""

    def __init__(self, **options: Any) -> None:
        super().__init__(Member.objects.none(), to_field_name="uuid", **options)


class CharacterField(_Labelled, forms.ModelChoiceField):  # type: ignore[type-arg]
    """One character, from a menu. `uuid_choice_field` gives this for characters."""


class CharactersField(_Labelled, forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    """One or more characters, by ticks."""

    def __init__(self, characters: QuerySet[Character], **options: Any) -> None:
        super().__init__(
            characters,
            to_field_name="uuid",
            widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
            error_messages={"required": "Tick at least one."},
            **options,
        )
