"""Applying. These need no token. Each takes a link's secret in its body, which no log keeps."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.operations import parse_operation_id
from larp.base.rate_limits import address_of
from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.campaign.api.base import (
    CampaignEndpoint,
    Endpoint,
    StrictModelSerializer,
    StrictSerializer,
    field_from,
    public_id,
)
from larp.campaign.campaigns.roles import Role
from larp.campaign.fields.models import Field
from larp.campaign.joining import applying, limits, links
from larp.campaign.joining.api.shapes import VALUES, ApplicationContentsSerializer, viewed
from larp.campaign.joining.models import DETAILS, Application
from larp.campaign.skills.api.purchases import SkillOfferSerializer
from larp.campaign.skills.shapes import MOST_RANKS

TAG = "applications"


class AskedFieldSerializer(StrictModelSerializer):
    id = public_id()
    choices = serializers.SerializerMethodField(help_text="Each one's name, by its id.")

    class Meta:
        model = Field
        fields = ["id", "name", "belongs_to", "kind", "group", "hint", "is_private", "choices"]

    def get_choices(self, field: Field) -> dict[str, str]:
        offered = field.options if field.has_choices else []
        return {str(each.uuid): each.name for each in offered if not each.is_removed}


class OwnApplicationSerializer(ApplicationContentsSerializer):
    secret = serializers.CharField(help_text="Of your private link: `/join/#SECRET`.")
    campaign = serializers.CharField(source="campaign.name")
    asked = AskedFieldSerializer(source="view.fields", many=True)
    offers = SkillOfferSerializer(source="view.skills.offers", many=True)

    class Meta(ApplicationContentsSerializer.Meta):
        fields = [
            *ApplicationContentsSerializer.Meta.fields,
            "secret",
            "campaign",
            "asked",
            "offers",
        ]


class ApplicantSecretSerializer(StrictSerializer):
    secret = serializers.CharField(max_length=200, help_text="What follows the `#` in the link.")


class NewApplicationSerializer(ApplicantSecretSerializer):
    player_name = field_from(Application, "player_name", required=True, allow_blank=False)
    email = field_from(Application, "email")


class ApplicationChangesSerializer(ApplicantSecretSerializer):
    player_name = field_from(Application, "player_name")
    email = field_from(Application, "email")
    character_name = field_from(Application, "character_name")
    caster = field_from(Application, "caster")
    values = serializers.DictField(
        child=serializers.JSONField(allow_null=True),
        required=False,
        help_text=f"{VALUES} Null empties a field.",
    )
    skills = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=MOST_RANKS),
        required=False,
        help_text="The rank that is wanted, by skill id. Rank 0 drops one.",
    )


def _own(application: Application, secret: str | None, status: int = 200) -> Response:
    shown = viewed(application, reads_private=True, secret=secret)
    return Response(OwnApplicationSerializer(shown).data, status)


def _attempt(request: Request) -> UUID | None:
    return parse_operation_id(request.headers.get("Idempotency-Key"))


class _OpenEndpoint(Endpoint):
    authentication_classes = ()
    permission_classes = ()
    takes_operation_id = False

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        limits.count_visit(request._request)

    def find(
        self, shape: type[StrictSerializer] = ApplicantSecretSerializer
    ) -> tuple[Application, dict[str, Any]]:
        """The application whose secret is in the body, and the body."""
        body = self.read(shape)
        application = links.find_application(body["secret"])
        if application is None:
            raise links.BadLink
        return application, body


class NewApplication(_OpenEndpoint):
    takes_operation_id = True

    @extend_schema(request=NewApplicationSerializer, responses={201: OwnApplicationSerializer})
    def post(self, request: Request) -> Response:
        """Start a draft, with the join link's secret. The reply has the draft's own."""
        body, caller = self.read(NewApplicationSerializer), address_of(request._request)
        application = applying.start(body.pop("secret"), body, _attempt(request), caller)
        return _own(application, links.secret_of(application), 201)


class FurtherApplication(CampaignEndpoint):
    writers = Role.PLAYER

    @extend_schema(request=None, responses={201: OwnApplicationSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start a draft of a further character of your own, while the join link is open."""
        application = applying.start_as_member(self.viewer, _attempt(request))
        return _own(application, links.secret_of(application), 201)


class OwnApplication(_OpenEndpoint):
    @extend_schema(request=ApplicationChangesSerializer, responses=OwnApplicationSerializer)
    def post(self, request: Request) -> Response:
        """Change your application, all or none. Send only its secret to read it."""
        application, body = self.find(ApplicationChangesSerializer)
        if body.get("values", {}).keys() & set(DETAILS):
            raise Invalid.field("values", "These go by their fields' ids.")
        changes = {name: body[name] for name in DETAILS if name in body} | body.get("values", {})
        if changes or "skills" in body:
            with writing():
                application = applying.change(application, changes) if changes else application
                application = applying.choose_skills(application, body.get("skills", {}))
        return _own(application, body["secret"])


class ApplicationSending(_OpenEndpoint):
    @extend_schema(request=ApplicantSecretSerializer, responses=OwnApplicationSerializer)
    def post(self, request: Request) -> Response:
        """Send your application to staff."""
        application, body = self.find()
        return _own(applying.send(application), body["secret"])


class ApplicationRecall(_OpenEndpoint):
    @extend_schema(request=ApplicantSecretSerializer, responses=OwnApplicationSerializer)
    def post(self, request: Request) -> Response:
        """Take your application back from staff, to change it."""
        application, body = self.find()
        return _own(applying.take_back(application), body["secret"])


class ApplicationWithdrawal(_OpenEndpoint):
    @extend_schema(request=ApplicantSecretSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Erase your application, unless it has been decided."""
        applying.withdraw(self.find()[0])
        return Response(status=204)
