"""The OpenAPI schema, and the same as a page that needs no script and no internet."""

from collections import defaultdict
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

from larp.campaign.jobs.handover import move_to_worker

Json = dict[str, Any]


@cache
def openapi() -> Json:
    """It takes over a second to make, so its views run in a worker."""
    return dict(SchemaGenerator().get_schema(request=None, public=True))  # type: ignore[no-untyped-call]


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    move_to_worker(request, is_public=True)
    return JsonResponse(openapi())


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    move_to_worker(request, is_public=True)
    subjects = defaultdict(list)
    for path, methods in openapi()["paths"].items():
        for method, operation in methods.items():
            subjects[operation["tags"][0]].append(_describe(method, path, operation))
    schemas = openapi()["components"]["schemas"]
    # A PATCH's form of a shape is shown only where there is no whole form.
    shapes = {
        shown: _fields(schemas.get(shown, shape))
        for name, shape in schemas.items()
        if not (shown := name.removeprefix("Patched")).startswith("Paginated")
    }
    context = {"subjects": sorted(subjects.items()), "shapes": sorted(shapes.items())}
    return render(request, "reference/reference.html", context)


def _describe(method: str, path: str, operation: Json) -> Json:
    status, reply = next(iter(operation["responses"].items()))
    parameters = operation.get("parameters", [])
    return {
        "method": method.upper(),
        "path": path,
        "description": operation.get("description", ""),
        "role": operation.get("x-least-role"),
        "query": [each["name"] for each in parameters if each["in"] == "query"],
        "body": _shape_of(operation.get("requestBody", {})),
        "status": status,
        "reply": _shape_of(reply),
    }


def _shape_of(message: Json) -> Json | None:
    if "content" not in message:
        return None
    if "application/json" not in message["content"]:
        return {"name": ", ".join(message["content"]), "is_file": True}
    shape = message["content"]["application/json"]["schema"]
    if "items" in shape:
        return {"name": _type_name(shape["items"]), "many": "list"}
    name = _type_name(shape).removeprefix("Patched")
    if name.startswith("Paginated"):
        return {"name": name.removeprefix("Paginated").removesuffix("List"), "many": "page"}
    return {"name": name}


def _fields(shape: Json) -> list[Json]:
    return [
        {
            "name": name,
            "type": _type_name(field) + (" or null" if field.get("nullable") else ""),
            "read_only": field.get("readOnly"),
            "required": name in shape.get("required", []),
            "description": field.get("description", ""),
        }
        for name, field in shape.get("properties", {}).items()
    ]


def _type_name(field: Json) -> str:
    if "$ref" in field:
        return str(field["$ref"]).rpartition("/")[2]
    if "allOf" in field:
        return _type_name(field["allOf"][0])
    if "enum" in field:
        return " | ".join(str(choice) for choice in field["enum"] if choice)
    if "items" in field:
        return f"list of {_type_name(field['items'])}"
    if field.get("additionalProperties"):
        return f"map to {_type_name(field['additionalProperties'])}"
    return str(field.get("format") or field.get("type", "JSON"))
