import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from larp.base.bidi import without_controls
from larp.base.edits import require_unchanged, seen_by
from larp.base.lines import line_problem
from larp.base.refusals import Invalid


def save_valid(row: models.Model, *, check_relations: bool = True) -> None:
    """Save the row, or raise Invalid."""
    require_valid(row, check_relations=check_relations)
    row.save()


def require_valid(row: models.Model, *, check_relations: bool = True) -> None:
    """Raise Invalid for a bad row. Services check uniqueness themselves, in better words.

    Each relation costs a query to check. That is needless for rows that are never deleted.
    """
    trusted = (
        [] if check_relations else [each.name for each in row._meta.fields if each.is_relation]
    )
    try:
        row.full_clean(exclude=trusted, validate_unique=False, validate_constraints=False)
    except ValidationError as error:
        raise Invalid(error.message_dict) from error


def assign(row: models.Model, values: Mapping[str, Any], allowed: Collection[str]) -> None:
    """Set the row's fields. Raises Invalid for one not `allowed`, and Stale for a stale `Edit`."""
    for name in values:
        if name not in allowed:
            raise Invalid.field(name, "This cannot be set here.")
    seen = [name for name in values if name in seen_by(values)]
    require_unchanged(values, {name: getattr(row, name) for name in seen})
    for name, value in values.items():
        setattr(row, name, value)


def name_key(name: str) -> str:
    """What two names share if people would take them for the same, in any script."""
    plain = name if name.isascii() else unicodedata.normalize("NFKC", without_controls(name))
    return " ".join(plain.casefold().split())


def validate_one_line(text: str) -> None:
    if problem := line_problem(text):
        raise ValidationError(problem)


def check_line(field: str, text: str, longest: int) -> None:
    """Raises Invalid for a line of text that no model's field will check."""
    if problem := line_problem(text, longest):
        raise Invalid.field(field, problem)
