from functools import cached_property
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.response import Response

from larp.base.edits import Edit
from larp.base.refusals import Invalid, Refusal
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, field_from, public_id
from larp.campaign.characters.models import LONGEST_NOTE
from larp.campaign.downtime.access import may_judge
from larp.campaign.downtime.assignments import MOST_ASSIGNED
from larp.campaign.downtime.effects.queries import shown_effects
from larp.campaign.downtime.models import Bga, Effect, Project, Segment
from larp.campaign.downtime.subjects import possible_subjects
from larp.campaign.formulas.models import Formula
from larp.campaign.learning.models import KINDS, Learnable
from larp.campaign.spreadsheets.api.imports import TableFileSerializer

_FOR_STAFF = "Only for staff who may answer it."
_IF_KNOWN = "Or the id of its ritual, spell or skill, if you know that."


def _prose(help_text: str | None = None) -> serializers.CharField:
    return serializers.CharField(
        max_length=LONGEST_NOTE, required=False, allow_blank=True, help_text=help_text
    )


def _ability(**options: Any) -> serializers.UUIDField:
    help_text = "In place of `formula`: a ritual, a spell or a skill."
    return serializers.UUIDField(source="subject", required=False, help_text=help_text, **options)


def _code(**options: Any) -> serializers.CharField:
    return serializers.CharField(source="subject", max_length=4, **options)


def references(subject: Learnable | None) -> dict[str, str | None]:
    """A subject as `formula` and `ability`, of which one at most is set."""
    name = "formula" if isinstance(subject, Formula) else "ability"
    return {"formula": None, "ability": None, name: subject.reference if subject else None}


class SubjectEndpoint(CampaignEndpoint):
    """Its bodies name a subject as `formula` or as `ability`."""

    def read(self, shape: type[StrictSerializer]) -> Edit:
        values = super().read(shape)
        body: Any = self.request.data
        if body.get("formula") and body.get("ability"):
            raise Invalid.field("ability", "Give `formula` or `ability`, and not both.")
        if reference := body.get("formula") or body.get("ability"):
            wanted = str(reference).strip().casefold()
            found = [x for x in possible_subjects(self.viewer) if x.reference.casefold() == wanted]
            if not found:
                message = "No formula that you may choose here has that code."
                other = "Nothing that you may choose here has that id."
                raise Invalid.field("subject", message if body.get("formula") else other)
            values["subject"] = type(found[0])._default_manager.get(pk=found[0].pk)
        return values

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Refusal) and "subject" in exc.fields:
            name = "ability" if self.request.data.get("ability") else "formula"
            exc.fields[name] = exc.fields.pop("subject")
            exc.message = exc.message.replace("subject", name, 1)
        return super().handle_exception(exc)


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
    formula = _code(required=False, allow_null=True, help_text="A code. A pupil may leave it out.")
    ability = _ability(allow_null=True)


class BgaDraftSerializer(BgaContentsSerializer):
    send = serializers.BooleanField(required=False, help_text="It stays a draft unless true.")


class NewBgaSerializer(BgaContentsSerializer):
    character = serializers.UUIDField()
    send = serializers.BooleanField(default=True, help_text="False keeps it as a draft.")


class BgaAnswerSerializer(StrictSerializer):
    verdict = serializers.ChoiceField(Bga.Verdict.values, required=False, allow_blank=True)
    answer = _prose()
    notes = _prose("For staff alone.")


class NewEffectSerializer(StrictSerializer):
    pool = serializers.SlugField(required=False, help_text="A pool's key.")
    item = field_from(Effect, "item", help_text="In place of `pool`: an item's name.")
    amount = field_from(Effect, "amount", help_text="Of the pool or the item. Below 0 takes it.")
    description = field_from(Effect, "description", help_text="Of an item that is given.")
    charges = field_from(Effect, "charges", help_text="Of an item that is given with no amount.")
    formula = _code(required=False, help_text="In place of `pool`: the code of one to learn.")
    ability = _ability()
    rank = field_from(Effect, "rank", help_text="Of a skill. With none, it is only taught.")
    field = serializers.UUIDField(required=False, help_text="In place of `pool`.")
    value = serializers.JSONField(required=False, allow_null=True, help_text="The field's.")
    at_desk = serializers.BooleanField(default=False, help_text="True waits for the desk.")


