from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.edits import Edit
from larp.base.refusals import Invalid
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, field_from, public_id
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import require_own_or_staff
from larp.campaign.fields import privacy, values
from larp.campaign.fields.access import Rights
from larp.campaign.fields.display import fields_at_desk
from larp.campaign.fields.models import Holder, Proposal
from larp.campaign.fields.queries import (
    Answers,
    fields_for,
    get_holder,
    get_proposal,
    history_of,
    holder_in,
    open_proposals,
    waiting_proposals,
)
from larp.campaign.people.members import get_member, get_player


def _id_of(relation: str, *, allow_null: bool = False) -> serializers.UUIDField:
    return serializers.UUIDField(source=f"{relation}.uuid", read_only=True, allow_null=allow_null)


def values_field(**options: Any) -> serializers.DictField:
    return serializers.DictField(
        child=serializers.JSONField(allow_null=True),
        help_text="By field id: a text, a number, true or false, a date, a choice's id or a list "
        "of those. Null empties a field, and an empty one is left out of replies.",
        **options,
    )


def values_edit(body: Edit) -> Edit:
    """The changes in a body's `values`, by field id."""
    changes = Edit(body.get("values", {}), body.seen.get("values") or {})
    if "values" in body.seen:
        # A reply leaves out what is empty, so its `values` can be sent back as they came.
        changes.seen = dict.fromkeys(changes) | changes.seen
    return changes


class FieldProposalSerializer(StrictSerializer):
    id = public_id()
    field = _id_of("field")
    character = _id_of("character", allow_null=True)
    player = _id_of("player", allow_null=True)
    text = serializers.CharField(read_only=True, help_text="What is asked for, in words.")
    at = serializers.DateTimeField(read_only=True)
    state = serializers.ChoiceField(Proposal.State.values, read_only=True)
    comment = serializers.CharField(read_only=True, help_text="Why it was refused.")


class FieldValuesSerializer(StrictSerializer):
    values = values_field()
    proposals = FieldProposalSerializer(
        many=True, read_only=True, help_text="Changes that await approval, or were refused."
    )


class FieldRevisionSerializer(StrictSerializer):
    id = public_id()
    field = _id_of("field")
    old = serializers.CharField(read_only=True)
    new = serializers.CharField(read_only=True)
    author = serializers.CharField(source="author.name", read_only=True)
    approver = serializers.CharField(source="approver.name", read_only=True, allow_null=True)
    at = serializers.DateTimeField(read_only=True)


class FieldRefusalSerializer(StrictSerializer):
    comment = field_from(Proposal, "comment", required=True, allow_blank=False)


class EmailSerializer(StrictSerializer):
    email = field_from(
        Member, "email", help_text="Left out of the reply if your way of signing in hides it."
    )


class DeskLineSerializer(StrictSerializer):
    field = _id_of("field")
    character = _id_of("character", allow_null=True)
    text = serializers.CharField(read_only=True)
    is_waiting = serializers.BooleanField(read_only=True, help_text="It awaits approval.")


class DeskFieldsSerializer(StrictSerializer):
    alerts = DeskLineSerializer(many=True, read_only=True)
    shown = DeskLineSerializer(many=True, read_only=True)
    has_hidden_alert = serializers.BooleanField(
        read_only=True, help_text="There is an alert that only a reader of private fields gets."
    )


class _Values(CampaignEndpoint):
    serializer_class = FieldValuesSerializer
    readers = writers = Role.PLAYER

    def get(self, request: Request, slug: str, **ids: UUID) -> Response:
        """The values that you may read. A character's include those of its player."""
        return self.reply(get_holder(self.viewer, **ids))

    def patch(self, request: Request, slug: str, **ids: UUID) -> Response:
        """Change the values that you name. A player's change may be left to await approval."""
        holder = get_holder(self.viewer, **ids)
        if isinstance(holder, Character):
            require_own_or_staff(self.viewer, holder)
        changes = values_edit(self.read(FieldValuesSerializer))
        cells = {
            str(field.uuid): values.Cell(field, owner)
            for field in fields_for(self.viewer, holder)
            if str(field.uuid) in changes and (owner := holder_in(field, holder))
        }
        if len(cells) < len(changes):
            raise Invalid.field("values", "One of those is no field of theirs that you may see.")
        self.write(values.change_values, self.viewer, cells, changes)
        return self.reply(holder)

    def reply(self, holder: Holder) -> Response:
        rights = Rights(self.viewer)
        fields = [each for each in fields_for(self.viewer, holder) if rights.reads(each, holder)]
        reply: dict[str, Any] = {
            "values": Answers(fields, [holder]).to_json(holder),
            "proposals": list(open_proposals(self.viewer, holder).values()),
        }
        return Response(FieldValuesSerializer(reply).data)


class _History(CampaignEndpoint):
    serializer_class = FieldRevisionSerializer
    readers = Role.PLAYER

    @extend_schema(responses=FieldRevisionSerializer(many=True))
    def get(self, request: Request, slug: str, **ids: UUID) -> Response:
        """Every change to the fields that you may read, in words, newest first."""
        revisions = history_of(self.viewer, get_holder(self.viewer, **ids))
        return self.paged(FieldRevisionSerializer, revisions)


# A class for each address, since the schema names operations after them.
class CharacterFields(_Values):
    pass


class MemberFields(_Values):
    pass


class CharacterFieldHistory(_History):
    pass


class MemberFieldHistory(_History):
    pass


class _Proposals(CampaignEndpoint):
    serializer_class = FieldProposalSerializer
    readers = writers = Role.STAFF


class FieldApprovalList(_Proposals):
    @extend_schema(responses=FieldProposalSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The changes that await approval. Only its readers get those to a private field."""
        return self.paged(FieldProposalSerializer, waiting_proposals(self.viewer))


class FieldApproval(_Proposals):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, change_id: UUID) -> Response:
        """Approve a change."""
        proposal = self.write(values.approve, self.viewer, get_proposal(self.viewer, change_id))
        return Response(FieldProposalSerializer(proposal).data)


class FieldRefusal(_Proposals):
    @extend_schema(request=FieldRefusalSerializer)
    def post(self, request: Request, slug: str, change_id: UUID) -> Response:
        """Refuse a change, with a comment that its player reads."""
        proposal, body = get_proposal(self.viewer, change_id), self.read(FieldRefusalSerializer)
        proposal = self.write(values.refuse, self.viewer, proposal, body["comment"])
        return Response(FieldProposalSerializer(proposal).data)


class MemberEmail(CampaignEndpoint):
    serializer_class = EmailSerializer
    readers = writers = Role.PLAYER

    def get(self, request: Request, slug: str, member_id: UUID) -> Response:
        """A player's email address, for them and for the readers of private fields."""
        member = get_player(self.viewer, member_id)
        privacy.require_email_rights(self.viewer, member)
        return self.reply(member)

    def patch(self, request: Request, slug: str, member_id: UUID) -> Response:
        """Set or empty it."""
        member, changes = get_player(self.viewer, member_id), self.read(EmailSerializer)
        return self.reply(self.write(privacy.set_email, self.viewer, member, changes))

    def reply(self, member: Member) -> Response:
        return Response({"email": member.email} if Rights(self.viewer).reads_email(member) else {})


class DeskFields(CampaignEndpoint):
    serializer_class = DeskFieldsSerializer
    readers = Role.STAFF

    def get(self, request: Request, slug: str, member_id: UUID) -> Response:
        """What the desk shows of a player and their active characters."""
        desk = fields_at_desk(self.viewer, get_member(self.viewer, member_id))
        return Response(DeskFieldsSerializer(desk).data)
