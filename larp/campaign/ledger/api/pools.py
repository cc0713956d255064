from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, field_from
from larp.campaign.campaigns.roles import Role
from larp.campaign.ledger import pools
from larp.campaign.ledger.models import Pool

TAG = "entries"


class PoolSettingsSerializer(StrictSerializer):
    name = serializers.CharField(max_length=pools.LONGEST_NAME)
    starting_amount = field_from(Pool, "starting_amount", default=0)
    belongs_to = field_from(
        Pool, "belongs_to", help_text="A player's is shared by their characters."
    )
    players_may_spend = field_from(Pool, "players_may_spend")
    is_payable = field_from(Pool, "is_payable", help_text="Only a lasting pool can be.")
    is_hidden = field_from(Pool, "is_hidden", help_text="From all but staff.")


class PoolSerializer(PoolSettingsSerializer):
    key = serializers.SlugField(read_only=True, help_text="It stays when the pool is renamed.")
    kind = field_from(
        Pool, "kind", help_text="A new pool is `lasting`, or `draining` if it refills daily."
    )
    limit = serializers.SlugField(
        source="limit.key",
        allow_null=True,
        read_only=True,
        help_text="For a daily pool: the pool that says how much a day allows.",
    )


class _Pools(CampaignEndpoint):
    serializer_class = PoolSerializer
    readers = Role.PLAYER
    writers = Role.STAFF


class PoolList(_Pools):
    @extend_schema(responses=PoolSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The campaign's pools. Only staff are shown the hidden ones."""
        return self.paged(PoolSerializer, pools.visible_pools(self.viewer))

    @extend_schema(responses={201: PoolSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add a pool to every sheet. A daily one brings a second pool, its limit."""
        pool = self.write(pools.add_pool, self.viewer, **self.read(PoolSerializer))
        return Response(PoolSerializer(pool).data, status=201)


class PoolDetail(_Pools):
    def get(self, request: Request, slug: str, pool_key: str) -> Response:
        """One pool."""
        return Response(PoolSerializer(pools.get_pool(self.viewer, pool_key)).data)

    @extend_schema(request=PoolSettingsSerializer)
    def patch(self, request: Request, slug: str, pool_key: str) -> Response:
        """Rename a pool that staff added, or change its settings."""
        pool, changes = pools.get_pool(self.viewer, pool_key), self.read(PoolSettingsSerializer)
        pool = self.write(pools.update_pool, self.viewer, pool, changes)
        return Response(PoolSerializer(pool).data)
