"""What the OpenAPI schema says of every endpoint, so that none has to say it."""

from importlib import import_module
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.fields import TimeField

_ERROR = {
    "type": "object",
    "required": ["code", "message"],
    "properties": {
        "code": {"type": "string", "description": "Stable, for programs."},
        "message": {"type": "string", "description": "A sentence that names the cause."},
        "fields": {
            "type": "object",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
        },
        "squares": {"type": "array", "items": {"type": "string"}},
    },
}
_SEEN = {
    "type": "object",
    "writeOnly": True,
    "additionalProperties": {},
    "description": "The values that you last read, of fields that you are changing. "
    "If someone has changed one since, the request is `stale`.",
}
_OPERATION_ID = OpenApiParameter(
    "Idempotency-Key",
    OpenApiTypes.UUID,
    OpenApiParameter.HEADER,
    description="A UUID of your own. Sent again with the same request, the write happens once.",
)


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            operation["responses"]["default"] = {
                "description": "A refusal. Nothing was changed.",
                "content": {"application/json": {"schema": _ERROR}},
            }
            if least_role := getattr(self.view, "least_role", None):
                operation["x-least-role"] = least_role(self.method).value
            if self.method == "PATCH":
                self._offer_seen(operation["requestBody"]["content"]["application/json"]["schema"])
        return operation

    def _offer_seen(self, reference: dict[str, str]) -> None:
        name = reference["$ref"].rpartition("/")[2]
        fields = self.registry[name, ResolvedComponent.SCHEMA].schema["properties"]
        if "revision" not in fields:
            fields["seen"] = _SEEN

    def get_override_parameters(self) -> list[Any]:
        writes = self.method != "GET" and getattr(self.view, "takes_operation_id", True)
        return [_OPERATION_ID] if writes else []

    def _map_serializer_field(self, field: Any, *args: Any, **kwargs: Any) -> Any:
        schema = super()._map_serializer_field(field, *args, **kwargs)  # type: ignore[no-untyped-call]
        if isinstance(field, TimeField):
            # The format "time" demands an offset, which a time on the clock has not.
            del schema["format"]
            schema["pattern"] = "^([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?$"
        return schema

    def get_tags(self) -> list[str]:
        """The subject's folder, unless the endpoint's module has a `TAG` of its own."""
        name = type(self.view).__module__
        subject = name.partition(".api")[0].rpartition(".")[2]
        return [getattr(import_module(name), "TAG", subject)]

    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__}"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "larp.campaign.api.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class BrowserScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "larp.campaign.api.authentication.BrowserAuthentication"
    name = "session"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "apiKey", "in": "cookie", "name": "bonecaster_session"}
