from larp.campaign.api.base import StrictModelSerializer, field_from
from larp.campaign.campaigns.models import Campaign
from larp.campaign.ledger.models import Entry


class Derived(StrictModelSerializer):
    class Meta:
        model = Campaign
        fields = ["slug", "name", "undo_minutes"]


def test_a_derived_serializer_has_the_models_limits_and_refuses_unknown_fields():
    body = Derived(data={"slug": "a", "name": "x" * 81, "undo_minutes": 1441})
    assert not body.is_valid()
    assert set(body.errors) == {"name", "undo_minutes"}
    assert not Derived(data={"slug": "a", "name": "A", "time_zone": "UTC"}).is_valid()


def test_a_derived_serializer_leaves_rules_to_services_and_wording_to_forms():
    # This test has no database, so a check that the slug is unique would fail it.
    body = Derived(data={"slug": "a", "name": "Two\nlines"})
    assert body.is_valid()
    minutes = body.fields["undo_minutes"]
    assert (minutes.label, minutes.help_text) == ("Undo minutes", None)


def test_one_derived_field_takes_options_over_the_models():
    reason = field_from(Entry, "reason", required=True)
    assert (reason.max_length, reason.allow_blank, reason.required) == (200, True, True)
