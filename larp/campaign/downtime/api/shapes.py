from typing import Any

from rest_framework import serializers

from larp.base.refusals import Invalid
from larp.campaign.api.base import StrictSerializer, field_from, public_id
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import LONGEST_NOTE
from larp.campaign.downtime.access import may_judge
from larp.campaign.downtime.models import Bga, Project, Segment
from larp.campaign.downtime.projects import learnable_formulas
from larp.campaign.formulas.models import Formula


def _prose(help_text: str | None = None) -> serializers.CharField:
    return serializers.CharField(
        max_length=LONGEST_NOTE, required=False, allow_blank=True, help_text=help_text
    )


def formula_named(viewer: Viewer, code: str) -> Formula:
    formula = learnable_formulas(viewer).filter(code=code.upper()).first()
    if formula is None:
        raise Invalid.field("formula", "No formula that you may choose here has that code.")
    return formula


class SlotSerializer(StrictSerializer):
    closes_on = serializers.DateField(help_text="The last day, in the campaign's time zone.")
    event = serializers.UUIDField(source="event.uuid", allow_null=True)
    is_used = serializers.BooleanField()


class SlotGrantSerializer(StrictSerializer):
    count = serializers.IntegerField()
    closes_on = serializers.DateField(required=False, help_text="A whole window on, unless given.")


class BgaWindowSerializer(StrictSerializer):
    closes_on = serializers.DateField()
    character = serializers.UUIDField(required=False, help_text="Everyone, unless given.")


class BgaContentsSerializer(StrictSerializer):
    kind = serializers.ChoiceField(Bga.Kind.values)
    text = _prose()
    project = serializers.UUIDField(required=False, allow_null=True, help_text="For research.")
    partner = serializers.UUIDField(required=False, allow_null=True, help_text="Teacher or pupil.")
    formula = serializers.CharField(
        max_length=4, required=False, allow_null=True, help_text="A code. A pupil may leave it out."
    )


class BgaDraftSerializer(BgaContentsSerializer):
    send = serializers.BooleanField(required=False, help_text="It stays a draft unless true.")


class NewBgaSerializer(BgaContentsSerializer):
    character = serializers.UUIDField()
    send = serializers.BooleanField(default=True, help_text="False keeps it as a draft.")


class BgaAnswerSerializer(StrictSerializer):
    verdict = serializers.ChoiceField(Bga.Verdict.values, required=False, allow_blank=True)
    answer = _prose()
    notes = _prose("For staff alone.")


class BgaSerializer(StrictSerializer):
    id = public_id()
    character = serializers.UUIDField(source="character.uuid")
    kind = serializers.ChoiceField(Bga.Kind.values)
    text = serializers.CharField()
    project = serializers.UUIDField(source="project.uuid", allow_null=True)
    partner = serializers.UUIDField(source="partner.uuid", allow_null=True)
    formula = serializers.CharField(
        source="formula.code", allow_null=True, help_text="Its code, if you have met it."
    )
    state = serializers.ChoiceField(["draft", "sent", "released"])
    sent_at = serializers.DateTimeField(allow_null=True)
    verdict = serializers.CharField(required=False, help_text="For its player, once released.")
    answer = serializers.CharField(required=False, help_text="For its player, once released.")
    effect = serializers.CharField(help_text="What its release did, in words.")
    notes = serializers.CharField(required=False, help_text="Only for staff who may answer it.")

    def to_representation(self, instance: Bga) -> Any:
        shown = super().to_representation(instance)
        if not getattr(instance, "formula_name", None):
            shown["formula"] = None
        if not may_judge(instance):
            del shown["notes"]
            if instance.state != Bga.State.RELEASED:
                del shown["verdict"], shown["answer"]
        return shown


class BgaReleaseSerializer(StrictSerializer):
    at = serializers.DateTimeField()
    count = serializers.IntegerField(source="bgas.count")


class BgaFileSerializer(StrictSerializer):
    file = serializers.FileField(required=False, help_text="CSV or XLSX, as multipart/form-data.")
    csv = serializers.CharField(
        required=False, trim_whitespace=False, help_text="In place of `file`: CSV text, in JSON."
    )
    preview = serializers.BooleanField(default=False, help_text="True saves nothing.")


class BgaImportSerializer(StrictSerializer):
    new_rows = serializers.ListField(child=serializers.IntegerField())
    known_rows = serializers.ListField(child=serializers.IntegerField(), help_text="Passed over.")
    notices = serializers.ListField(child=serializers.CharField())


class ProposalSerializer(StrictSerializer):
    name = field_from(Formula, "name")
    movement = field_from(Formula, "movement", help_text="In Betza notation.")
    type = field_from(Project, "type")
    icon = field_from(Project, "icon")
    flavour = _prose()


class NewProjectSerializer(StrictSerializer):
    character = serializers.UUIDField()
    formula = field_from(Formula, "code", required=False, help_text="A code.")
    proposal = ProposalSerializer(required=False, help_text="In place of `formula`.")


class ProjectShapeSerializer(StrictSerializer):
    formula = field_from(Formula, "code", help_text="A code.")
    length = serializers.IntegerField(help_text="In segments.")


class CollaboratorSerializer(StrictSerializer):
    character = serializers.UUIDField()
    has_agreed = serializers.BooleanField()


class ProjectSerializer(StrictSerializer):
    id = public_id()
    title = serializers.CharField()
    formula = serializers.CharField(allow_null=True, help_text="Its code, if you have met it.")
    proposal = ProposalSerializer(allow_null=True)
    length = serializers.IntegerField(allow_null=True, help_text="For players, once it has begun.")
    segments = serializers.IntegerField()
    collaborators = CollaboratorSerializer(many=True)
    completed_at = serializers.DateTimeField(allow_null=True)


class FindSerializer(StrictSerializer):
    character = serializers.UUIDField(help_text="The collaborator who found it.")
    find = field_from(Segment, "find", required=True, allow_blank=False)
    segments = serializers.IntegerField(default=1)


class InvitationSerializer(StrictSerializer):
    character = serializers.UUIDField()


class ProjectConsentSerializer(InvitationSerializer):
    agrees = serializers.BooleanField(help_text="False declines, or leaves.")
