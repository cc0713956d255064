from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.duels.api.shapes import ClockSerializer, DuelSummarySerializer
from dueling.duels.boards import Glance, glances, live_duels
from dueling.offline.queries import holders
from dueling.table.sides import SIDES
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role


class WaitingCallSerializer(StrictSerializer):
    by = serializers.ChoiceField(list(SIDES))
    reason = serializers.CharField()
    at = serializers.DateTimeField()


class LiveBoardSerializer(StrictSerializer):
    duel = DuelSummarySerializer()
    pieces = serializers.DictField(child=serializers.CharField(), help_text="By square.")
    to_act = serializers.ChoiceField(list(SIDES))
    last_squares = serializers.ListField(child=serializers.CharField())
    check_squares = serializers.ListField(
        child=serializers.CharField(), help_text="The wizard in check, then its attackers."
    )
    clock = ClockSerializer(allow_null=True)
    call = WaitingCallSerializer(allow_null=True)
    taken_by = serializers.CharField(allow_null=True, help_text="The referee whose phone has it.")


class LiveBoardList(CampaignEndpoint):
    readers = Role.PLAYER

    @extend_schema(responses=LiveBoardSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every running duel, and any finished one that calls for a referee, oldest first."""
        campaign = self.viewer.campaign
        page = self.page_of(live_duels(campaign).values_list("pk", flat=True))
        taken = holders(campaign)
        rows = [
            _row(each) | {"taken_by": taken.get(each.duel.pk)} for each in glances(campaign, page)
        ]
        return self.get_paginated_response(LiveBoardSerializer(rows, many=True).data)


def _row(glance: Glance) -> dict[str, object]:
    now, clock, call = glance.now, glance.proceedings.clock, glance.proceedings.call
    return {
        "duel": glance.duel,
        "pieces": now.position["pieces"],
        "to_act": now.position["to_act"],
        "last_squares": now.last_squares,
        "check_squares": now.check_squares,
        "clock": clock and clock.left | {"running": clock.running},
        "call": call and asdict(call) | {"at": glance.duel.called_at},
    }
