from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import (
    CampaignEndpoint,
    StrictModelSerializer,
    StrictSerializer,
    public_id,
)
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.mail import opt_outs, queries, services
from larp.campaign.mail.destinations import (
    MailServer,
    Security,
    is_sending_site,
    read_destinations,
)
from larp.campaign.mail.models import Channel, Message
from larp.campaign.people.members import get_player

TAG = "mail"


class MailMessageSerializer(StrictModelSerializer):
    id = public_id()
    member = serializers.UUIDField(source="member.uuid", read_only=True, allow_null=True)
    can_retry = serializers.BooleanField(read_only=True)

    class Meta:
        model = Message
        fields = read_only_fields = [
            *("id", "channel", "reason", "member", "text", "state"),
            *("queued_at", "attempts", "problem", "can_retry"),
        ]


class MailServerSerializer(StrictSerializer):
    host = serializers.CharField(max_length=253)
    port = serializers.IntegerField(min_value=1, max_value=65535, default=587)
    security = serializers.ChoiceField(Security.values, default=Security.STARTTLS.value)
    sender = serializers.EmailField(max_length=254)
    username = serializers.CharField(max_length=254, required=False, allow_blank=True)
    password = serializers.CharField(
        max_length=500,
        required=False,
        write_only=True,
        trim_whitespace=False,
        help_text="Leave it out to keep the one for the same server and username.",
    )


class WebhookSerializer(StrictSerializer):
    webhook = serializers.CharField(max_length=500, write_only=True)


class MailSettingsSerializer(StrictSerializer):
    is_sending = serializers.BooleanField(read_only=True, help_text="False unless it is hosted.")
    server = MailServerSerializer(read_only=True, allow_null=True)
    has_webhook = serializers.BooleanField(read_only=True)
    email_test = MailMessageSerializer(read_only=True, allow_null=True)
    discord_test = MailMessageSerializer(read_only=True, allow_null=True)


class TestEmailSerializer(StrictSerializer):
    address = serializers.EmailField(max_length=254)


class FailedMessageSerializer(StrictSerializer):
    message = serializers.UUIDField(required=False, help_text="Leave it out to mean all of them.")


class EmailSwitchSerializer(StrictSerializer):
    is_on = serializers.BooleanField()


class OwnersEndpoint(CampaignEndpoint):
    def settings_reply(self) -> Response:
        services.require_owner(self.viewer)
        destinations = read_destinations()
        values = {
            "is_sending": is_sending_site(),
            "server": destinations.server,
            "has_webhook": self.viewer.campaign.slug in destinations.webhooks,
            "email_test": queries.last_test(self.viewer, Channel.EMAIL),
            "discord_test": queries.last_test(self.viewer, Channel.DISCORD),
        }
        return Response(MailSettingsSerializer(values).data)


class MailSettings(OwnersEndpoint):
    serializer_class = MailSettingsSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Where messages go, and how the last tests went. For the site owner, and no token."""
        return self.settings_reply()


class Server(OwnersEndpoint):
    serializer_class = MailServerSerializer

    @extend_schema(responses=MailSettingsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Set the whole site's mail server. For the site owner, and no token."""
        services.set_mail_server(self.viewer, MailServer(**self.read(MailServerSerializer)))
        return self.settings_reply()

    def delete(self, request: Request, slug: str) -> Response:
        """Stop sending email. For the site owner, and no token."""
        services.remove_mail_server(self.viewer)
        return Response(status=204)


class Webhook(OwnersEndpoint):
    serializer_class = WebhookSerializer

    @extend_schema(responses=MailSettingsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Set the campaign's Discord webhook. For the site owner, and no token."""
        services.set_webhook(self.viewer, self.read(WebhookSerializer)["webhook"])
        return self.settings_reply()

    def delete(self, request: Request, slug: str) -> Response:
        """Stop posting to Discord. For the site owner, and no token."""
        services.remove_webhook(self.viewer)
        return Response(status=204)


class TestEmail(CampaignEndpoint):
    serializer_class = TestEmailSerializer

    @extend_schema(responses={202: MailMessageSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Queue a test email. For the site owner, and no token."""
        address = self.read(TestEmailSerializer)["address"]
        test = self.write(services.send_test, self.viewer, Channel.EMAIL, address)
        return Response(MailMessageSerializer(test).data, status=202)


class TestPost(CampaignEndpoint):
    serializer_class = MailMessageSerializer

    @extend_schema(request=None, responses={202: MailMessageSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Queue a test post on Discord. For the site owner, and no token."""
        test = self.write(services.send_test, self.viewer, Channel.DISCORD)
        return Response(MailMessageSerializer(test).data, status=202)


class UnsentMessages(CampaignEndpoint):
    serializer_class = MailMessageSerializer
    readers = Role.STAFF

    @extend_schema(responses=MailMessageSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Emails and posts that have failed. Those that are `waiting` will be tried again."""
        return self.paged(MailMessageSerializer, queries.unsent_messages(self.viewer))


class Retry(CampaignEndpoint):
    serializer_class = FailedMessageSerializer
    writers = Role.STAFF

    @extend_schema(responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Queue failed messages again, if `can_retry` allows."""
        message_id = self.read(FailedMessageSerializer).get("message")
        self.write(services.retry_failed, self.viewer, message_id)
        return Response(status=204)


class Dismiss(CampaignEndpoint):
    serializer_class = FailedMessageSerializer
    writers = Role.STAFF

    @extend_schema(responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Take failed messages off the list."""
        message_id = self.read(FailedMessageSerializer).get("message")
        self.write(services.dismiss_failed, self.viewer, message_id)
        return Response(status=204)


class EmailSwitch(CampaignEndpoint):
    serializer_class = EmailSwitchSerializer
    readers = writers = Role.PLAYER

    def get(self, request: Request, slug: str, member_id: UUID) -> Response:
        """Whether a player takes email, for them and for staff."""
        return self.reply(get_player(self.viewer, member_id))

    def post(self, request: Request, slug: str, member_id: UUID) -> Response:
        """Turn a player's email on or off."""
        member, body = get_player(self.viewer, member_id), self.read(EmailSwitchSerializer)
        return self.reply(self.write(opt_outs.set_wants_email, self.viewer, member, body["is_on"]))

    def reply(self, member: Member) -> Response:
        return Response({"is_on": opt_outs.wants_email(member)})
