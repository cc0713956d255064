from rest_framework import serializers

from larp.campaign.api.base import StrictModelSerializer, StrictSerializer, Viewed, public_id
from larp.campaign.fields import kinds
from larp.campaign.joining.contents import Contents
from larp.campaign.joining.models import Application

VALUES = "By field id: a text, a number, true or false, a date, a choice's id or a list of those."


class ApplicationSummarySerializer(StrictModelSerializer):
    id = public_id()

    class Meta:
        model = Application
        fields = ["id", "state", "revision", "player_name", "character_name", "caster", "sent_at"]


class StartingRankSerializer(StrictSerializer):
    skill = serializers.UUIDField(source="skill.uuid")
    name = serializers.CharField(source="skill.name")
    rank = serializers.IntegerField()
    price = serializers.IntegerField()


class ApplicationContentsSerializer(ApplicationSummarySerializer):
    email = serializers.CharField(
        allow_null=True, allow_blank=True, help_text="Null unless you may read private fields."
    )
    values = serializers.DictField(child=serializers.JSONField(), help_text=VALUES)
    skills = StartingRankSerializer(source="view.skills.taken", many=True, help_text="Each rank.")
    points_left = serializers.IntegerField(source="view.skills.points")
    problems = serializers.ListField(
        child=serializers.CharField(), help_text="Why it cannot be sent or approved as it stands."
    )

    class Meta(ApplicationSummarySerializer.Meta):
        fields = [
            *ApplicationSummarySerializer.Meta.fields,
            *("email", "values", "skills", "points_left", "note", "problems"),
        ]


def viewed(application: Application, *, reads_private: bool, **more: object) -> Viewed:
    """What `ApplicationContentsSerializer` draws."""
    contents = Contents(application)
    values = {
        str(field.uuid): kinds.to_json(field, value)
        for field, value in contents.values.items()
        if reads_private or not field.is_private
    }
    return Viewed(
        application,
        contents,
        email=application.email if reads_private else None,
        values=values,
        problems=contents.problems(reads_private=reads_private),
        **more,
    )
