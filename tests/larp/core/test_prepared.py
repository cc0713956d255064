from uuid import uuid4

import pytest

from larp.characters.models import Character
from larp.core.prepared import prepared
from tests.helpers import race


def test_a_prepared_query_is_built_once_and_read_afresh_on_any_thread(racing_cast):
    cast, builds = racing_cast, []

    @prepared
    def played_by(member_id):
        builds.append(member_id)
        return Character.objects.filter(player=member_id).select_related("player")

    def names(viewer):
        return [(each.name, each.player.name) for each in played_by(viewer.member.pk)]

    assert (names(cast.player), names(cast.rival)) == ([("Ysolde", "Pat")], [("Marrow", "Riley")])
    cast.character("Wren", cast.player)
    assert race(*[lambda: names(cast.player)] * 4) == [[("Wren", "Pat"), ("Ysolde", "Pat")]] * 4
    assert len(builds) == 1


def test_each_key_goes_to_its_own_place(cast):
    @prepared
    def find(uuid, name, campaign_id):
        return Character.objects.filter(campaign=campaign_id, name=name, uuid=uuid)

    assert find(cast.ysolde.uuid, "Ysolde", cast.campaign.pk) == [cast.ysolde]
    assert find(cast.ysolde.uuid, "Marrow", cast.campaign.pk) == []
    assert find(uuid4(), "Ysolde", cast.campaign.pk) == []


def test_what_shapes_a_query_must_come_by_keyword(cast):
    @prepared
    def first(count):
        return Character.objects.all()[:count]

    assert [len(first(count=count)) for count in (1, 2)] == [1, 2]
    for wrong in (1, None):
        with pytest.raises(TypeError, match="by keyword"):
            first(wrong)
