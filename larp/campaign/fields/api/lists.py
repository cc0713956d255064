"""What the lists of characters and of members take, to be narrowed and sorted by fields."""

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from larp.base.refusals import Invalid
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields.listing import Listing, Row

LIST_PARAMETERS = [
    OpenApiParameter("search", description="Words, each in a name or in a field that you may see."),
    OpenApiParameter(
        "filter",
        many=True,
        description="`FIELD:VALUE`, with the field's id. The value is `*` for filled in, `-` for "
        "empty, a choice's id, `yes` or `no`, words, or for a number or a date `FROM..TO`.",
    ),
    OpenApiParameter("sort", description="`name` or a field's id. After `-`, it sorts backwards."),
]


def narrowed(request: Request, viewer: Viewer, rows: QuerySet[Row]) -> QuerySet[Row]:
    asked = request.query_params
    if not any(asked.get(each.name) for each in LIST_PARAMETERS):
        return rows
    listing, wanted = Listing(viewer, rows), {}
    for text in asked.getlist("filter"):
        field_id, _, value = text.partition(":")
        if not value or field_id in wanted:
            raise Invalid.field("filter", "Give each as FIELD:VALUE, and each field once.")
        wanted[field_id] = value
    listing.search(asked.get("search", ""))
    listing.filter(wanted)
    if order := asked.get("sort"):
        listing.sort(order)
    return listing.rows
