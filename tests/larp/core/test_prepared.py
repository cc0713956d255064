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
    assert len(builds) == 2
