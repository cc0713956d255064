from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.refusals import Invalid
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, field_from, named
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.queries import visible_characters
from larp.campaign.ledger.api.entries import AdjustmentSerializer, EntrySerializer
from larp.campaign.ledger.awards import award
from larp.campaign.ledger.log import count_ledger, search_audit, search_ledger
from larp.campaign.ledger.models import LARGEST_TOTAL, Entry
from larp.campaign.ledger.totals import MOST_AT_ONCE, NewTotal, set_totals

TAG = "overview"

_SEARCH = [OpenApiParameter("q", description="Words that must all be there.")]


class AwardSerializer(AdjustmentSerializer):
    characters = serializers.ListField(child=serializers.UUIDField(), min_length=1, max_length=1000)


class NewTotalSerializer(StrictSerializer):
    character = serializers.UUIDField()
    pool = serializers.SlugField(max_length=50)
    total = serializers.IntegerField(min_value=0, max_value=LARGEST_TOTAL)
    seen = serializers.IntegerField(
        required=False,
        help_text="The total that you mean to replace. If it has moved, all is refused.",
    )


class NewTotalsSerializer(StrictSerializer):
    totals = serializers.ListField(
        child=NewTotalSerializer(), min_length=1, max_length=MOST_AT_ONCE
    )
    reason = field_from(Entry, "reason", required=True, allow_blank=False)


class AuditRecordSerializer(StrictSerializer):
    at = serializers.DateTimeField()
    actor = serializers.CharField(source="actor.name")
    summary = serializers.CharField()


class Award(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=AwardSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """The same adjustment for many characters, or for none if one cannot take it."""
        body, everyone = self.read(AwardSerializer), visible_characters(self.viewer)
        body["characters"] = [named(everyone, each, "characters") for each in body["characters"]]
        self.write(award, self.viewer, **body)
        return Response(status=204)


class Totals(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=NewTotalsSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Adjust many totals to new values, or none. A problem is under `CHARACTER.POOL`."""
        body = self.read(NewTotalsSerializer)
        ids = {each["character"] for each in body["totals"]}
        found = {each.uuid: each for each in visible_characters(self.viewer).filter(uuid__in=ids)}
        if unknown := ids - found.keys():
            raise Invalid.field("totals", f"No character has the id {min(unknown)}.")
        totals = [
            NewTotal(**each | {"character": found[each["character"]]}) for each in body["totals"]
        ]
        self.write(set_totals, self.viewer, totals, body["reason"])
        return Response(status=204)


class AuditLog(CampaignEndpoint):
    readers = Role.STAFF

    @extend_schema(parameters=_SEARCH, responses=AuditRecordSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Who changed what, newest first."""
        records = search_audit(self.viewer, request.query_params.get("q", ""))
        return self.paged(AuditRecordSerializer, records)


class Ledger(CampaignEndpoint):
    readers = Role.STAFF

    @extend_schema(parameters=_SEARCH, responses=EntrySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Everyone's entries, newest first."""
        search = request.query_params.get("q", "")
        count = None if search else count_ledger(self.viewer)
        return self.paged(EntrySerializer, search_ledger(self.viewer, search), count)
