from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, public_id
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.models import Character
from larp.campaign.fields.models import Holder
from larp.campaign.merging import services
from larp.campaign.merging.plans import BOTH, GOES, STAYS
from larp.campaign.merging.queries import get_record, plan_deletion, plan_merge

TAG = "characters"


def _sentences(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class MergeQuestionSerializer(StrictSerializer):
    key = serializers.CharField()
    subject = serializers.CharField(source="label")
    options = serializers.DictField(
        child=serializers.CharField(), help_text="In words, by `stays`, `goes` or `both`."
    )
    suggested = serializers.CharField()


class MergeTotalSerializer(StrictSerializer):
    key = serializers.SlugField(help_text="The pool's. A daily pool counts what was used today.")
    stays = serializers.IntegerField()
    goes = serializers.IntegerField()
    suggested = serializers.IntegerField()
    explanation = serializers.CharField()


class DeletionPreviewSerializer(StrictSerializer):
    obstacles = _sentences("Why it cannot be done. Empty if it can.")
    effects = _sentences("What it would do.")
    warnings = _sentences("What it would do to phones, papers and ways of signing in.")
    fingerprint = serializers.CharField(help_text="Send it back as `previewed`.")


class MergePreviewSerializer(DeletionPreviewSerializer):
    questions = MergeQuestionSerializer(many=True)
    totals = MergeTotalSerializer(many=True)


class PreviewedSerializer(StrictSerializer):
    previewed = serializers.CharField(max_length=64, help_text="The preview's `fingerprint`.")


class MergeSerializer(PreviewedSerializer):
    choices = serializers.DictField(
        child=serializers.ChoiceField([STAYS, GOES, BOTH]),
        required=False,
        help_text="By each question's key. One that is left out is answered as suggested.",
    )
    totals = serializers.DictField(
        child=serializers.IntegerField(),
        required=False,
        help_text="By each total's key. One that is left out is set as suggested.",
    )


class MergedSerializer(StrictSerializer):
    id = public_id()
    name = serializers.CharField()


class CharacterMerge(CampaignEndpoint):
    readers = writers = Role.STAFF
    model: type[Holder] = Character

    @extend_schema(responses=MergePreviewSerializer)
    def get(self, request: Request, slug: str, record_id: UUID, twin_id: UUID) -> Response:
        """What merging the twin into this one would do."""
        plan = plan_merge(self.viewer, *self._twins(record_id, twin_id))
        return Response(MergePreviewSerializer(plan).data)

    @extend_schema(request=MergeSerializer, responses=MergedSerializer)
    def post(self, request: Request, slug: str, record_id: UUID, twin_id: UUID) -> Response:
        """Merge the twin into this one, as previewed. The twin is deleted."""
        stays, goes = self._twins(record_id, twin_id)
        merged = self.write(services.merge, self.viewer, stays, goes, **self.read(MergeSerializer))
        return Response(MergedSerializer(merged).data)

    def _twins(self, *ids: UUID) -> list[Holder]:
        return [get_record(self.viewer, self.model, each) for each in ids]


class MemberMerge(CharacterMerge):
    model = Member


class CharacterDeletion(CampaignEndpoint):
    readers = writers = Role.STAFF
    model: type[Holder] = Character

    @extend_schema(responses=DeletionPreviewSerializer)
    def get(self, request: Request, slug: str, record_id: UUID) -> Response:
        """What deleting this one would do, or what history prevents it."""
        plan = plan_deletion(self.viewer, get_record(self.viewer, self.model, record_id))
        return Response(DeletionPreviewSerializer(plan).data)

    @extend_schema(request=PreviewedSerializer, responses={204: None})
    def post(self, request: Request, slug: str, record_id: UUID) -> Response:
        """Delete one who has no history, as previewed."""
        record = get_record(self.viewer, self.model, record_id)
        self.write(services.delete, self.viewer, record, **self.read(PreviewedSerializer))
        return Response(status=204)


class MemberDeletion(CharacterDeletion):
    model = Member