class EffectSerializer(StrictSerializer):
    id = public_id()
    bga = serializers.UUIDField(source="bga.uuid")
    character = serializers.UUIDField(source="character.uuid")
    kind = serializers.CharField(help_text="`pool`, `item`, `learning` or `field`.")
    words = serializers.CharField(source="__str__")
    pool = serializers.CharField(source="pool.key", allow_null=True)
    item = serializers.CharField()
    amount = serializers.IntegerField(allow_null=True)
    formula = serializers.CharField(allow_null=True)
    ability = serializers.UUIDField(allow_null=True)
    rank = serializers.IntegerField(allow_null=True)
    field = serializers.UUIDField(source="field.uuid", allow_null=True)
    at_desk = serializers.BooleanField()
    done_at = serializers.DateTimeField(allow_null=True, help_text="When it changed the sheet.")

    def to_representation(self, instance: Effect) -> Any:
        return super().to_representation(instance) | references(instance.subject)


class EffectFilterSerializer(serializers.Serializer[None]):
    player = serializers.UUIDField(required=False, help_text="Everyone, unless given.")


class BgaFilterSerializer(serializers.Serializer[None]):
    assigned_to = serializers.UUIDField(required=False, help_text="For staff: a member's id.")


class BgaAssignmentSerializer(StrictSerializer):
    bgas = serializers.ListField(
        child=serializers.UUIDField(), allow_empty=False, max_length=MOST_ASSIGNED
    )
    to = serializers.UUIDField(allow_null=True, help_text="A member of staff, or null for nobody.")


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
    ability = serializers.UUIDField(allow_null=True, help_text=_IF_KNOWN)
    state = serializers.ChoiceField(["draft", "sent", "released"])
    sent_at = serializers.DateTimeField(allow_null=True)
    verdict = serializers.CharField(required=False, help_text="For its player, once released.")
    answer = serializers.CharField(required=False, help_text="For its player, once released.")
    effect = serializers.CharField(help_text="What its release did to a project, lesson or slot.")
    effects = serializers.SerializerMethodField(help_text="For its player, once released.")
    notes = serializers.CharField(required=False, help_text=_FOR_STAFF)
    assigned_to = serializers.UUIDField(
        source="assigned_to.uuid", required=False, allow_null=True, help_text=_FOR_STAFF
    )
    held_because = serializers.CharField(required=False, help_text=_FOR_STAFF)

    @extend_schema_field(EffectSerializer(many=True))
    def get_effects(self, bga: Bga) -> Any:
        return self._effects.to_representation(shown_effects(bga))

    @cached_property
    def _effects(self) -> Any:
        """One for a whole page of BGAs, since making a serializer copies all of its fields."""
        return EffectSerializer(many=True)

    def to_representation(self, instance: Bga) -> Any:
        shown = super().to_representation(instance)
        shown |= references(instance.subject if getattr(instance, "subject_name", None) else None)
        if not may_judge(instance):
            del shown["notes"], shown["assigned_to"], shown["held_because"]
            if instance.state != Bga.State.RELEASED:
                del shown["verdict"], shown["answer"]
        return shown


class HeldBgaSerializer(StrictSerializer):
    id = public_id()
    held_because = serializers.CharField()


class BgaReleaseSerializer(StrictSerializer):
    at = serializers.DateTimeField()
    count = serializers.IntegerField(source="bgas.count")
    held_back = HeldBgaSerializer(many=True, source="view", help_text="Those that you may answer.")


class BgaFileSerializer(TableFileSerializer):
    preview = serializers.BooleanField(default=False, help_text="True saves nothing.")


class BgaImportSerializer(StrictSerializer):
    new_rows = serializers.ListField(child=serializers.IntegerField())
    known_rows = serializers.ListField(child=serializers.IntegerField(), help_text="Passed over.")
    notices = serializers.ListField(child=serializers.CharField())


class ProposalSerializer(StrictSerializer):
    name = field_from(Formula, "name")
    movement = field_from(Project, "movement", help_text="In Betza notation. A formula needs one.")
    type = field_from(Project, "type")
    icon = field_from(Project, "icon")
    flavour = _prose("For a ritual, a spell or a skill: what it should do.")


class NewProjectSerializer(StrictSerializer):
    character = serializers.UUIDField()
    formula = _code(required=False, help_text="A code.")
    ability = _ability()
    proposal = ProposalSerializer(required=False, help_text="In place of `formula`.")
    kind = serializers.ChoiceField(list(KINDS), required=False, help_text="Of the proposal.")


class ProjectShapeSerializer(StrictSerializer):
    formula = _code(help_text="A code.")
    ability = _ability()
    length = serializers.IntegerField(help_text="In segments.")


class CollaboratorSerializer(StrictSerializer):
    character = serializers.UUIDField()
    has_agreed = serializers.BooleanField()


class ProjectSerializer(StrictSerializer):
    id = public_id()
    title = serializers.CharField()
    formula = serializers.CharField(allow_null=True, help_text="Its code, if you have met it.")
    ability = serializers.UUIDField(allow_null=True, help_text=_IF_KNOWN)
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
