from larp.campaign.campaigns import feed
from larp.campaign.campaigns.models import Change


def test_old_changes_are_trimmed(cast, monkeypatch):
    monkeypatch.setattr(feed, "_KEPT", 10)
    for _ in range(50):
        feed.publish(cast.campaign.pk, feed.EVERYONE)
    assert 10 < Change.objects.count() <= 20
