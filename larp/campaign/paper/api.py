from collections.abc import Mapping
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.refusals import Invalid
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.api.turnout import ExpectedFilterSerializer
from larp.campaign.characters.queries import get_character
from larp.campaign.events.services import get_event
from larp.campaign.jobs.handover import move_to_worker
from larp.campaign.ledger.models import LARGEST_TOTAL
from larp.campaign.ledger.stocks import get_stock
from larp.campaign.paper.folders import (
    MOST_CHECKED_UNASKED,
    active_characters,
    expected_ids,
    folders_for,
)
from larp.campaign.paper.models import Tally
from larp.campaign.paper.outline import outline_of
from larp.campaign.paper.tallies import (
    Count,
    cells_named,
    get_numbered_day,
    record_tallies,
    tally_sheet,
)
from larp.campaign.paper.usage import stock_key, usage_key


class UnprintedPaperSerializer(StrictSerializer):
    character = serializers.UUIDField(read_only=True)
    kind = serializers.CharField(read_only=True, help_text="card, badge, formula or slip.")
    name = serializers.CharField(read_only=True)
    printed_at = serializers.DateTimeField(
        read_only=True, allow_null=True, help_text="When an older version was printed, if one was."
    )


class TallySerializer(StrictSerializer):
    character = serializers.UUIDField(source="character.uuid", read_only=True)
    pool = serializers.CharField(source="pool.key", read_only=True, allow_null=True)
    stock = serializers.UUIDField(
        source="stock.uuid",
        read_only=True,
        allow_null=True,
        help_text="An item or prepared ritual.",
    )
    counts = serializers.CharField(
        read_only=True,
        help_text="What `paper`, `phone` and `counted` are: `used`, or `left` for a lasting pool.",
    )
    paper = serializers.IntegerField(read_only=True, allow_null=True)
    phone = serializers.IntegerField(read_only=True, help_text="Spends, rituals and stakes.")
    adjusted = serializers.IntegerField(read_only=True, help_text="By staff, and by stakes.")
    counted = serializers.IntegerField(read_only=True, help_text="What the ledger counts.")
    is_disputed = serializers.BooleanField(read_only=True)


class NewTallySerializer(StrictSerializer):
    character = serializers.UUIDField(required=False)
    pool = serializers.SlugField(max_length=50, required=False)
    stock = serializers.UUIDField(required=False, help_text="In place of a character and a pool.")
    paper = serializers.IntegerField(
        min_value=0, max_value=LARGEST_TOTAL, allow_null=True, help_text="null withdraws the tally."
    )
    stands = serializers.ChoiceField(
        Tally.Side.values,
        required=False,
        help_text="Until this is given, the higher counts. Staff's corrections go on top, "
        "except with `total`, which says that the card includes them.",
    )


class UnprintedPapers(CampaignEndpoint):
    serializer_class = UnprintedPaperSerializer
    readers = writers = Role.STAFF

    @extend_schema(
        parameters=[ExpectedFilterSerializer], responses=UnprintedPaperSerializer(many=True)
    )
    def get(self, request: Request, slug: str, event_id: UUID) -> Response:
        """The papers that were never printed, or have changed since."""
        event = get_event(self.viewer, event_id)
        everyone = not self.filters(ExpectedFilterSerializer)["expected"]
        only = None if everyone else expected_ids(event)
        if active_characters(self.viewer, only).count() > MOST_CHECKED_UNASKED:
            move_to_worker(request, self.viewer)
        rows = [
            {
                "character": folder.character.uuid,
                "kind": each.paper.kind,
                "name": each.paper.label,
                "printed_at": each.printed_at,
            }
            for folder in folders_for(self.viewer, event, only)
            for each in folder.outdated
        ]
        return self.paged(UnprintedPaperSerializer, rows)


class Tallies(CampaignEndpoint):
    serializer_class = TallySerializer
    readers = writers = Role.STAFF

    @extend_schema(parameters=[ExpectedFilterSerializer], responses=TallySerializer(many=True))
    def get(self, request: Request, slug: str, event_id: UUID, day_number: int) -> Response:
        """Everyone's pools and stocks on one game day, by phone and on paper."""
        day = self._day(event_id, day_number)
        everyone = not self.filters(ExpectedFilterSerializer)["expected"]
        outline = outline_of(self.viewer, day, everyone=everyone)
        page = set(self.page_of([(pk, n) for pk, cells in outline.items() for n in range(cells)]))
        shown = [
            usage
            for row in tally_sheet(self.viewer, day, {pk for pk, _ in page})
            for n, usage in enumerate(row.values())
            if (usage.character.pk, n) in page
        ]
        return self.get_paginated_response(TallySerializer(shown, many=True).data)

    @extend_schema(request=NewTallySerializer, responses=TallySerializer)
    def post(self, request: Request, slug: str, event_id: UUID, day_number: int) -> Response:
        """Enter, correct or settle what a card shows: used, or of a lasting pool, left."""
        day, values = self._day(event_id, day_number), self.read(NewTallySerializer)
        key = self._key(values)
        count = Count(key, values["paper"], values.get("stands", ""))
        try:
            self.write(record_tallies, self.viewer, day, [count])
        except Invalid as invalid:
            raise Invalid({"paper": invalid.fields.get(key, [invalid.message])}) from invalid
        return Response(TallySerializer(cells_named(self.viewer, day, [key]).get(key)).data)

    def _key(self, values: Mapping[str, Any]) -> str:
        given = values.keys() & {"character", "pool", "stock"}
        if given == {"stock"}:
            return stock_key(get_stock(self.viewer, values["stock"]))
        if given == {"character", "pool"}:
            return usage_key(get_character(self.viewer, values["character"]), values["pool"])
        raise Invalid.field("pool", "Give a character and a pool, or else a stock alone.")

    def _day(self, event_id: UUID, number: int) -> GameDay:
        return get_numbered_day(self.viewer, get_event(self.viewer, event_id), number)
