import pytest

from larp.base.bulk import insert_all, insert_one, upsert_all
from larp.campaign.characters.models import Cabal, Character
from larp.campaign.paper.models import Printout, PrintRun


def test_inserted_rows_are_stored_as_the_orm_stores_them(cast):
    def stored(insert, title):
        run = PrintRun(event=event, title=title, parts=["a"], papers={"é": [1]}, made_by=member)
        insert([run])
        assert not run._state.adding
        again = PrintRun.objects.get(pk=run.pk)
        assert (again.uuid, again.made_at, again.title) == (run.uuid, run.made_at, title)
        return again.parts, again.papers, again.event

    event, member = cast.event(), cast.staff.member
    expected = stored(PrintRun.objects.bulk_create, "Plain")
    assert stored(insert_all, "100% 'sure' %s") == expected
    assert stored(lambda rows: insert_one(*rows), "100% 'sure' %s") == expected


def test_each_of_many_rows_gets_its_own_pk(cast):
    rows = insert_all(Printout(character=cast.marrow, key=str(n)) for n in range(1200))
    assert {row.pk: row.key for row in rows} == dict(Printout.objects.values_list("pk", "key"))


def test_a_row_may_refer_to_one_that_is_saved_just_before_it(cast):
    cabal = Cabal(campaign=cast.campaign, name="Owls", name_key="owls")
    owl = Character(campaign=cast.campaign, name="Owl", name_key="owl", cabal=cabal)
    with pytest.raises(ValueError, match="not saved"):
        insert_all([owl])
    insert_all([cabal])
    insert_all([owl])
    assert Character.objects.get(pk=owl.pk).cabal == owl.cabal == cabal


def test_an_upsert_changes_only_the_named_fields(cast):
    first = Printout.objects.create(character=cast.marrow, key="a", fingerprint="old")
    rows = [Printout(character=cast.marrow, key=key, fingerprint="new") for key in "ab"]
    upsert_all(rows, ["character", "key"], ["fingerprint"])
    assert list(Printout.objects.order_by("key").values_list("fingerprint", "printed_at")) == [
        ("new", first.printed_at),
        ("new", rows[1].printed_at),
    ]
