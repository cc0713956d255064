"""Form fields that choose characters, and tell apart those of one name."""

from functools import cached_property
from typing import Any

from django import forms
from django.db.models import QuerySet

from larp.campaign.characters.labels import picker_labels
from larp.campaign.characters.models import Character


class _Labelled:
    queryset: Any

    def label_from_instance(self, obj: Character) -> str:
        return self._labels.get(obj) or str(obj)

    @cached_property
    def _labels(self) -> dict[Character, str]:
        return picker_labels(self.queryset.all())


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
