from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import (
    CampaignEndpoint,
    StrictModelSerializer,
    StrictSerializer,
    field_from,
    public_id,
)
from larp.campaign.campaigns.roles import Role
from larp.campaign.formulas.models import Formula
from larp.campaign.npcs import services, stamping
from larp.campaign.npcs.models import Template


class TemplateSerializer(StrictModelSerializer):
    id = public_id()
    codes = serializers.ListField(child=field_from(Formula, "code"), max_length=200, required=False)

    class Meta:
        model = Template
        fields = ["id", "name", "caster", "bones", "full_mana", "codes", "staff_notes"]


class StampSerializer(StrictSerializer):
    number = serializers.IntegerField(min_value=1, max_value=stamping.MOST_AT_ONCE)


class _Templates(CampaignEndpoint):
    serializer_class = TemplateSerializer
    readers = writers = Role.STAFF


class TemplateList(_Templates):
    @extend_schema(responses=TemplateSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The templates from which NPCs are stamped."""
        return self.paged(TemplateSerializer, services.visible_templates(self.viewer))

    @extend_schema(responses={201: TemplateSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add a template."""
        template = self.write(services.create_template, self.viewer, self.read(TemplateSerializer))
        return Response(TemplateSerializer(template).data, status=201)


class TemplateDetail(_Templates):
    def patch(self, request: Request, slug: str, template_id: UUID) -> Response:
        """Change a template. NPCs that are already stamped stay as they are."""
        template = services.get_template(self.viewer, template_id)
        changes = self.read(TemplateSerializer)
        template = self.write(services.update_template, self.viewer, template, changes)
        return Response(TemplateSerializer(template).data)


class TemplateStamp(_Templates):
    @extend_schema(request=StampSerializer, responses={204: None})
    def post(self, request: Request, slug: str, template_id: UUID) -> Response:
        """Make numbered NPCs from the template."""
        template = services.get_template(self.viewer, template_id)
        self.write(stamping.stamp, self.viewer, template, **self.read(StampSerializer))
        return Response(status=204)
