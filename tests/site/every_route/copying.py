"""More rows of every kind, made by copying those that are there. It knows no feature."""

from functools import cache
from graphlib import TopologicalSorter
from itertools import count
from uuid import uuid4

from django.apps import apps
from django.db import connection

# A campaign has one of each, or a few whose keys the code knows.
FIXED = {
    *("Campaign", "Site", "Uptime", "Operation", "Change", "GameDay"),
    *("Pool", "Ruleset", "HouseNumbers", "Formula", "ResultsMark"),
    # No page reads it.
    "Revocation",
}
PEOPLE = {"User", "Member", "Character"}
_UNIQUE_TEXT = {"name", "name_key", "username", "secret_hash"}
_numbers = count(1)


class Copier:
    """Remembers today's rows. A copy points at the copies of what its original points at."""

    def __init__(self):
        ours = [
            model
            for model in apps.get_models(include_auto_created=True)
            if model.__module__.startswith(("larp.", "dueling.")) and model.__name__ not in FIXED
        ]
        parents = {model: _parents(model) & set(ours) - {model} for model in ours}
        self.rows = {model: _read(model) for model in TopologicalSorter(parents).static_order()}

    def add_people(self):
        """As many people again, with histories of their own."""
        self._copy(list(self.rows))

    def add_history(self):
        """As much again for the same people."""
        self._copy([model for model in self.rows if model.__name__ not in PEOPLE])

    def add_parts(self):
        """More under the same parents, wherever the constraints allow a second."""
        for model in self.rows:
            self._copy([model])

    def _copy(self, models):
        copies = {}
        with connection.cursor() as cursor:
            for model in models:
                for row in self.rows[model]:
                    pk = row[model._meta.pk.column]
                    values = [_new_value(each, row, copies) for each in _changing(model)]
                    cursor.execute(_copying(model), [*values, pk])
                    for (copy,) in cursor.fetchall():
                        copies[model, pk] = copy


def _parents(model):
    return {each.related_model for each in model._meta.local_concrete_fields if each.is_relation}


def _read(model):
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT * FROM {model._meta.db_table} ORDER BY "{model._meta.pk.column}"')
        columns = [each[0] for each in cursor.description]
        return [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]


@cache
def _changing(model):
    fields = model._meta.local_concrete_fields
    return [each for each in fields if each.is_relation or each.name in {"uuid", *_UNIQUE_TEXT}]


@cache
def _copying(model):
    meta, changing = model._meta, _changing(model)
    others = set(meta.local_concrete_fields) - {*changing, meta.pk}
    changed, kept = ([f'"{each.column}"' for each in fields] for fields in (changing, others))
    return (
        f"INSERT INTO {meta.db_table} ({', '.join(changed + kept)}) "
        f"SELECT {', '.join(['%s'] * len(changed) + kept)} FROM {meta.db_table} "
        f"WHERE {meta.pk.column} = %s ON CONFLICT DO NOTHING RETURNING {meta.pk.column}"
    )


def _new_value(field, row, copies):
    value = row[field.column]
    if field.is_relation:
        return copies.get((field.related_model, value), value)
    if field.name == "uuid":
        return uuid4().hex
    return value and f"{value} {next(_numbers)}"
