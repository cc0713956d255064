"""What every endpoint needs: a viewer with a role, strict input, paging, and writing once."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar, cast
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.edits import Edit
from larp.base.operations import once, parse_operation_id
from larp.base.rate_limits import meter_request
from larp.base.refusals import Invalid
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.identity import Identity

P = ParamSpec("P")
M = TypeVar("M", bound=Model)


class StrictSerializer(serializers.Serializer[Any]):
    """A body, in or out. Unknown fields are refused, so that a typo is never a silent no-op."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            known = [name for name, field in self.fields.items() if not field.read_only]
            if unknown := [name for name in data if name not in known]:
                message = f"This cannot be set. These can: {', '.join(known)}."
                raise serializers.ValidationError({name[:60]: [message] for name in unknown[:10]})
        return super().to_internal_value(data)


# Takes each field's type and limits from the model. It leaves the model's rules to the services,
# and its wording to the forms. A docstring here would replace the one above in the schema.
class StrictModelSerializer(StrictSerializer, serializers.ModelSerializer[Any]):
    def build_standard_field(self, field_name: str, model_field: Any) -> tuple[Any, dict[str, Any]]:
        field_class, options = super().build_standard_field(field_name, model_field)
        for unwanted in ("validators", "label", "help_text"):
            options.pop(unwanted, None)
        if "choices" in options:
            options["choices"] = [value for value, _ in options["choices"]]
        return field_class, options

    def get_validators(self) -> list[Any]:
        return []


def field_from(model: type[Model], name: str, **options: Any) -> Any:
    """Derive one field from a model's, for a body that is not that model's own."""
    builder = StrictModelSerializer()
    field_class, derived = builder.build_standard_field(name, model._meta.get_field(name))
    return field_class(**derived | options)


@lru_cache(maxsize=256)
def _kept(shape: type[StrictSerializer], is_partial: bool, thread: int) -> StrictSerializer:
    """One for each thread, since copying a serializer's fields takes longer than using them."""
    return shape(partial=is_partial, context={})


def _read_seen(body: StrictSerializer, data: Mapping[str, Any], seen: object) -> dict[str, Any]:
    if not isinstance(seen, dict):
        raise Invalid.field("seen", "Send an object, with the old value of each field.")
    values = {}
    for name, value in seen.items():
        field = body.fields.get(name)
        if field is None or field.write_only or name not in data:
            raise Invalid.field("seen", f"{name[:60]} is not a stored field that you are changing.")
        try:
            # A field may be empty at first, and yet refuse to be emptied.
            values[str(field.source)] = None if value in (None, "") else field.run_validation(value)
        except serializers.ValidationError:
            raise Invalid.field("seen", f"That is not a value that {name} can have.") from None
    return values


class Viewed:
    """A row, with one viewer's `view` of it, so that a shape can extend the row's own."""

    def __init__(self, row: Model, view: object, **more: object) -> None:
        vars(self).update(more, _row=row, view=view)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._row, name)


def public_id() -> serializers.UUIDField:
    return serializers.UUIDField(source="uuid", read_only=True)


def named(rows: QuerySet[M], row_id: UUID, field: str) -> M:
    """Find the row that a field of the body names, or raise Invalid."""
    row = rows.filter(uuid=row_id).first()
    if row is None:
        raise Invalid.field(field, f"Nothing that you may choose here has the id {row_id}.")
    return row


class Pagination(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 500
    invalid_page_message = "There is no such page. Pages count from 1."
    known_count: int | None = None

    def django_paginator_class(self, rows: Any, page_size: int) -> Paginator[Any]:  # type: ignore[override]
        pages = Paginator(rows, page_size)
        if self.known_count is not None:
            pages.count = self.known_count
        return pages


class Endpoint(GenericAPIView[Any]):
    pagination_class = Pagination

    @property
    def identity(self) -> Identity:
        return cast(Identity, self.request.auth)

    def read(self, shape: type[StrictSerializer]) -> Edit:
        """Validate the body. A PATCH may also say, in `seen`, which values it means to replace."""
        is_partial, data = self.request.method == "PATCH", self.request.data
        body, seen = _kept(shape, is_partial, threading.get_ident()), None
        if is_partial and isinstance(data, dict) and "revision" not in body.fields:
            data = dict(data)
            seen = data.pop("seen", None)
        body.context["view"] = self
        values = body.run_validation(data)
        return Edit(values, {} if seen is None else _read_seen(body, data, seen))

    def filters(self, shape: type[serializers.Serializer[None]]) -> dict[str, Any]:
        query = shape(data=self.request.query_params.dict())
        query.is_valid(raise_exception=True)
        return dict(query.validated_data)

    def write(self, service: Callable[P, M], /, *args: P.args, **kwargs: P.kwargs) -> M:
        operation_id = parse_operation_id(self.request.META.get("HTTP_IDEMPOTENCY_KEY"))
        return once(operation_id, service, *args, **kwargs)

    def page_of(self, rows: QuerySet[Any] | Sequence[Any]) -> Sequence[Any]:
        return self.paginate_queryset(rows) or []  # type: ignore[arg-type]  # lists page too

    def paged(
        self,
        shape: type[StrictSerializer],
        rows: QuerySet[Any] | Sequence[Any],
        count: int | None = None,
    ) -> Response:
        """Reply with one page of the rows. Give their `count` if it is known, to save a query."""
        cast(Pagination, self.paginator).known_count = count
        return self.get_paginated_response(shape(self.page_of(rows), many=True).data)


class CampaignEndpoint(Endpoint):
    """An endpoint under /campaigns/{slug}/, for organisers alone unless it says otherwise."""

    readers: Role = Role.ORGANISER
    writers: Role = Role.ORGANISER
    viewer: Viewer

    @classmethod
    def least_role(cls, method: str | None) -> Role:
        return cls.readers if method in ("GET", "HEAD") else cls.writers

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.viewer = self.identity.viewer_in(kwargs["slug"])
        meter_request(request._request, self.viewer.member.uuid)
        if request.method in self.allowed_methods:
            self.viewer.require(self.least_role(request.method))


class KeyField(serializers.SlugRelatedField[Any]):
    """A row of the campaign, named by its key."""

    def to_internal_value(self, data: Any) -> Any:
        # PostgreSQL cannot even look for a NUL.
        return super().to_internal_value(serializers.SlugField().run_validation(data))
