from rest_framework import serializers


class ExpectedFilterSerializer(serializers.Serializer[None]):
    expected = serializers.BooleanField(
        default=False,
        help_text="Only those who are coming or have checked in, if the event has registrations.",
    )
