from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictModelSerializer, public_id
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters import cabals
from larp.campaign.characters.models import Cabal

TAG = "cabals"


class CabalSerializer(StrictModelSerializer):
    id = public_id()

    class Meta:
        model = Cabal
        fields = ["id", "name", "is_secret"]


class _Cabals(CampaignEndpoint):
    serializer_class = CabalSerializer
    readers = Role.PLAYER
    writers = Role.STAFF


class CabalList(_Cabals):
    @extend_schema(responses=CabalSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The cabals that you know of. A character joins one by its `cabal` field."""
        return self.paged(CabalSerializer, cabals.visible_cabals(self.viewer))

    @extend_schema(responses={201: CabalSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Found a cabal."""
        cabal = self.write(cabals.create_cabal, self.viewer, **self.read(CabalSerializer))
        return Response(CabalSerializer(cabal).data, status=201)


class CabalDetail(_Cabals):
    def patch(self, request: Request, slug: str, cabal_id: UUID) -> Response:
        """Rename a cabal, or change whether it is secret."""
        cabal = cabals.get_cabal(self.viewer, cabal_id)
        cabal = self.write(cabals.update_cabal, self.viewer, cabal, self.read(CabalSerializer))
        return Response(CabalSerializer(cabal).data)
