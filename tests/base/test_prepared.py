from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F, Model, Q, Value
from django.db.models.functions import Upper
from django.db.models.signals import post_init, pre_init

from larp.base.prepared import prepared
from larp.campaign.characters.models import Character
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


@pytest.mark.parametrize(
    "condition",
    [
        lambda name, low, high: Q(name__startswith=name, pk__range=(low, high)),
        lambda name, low, high: Q(name=name.lower(), pk__range=(low, high)),
        lambda name, low, high: Q(name=name.strip(), pk__range=(low, high)),
        lambda name, low, high: Q(name=name, pk__gt=low, pk__lt=high + 1),
        lambda name, low, high: Q(name=name, pk__in=[low, low + 1, high]),
        lambda name, low, high: Q(name=name, name__contains=name, pk__range=(low, high)),
        lambda name, low, high: Q(name=name, pk=low),
    ],
)
def test_a_key_that_is_transformed_or_unused_is_refused(db, condition):
    @prepared
    def find(name, low, high):
        return Character.objects.filter(condition(name, low, high))

    with pytest.raises(TypeError, match="only be compared"):
        find("Ysolde", 1, 9)


@pytest.mark.parametrize(
    "shape",
    [
        lambda rows: rows.values("uuid", "name", who=F("player__name")),
        lambda rows: rows.values_list("uuid", "player__name", Value(True)),
        lambda rows: rows.values_list("uuid", flat=True),
        lambda rows: rows.values_list("status").distinct().order_by("name"),
    ],
)
def test_rows_come_as_the_orm_would_give_them(cast, shape):
    def build(campaign_id):
        return shape(Character.objects.filter(campaign=campaign_id))

    assert prepared(build)(cast.campaign.pk) == list(build(cast.campaign.pk)) != []


def test_models_come_with_their_relations_and_annotations(cast, django_assert_num_queries):
    @prepared
    def find(uuid):
        rows = Character.objects.filter(uuid=uuid).select_related("player", "cabal")
        return rows.only("name", "player__name", "cabal__name").annotate(shout=Upper("name"))

    with django_assert_num_queries(1):
        (found,) = find(cast.ysolde.uuid)
        assert (found.player.name, found.cabal, found.shout) == ("Pat", None, "YSOLDE")
    assert found.uuid == cast.ysolde.uuid


def test_postgresql_plans_a_prepared_query_once_for_a_connection(cast):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite keeps every statement.")

    @prepared
    def named(name):
        return Character.objects.filter(name=name).values_list(Upper("name"), flat=True)

    assert [named("Ysolde") for _ in range(5)] == [["YSOLDE"]] * 5
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_prepared_statements WHERE statement LIKE 'SELECT UPPER%'")
        assert cursor.fetchall() == [(1,)]


def test_a_prepared_row_saves_as_any_other(cast):
    @prepared
    def find(uuid):
        return Character.objects.filter(uuid=uuid).only("player_notes")

    (found,) = find(cast.ysolde.uuid)
    found.player_notes = "100%s"
    found.save()
    assert Character.objects.get(player_notes__contains="0%s").name == "Ysolde"


def test_no_model_needs_what_a_prepared_row_skips():
    ours = [each for each in apps.get_models() if each.__module__.startswith(("larp", "dueling"))]
    assert Character in ours
    for model in ours:
        assert (model.__init__, model.from_db.__func__) == (Model.__init__, Model.from_db.__func__)
        assert not any(signal.has_listeners(model) for signal in (pre_init, post_init))
