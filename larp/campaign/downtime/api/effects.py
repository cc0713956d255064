from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.refusals import Invalid
from larp.campaign.api.base import CampaignEndpoint, named
from larp.campaign.campaigns.roles import Role
from larp.campaign.downtime.access import get_bga
from larp.campaign.downtime.api import shapes
from larp.campaign.downtime.effects import services
from larp.campaign.downtime.effects.queries import get_effect, waiting_effects


class BgaEffects(shapes.SubjectEndpoint):
    writers = Role.STAFF

    @extend_schema(request=shapes.NewEffectSerializer, responses={201: shapes.EffectSerializer})
    def post(self, request: Request, slug: str, bga_id: UUID) -> Response:
        """Add an effect to an answer. Give one of `pool`, `item`, `formula`, `ability`, `field`."""
        bga, terms = get_bga(self.viewer, bga_id), self.read(shapes.NewEffectSerializer)
        campaign, at_desk = self.viewer.campaign, terms.pop("at_desk")
        if "pool" in terms:
            terms["pool"] = campaign.pools.filter(key=terms["pool"]).first()
            if terms["pool"] is None:
                raise Invalid.field("pool", "There is no pool with that key.")
        if "field" in terms:
            terms["field"] = named(campaign.fields.all(), terms["field"], "field")
            if "value" not in terms:
                raise Invalid.field("value", "Give the new value, or null to empty the field.")
        effect = self.write(services.add_effect, self.viewer, bga, terms, at_desk)
        return Response(shapes.EffectSerializer(effect).data, status=201)


class _Effects(CampaignEndpoint):
    serializer_class = shapes.EffectSerializer
    readers = writers = Role.STAFF


class WaitingEffects(_Effects):
    @extend_schema(
        parameters=[shapes.EffectFilterSerializer], responses=shapes.EffectSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        """The effects that wait at the desk, oldest first."""
        player = self.filters(shapes.EffectFilterSerializer).get("player")
        member = named(self.viewer.campaign.members.all(), player, "player") if player else None
        return self.paged(shapes.EffectSerializer, waiting_effects(self.viewer, member))


class EffectDetail(_Effects):
    def delete(self, request: Request, slug: str, effect_id: UUID) -> Response:
        """Remove an effect that has not changed the sheet."""
        self.write(services.remove_effect, self.viewer, get_effect(self.viewer, effect_id))
        return Response(status=204)


class EffectDone(_Effects):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, effect_id: UUID) -> Response:
        """Mark a waiting effect done, which applies it to the sheet once."""
        effect = self.write(services.mark_done, self.viewer, get_effect(self.viewer, effect_id))
        return Response(shapes.EffectSerializer(effect).data)


class EffectUndo(_Effects):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, effect_id: UUID) -> Response:
        """Undo a mistaken mark. The effect leaves the sheet, and waits again."""
        effect = self.write(services.undo_done, self.viewer, get_effect(self.viewer, effect_id))
        return Response(shapes.EffectSerializer(effect).data)
