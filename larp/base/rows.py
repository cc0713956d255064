"""Turns a compiled query's rows into what its queryset would yield.

This leans on the ORM's compiler: check it when Django is upgraded.
"""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from django.db.models import Model
from django.db.models.base import ModelState
from django.db.models.query import (
    FlatValuesListIterable,
    ModelIterable,
    ValuesIterable,
    ValuesListIterable,
)

Columns = list[Any]


def row_maker(rows: Any, compiler: Any) -> Callable[[Columns], Any]:
    if rows._iterable_class is ModelIterable:
        return _model_maker(compiler, compiler.klass_info, compiler.annotation_col_map)
    if rows._iterable_class is ValuesIterable:
        names = [alias for *_, alias in compiler.select]
        return lambda row: dict(zip(names, row, strict=False))
    if rows._iterable_class is FlatValuesListIterable:
        return itemgetter(0)
    if rows._iterable_class is ValuesListIterable:
        return lambda row: tuple(row[: compiler.col_count])
    raise TypeError("Named rows cannot be prepared.")


def _model_maker(
    compiler: Any, layout: dict[str, Any], annotations: dict[str, int]
) -> Callable[[Columns], Model | None]:
    """A function that makes a model of a row, or None of an outer join that found nothing."""
    model = layout["model"]
    fields = {compiler.select[place][0].target.attname: place for place in layout["select_fields"]}
    places, key = [*fields.items(), *annotations.items()], fields[model._meta.pk.attname]
    relations = [
        (_model_maker(compiler, each, {}), each["local_setter"], each["remote_setter"])
        for each in layout.get("related_klass_infos", ())
    ]

    def make(row: Columns) -> Model | None:
        if row[key] is None:
            return None
        # As unpickling makes one. `__init__` would take several times as long.
        made: Model = model.__new__(model)
        made.__dict__ = {name: row[place] for name, place in places}
        made._state = state = ModelState()
        state.adding, state.db = False, compiler.using
        for make_related, link, link_back in relations:
            related = make_related(row)
            link(made, related)
            if related is not None:
                link_back(related, made)
        return made

    return make
