from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import (
    CampaignEndpoint,
    Endpoint,
    StrictModelSerializer,
    StrictSerializer,
)
from larp.campaign.campaigns import ownership
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.services import SETTINGS
from larp.campaign.campaigns.settings import change_settings
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events.campaign_time import skip_campaign_time


class CampaignSerializer(StrictModelSerializer):
    slug = serializers.SlugField(read_only=True)
    undo_minutes = serializers.IntegerField(help_text="How long players may undo a spend.")
    mana_rate = serializers.DecimalField(4, 2, help_text="Dueling mana per point of full mana.")
    prepared_expire = serializers.BooleanField(help_text="Whether they lapse with the game day.")
    praxis_bones = serializers.IntegerField(help_text="Available bones needed to open a duel.")
    praxis_casters = serializers.IntegerField(help_text="The fewest casters who may bring them.")
    ritualists_use_items = serializers.BooleanField(help_text="To open duels.")
    bgas_per_event = serializers.IntegerField(help_text="Granted when an event closes.")
    bga_window_days = serializers.IntegerField(help_text="How long players have to send them.")
    story_date = serializers.DateField(read_only=True, help_text="Campaign time.")
    role = serializers.ChoiceField(Role.values, read_only=True, help_text="Your own.")

    class Meta:
        model = Campaign
        fields = ["slug", "name", "time_zone", "undo_minutes", "mana_rate", "camp_address"]
        fields += ["prepared_expire", "bones_term", "fatigue_term", "mana_term", "praxis_term"]
        fields += ["praxis_bones", "praxis_casters", "ritualists_use_items", "bga_term"]
        fields = list(dict.fromkeys([*fields, *SETTINGS, "story_date", "role"]))
        extra_kwargs = {name: {"required": True} for name in SETTINGS}
        extra_kwargs["wifi_password"] = {"write_only": True}


class SkipSerializer(StrictSerializer):
    days = serializers.IntegerField(help_text="Negative to take a skip back.")


def _describe(viewer: Viewer, campaign: Campaign) -> dict[str, object]:
    return {name: getattr(campaign, name) for name in ("slug", "story_date", *SETTINGS)} | {
        "role": viewer.role
    }


class CampaignList(Endpoint):
    @extend_schema(responses=CampaignSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The campaigns that you are in. A token is in one."""
        rows = [_describe(viewer, viewer.campaign) for viewer in self.identity.viewers()]
        return self.paged(CampaignSerializer, rows)


class CampaignDetail(CampaignEndpoint):
    serializer_class = CampaignSerializer
    readers = Role.PLAYER

    def get(self, request: Request, slug: str) -> Response:
        """The campaign's settings."""
        return Response(CampaignSerializer(_describe(self.viewer, self.viewer.campaign)).data)

    def patch(self, request: Request, slug: str) -> Response:
        """Change settings."""
        campaign = self.write(change_settings, self.viewer, self.read(CampaignSerializer))
        return Response(CampaignSerializer(_describe(self.viewer, campaign)).data)


class TimeSkip(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=SkipSerializer, responses=CampaignSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Move campaign time on from the calendar."""
        campaign = self.write(skip_campaign_time, self.viewer, **self.read(SkipSerializer))
        return Response(CampaignSerializer(_describe(self.viewer, campaign)).data)


class HeirSerializer(StrictSerializer):
    heir = serializers.UUIDField(source="uuid", help_text="Another organiser of this campaign.")


class SiteOwner(CampaignEndpoint):
    writers = Role.ORGANISER

    @extend_schema(request=HeirSerializer, responses=HeirSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Hand the site over. It takes the owner's password session, so no token can."""
        heirs, values = ownership.possible_heirs(self.viewer), self.read(HeirSerializer)
        heir = heirs.filter(uuid=values["uuid"]).first() or self.viewer.member
        return Response(
            HeirSerializer(self.write(ownership.hand_over_site, self.viewer, heir)).data
        )
