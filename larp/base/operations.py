"""Operation ids: a write that is sent twice happens once."""

import hashlib
import json
from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast
from uuid import UUID

from django.apps import apps
from django.db import models

from larp.base.bulk import insert_one
from larp.base.models import Operation
from larp.base.prepared import prepared
from larp.base.refusals import Conflict, Refusal
from larp.base.transactions import writing

P = ParamSpec("P")
M = TypeVar("M", bound=models.Model)


def parse_operation_id(text: str | None) -> UUID | None:
    if not text:
        return None
    try:
        return UUID(text.strip('"'))
    except ValueError:
        raise Refusal("bad_operation_id", "An operation id must be a UUID.") from None


def once(
    operation_id: UUID | None, service: Callable[P, M], /, *args: P.args, **kwargs: P.kwargs
) -> M:
    """Call `service`, unless this id already did: then return the row that it returned.

    The id is stored in the write's own transaction, so no crash can part the two. A refused
    call leaves its id unused. An id that comes back with other content is refused.
    """
    if operation_id is None:
        return service(*args, **kwargs)
    fingerprint = _fingerprint([service.__name__, args, kwargs])
    with writing():
        earlier = next(iter(_by_id(operation_id)), None)
        if earlier is None:
            result = service(*args, **kwargs)
            operation = Operation(
                id=operation_id,
                fingerprint=fingerprint,
                result_model=result._meta.label,
                result_id=result.pk,
            )
            insert_one(operation)
            return result
        if earlier.fingerprint != fingerprint:
            raise Conflict(
                "operation_reused",
                "This was already sent once with other values, and only those were saved. "
                "Check what is there now before you send it again.",
            )
        row = apps.get_model(earlier.result_model).objects.filter(pk=earlier.result_id).first()
        if row is None:
            raise Conflict("gone", "This was done once already, and what it made has been deleted.")
        return cast(M, row)


def is_used(operation_id: UUID | None) -> bool:
    return operation_id is not None and Operation.objects.filter(id=operation_id).exists()


@prepared
def _by_id(operation_id: UUID) -> models.QuerySet[Operation]:
    return Operation.objects.filter(id=operation_id)


def _fingerprint(call: object) -> str:
    def identify(value: object) -> str:
        if isinstance(value, models.Model):
            return f"{value._meta.label} {value.pk}"
        return str(value)

    return hashlib.sha256(json.dumps(call, sort_keys=True, default=identify).encode()).hexdigest()
