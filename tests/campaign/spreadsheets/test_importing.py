import csv
import io
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from larp.campaign.characters.roster import edit_character
from larp.campaign.desk.models import Attendance
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import adjust, reverse, spend
from larp.campaign.spreadsheets.files import GUESSED
from larp.campaign.spreadsheets.roster.file import read_roster
from larp.campaign.spreadsheets.roster.plan import plan_import
from larp.campaign.spreadsheets.roster.saving import import_roster
from tests.files import export_table
from tests.helpers import race, refused, stored_data

ROSTER = Path(__file__).with_name("roster.csv").read_text(encoding="utf-8")


def plan(viewer, text, options=GUESSED):
    return plan_import(viewer, read_roster(viewer, text.encode(), options))


def commit(viewer, text, options=GUESSED, **terms):
    return import_roster(viewer, read_roster(viewer, text.encode(), options), **terms).summary


def exported(viewer, table="characters"):
    return list(csv.DictReader(io.StringIO(export_table(viewer, table, "csv").decode())))


def row_of(cast, name):
    return next(row for row in exported(cast.organiser) if row["character"] == name)


def test_the_sample_roster(cast):
    add_pool(cast.staff, "Silver", "lasting", starting_amount=12)
    assert "6 new" in commit(cast.staff, ROSTER)
    tamsin = cast.campaign.characters.get(name="Tamsin Vey")
    totals = [cast.total(pool, tamsin) for pool in ("bones", "mana", "silver")]
    assert (tamsin.player.name, tamsin.caster, totals) == ("Player Four", "both", [10, 8, 12])
    assert sorted(grant.formula.name for grant in tamsin.grants.all()) == ["Blink Cat", "Roc"]
    assert tamsin.cabal.characters.count() == 3
    assert cast.campaign.members.get(name="Player Three").characters.count() == 2
    marrow = cast.campaign.characters.get(player__name="Player Five")
    assert (marrow.staff_notes, marrow.player_notes) == ('Called "the Patient"', "")
    assert "0 new, 0 changed, 6 unchanged" in commit(cast.staff, ROSTER)


def test_importing_again_updates_whatever_the_case_and_spacing(cast):
    commit(cast.staff, "player,character,bones\n,The Ferryman,5\nÉa Lind,Straße,5")
    again = "player,character,bones\n,the  FERRYMAN,6\n e\u0301a  lind,STRASSE,7"
    assert "0 new, 2 changed" in commit(cast.staff, again)
    assert (row_of(cast, "The Ferryman")["bones"], row_of(cast, "Straße")["bones"]) == ("6", "7")


def test_a_missing_column_or_an_empty_number_changes_nothing(cast):
    commit(cast.staff, ROSTER)
    before = row_of(cast, "Ysolde of the Ash")
    commit(cast.staff, "character,bones,notes\nYsolde of the Ash,,Paid")
    assert row_of(cast, "Ysolde of the Ash") == before | {"notes": "Paid"}
    assert "2 characters are called Marrow" in plan(cast.staff, "character\nMarrow").errors[2][0]


def test_a_namesake_under_another_player_is_pointed_out(cast):
    [change] = plan(cast.staff, "player,character\nRiley,Ysolde").changes
    assert change.is_new
    assert "Ysolde (Pat) is already here" in change.warning


def test_every_error_is_listed_by_row_and_nothing_is_saved(cast):
    spend(cast.player, cast.ysolde, "fatigue", 9)
    text = (
        "Spring\nplayer,character,caster,bones,formulas\nA,Good,,1,\n\nB,,wizard,1.5,Dragn\n"
        'a,GOOD,,,\nPat,Ysolde,,8,Salamander\nC,"Two\nlines",,-1,\n'
    )
    before = stored_data()
    with refused("bad_rows") as caught:
        commit(cast.staff, text, allow_losses=True)
    errors = caught.value.fields
    assert {row: len(each) for row, each in errors.items()} == {
        "row 5": 4, "row 6": 1, "row 7": 1, "row 8": 2,
    }  # fmt: skip
    assert "Did you mean Dragon?" in errors["row 5"][-1]
    assert "also in row 3" in errors["row 6"][0]
    assert "has used 9 Fatigue" in errors["row 7"][0]
    assert stored_data() == before


@pytest.mark.parametrize(
    ("column", "old", "new"),
    [("bones", "20", "19"), ("mana", "8", "0"), ("formulas", "Salamander", "Roc")],
)
def test_a_loss_needs_confirming(cast, column, old, new):
    text = f"character,{column}\nYsolde,{new}\nNewcomer,"
    [difference] = plan(cast.staff, text).changes[0].differences
    assert (difference.old, difference.new, difference.is_loss) == (old, new, True)
    before = stored_data()
    with refused("losses_unconfirmed"):
        commit(cast.staff, text)
    assert stored_data() == before
    commit(cast.staff, text, allow_losses=True)
    assert row_of(cast, "Ysolde")[column] == new


def test_a_preview_goes_stale_only_by_what_it_touches(cast):
    text = "character,bones\nYsolde,18"
    previewed = plan(cast.staff, text).fingerprint
    spend(cast.player, cast.ysolde, "fatigue", 1)
    assert plan(cast.staff, text).fingerprint == previewed
    adjust(cast.staff, cast.ysolde, "bones", 5, "Found")
    with refused("stale_preview"):
        commit(cast.staff, text, allow_losses=True, previewed=previewed)


def test_two_imports_at_once_add_each_character_once(racing_cast):
    race(*[lambda: commit(racing_cast.staff, ROSTER)] * 2)
    assert racing_cast.campaign.characters.count() == 2 + 6


def test_rows_are_written_in_bulk(cast):
    rows = "".join(f"P{n},C{n},12,Roc\n" for n in range(500))
    with CaptureQueriesContext(connection) as queries:
        assert "500 new" in commit(cast.staff, f"player,character,bones,formulas\n{rows}")
    assert len(queries) < 150


def test_a_rivals_grimoire_is_neither_exported_nor_probed(cast):
    cast.duel(white=cast.character("Sunniva", cast.staff))
    text = export_table(cast.staff, "characters", "csv").decode()
    assert "Dragon" not in text
    assert "0 changed, 3 unchanged" in commit(cast.staff, text)
    right, wrong = (plan(cast.staff, f"character,formulas\nMarrow,{f}") for f in ("DRA", "ROC"))
    assert right.errors == wrong.errors != {}


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_export_imports_back_unchanged(cast, extension):
    texts = ["=1+1", "'quoted", "007", "'007", "#N/A", 'a "b", c;', "山田\u3000太郎", "مريم", "🦴"]
    for text in texts:
        cast.character(text, staff_notes=f"{text}\r\n{text}")
    edit_character(cast.staff, cast.marrow, {"staff_notes": "-bell\x07"})
    data = export_table(cast.staff, "characters", extension)
    again = plan_import(cast.staff, read_roster(cast.staff, data))
    assert (again.errors, again.changes, again.unchanged) == ({}, [], len(texts) + 2)

    import_roster(cast.outsider, read_roster(cast.outsider, data))
    copies = cast.outsider.campaign.characters.filter(player=None)
    assert {each.name: each.staff_notes for each in copies} == {t: f"{t}\n{t}" for t in texts}


def test_the_ledger_and_attendance_keep_the_events_clock(cast):
    reverse(cast.player, spend(cast.player, cast.ysolde, "fatigue", 3, "=Ward"))
    spent, undone = exported(cast.staff, "ledger")[-2:]
    assert (spent["character"], spent["by"], spent["reason"]) == ("Ysolde", "Pat", "'=Ward")
    assert (undone["amount"], undone["reverses"]) == ("-3", spent["id"])
    Attendance.objects.create(
        event=cast.event(time_zone="America/New_York"),
        member=cast.player.member,
        character=cast.ysolde,
        checked_in_at=datetime(2031, 5, 3, 2, tzinfo=UTC),
    )
    [row] = exported(cast.staff, "attendance")
    assert list(row.values()) == ["Spring", "Pat", "Ysolde", "2031-05-02 22:00:00-04:00", ""]
    sheet = load_workbook(io.BytesIO(export_table(cast.staff, "attendance", "xlsx"))).active
    assert str(sheet["D2"].value) == "2031-05-02 22:00:00"
    assert exported(cast.outsider, "ledger") == exported(cast.outsider, "attendance") == []


def test_a_number_left_from_another_kind_of_caster_is_not_exported(cast):
    edit_character(cast.staff, cast.ysolde, {"caster": "mana"})
    assert [row_of(cast, "Ysolde")[each] for each in ("bones", "mana")] == ["", "8"]
    assert [row_of(cast, "Marrow")[each] for each in ("bones", "mana")] == ["28", "0"]
    text = export_table(cast.staff, "characters", "csv").decode()
    assert "0 changed, 2 unchanged" in commit(cast.staff, text)
    assert "2 new" in commit(cast.outsider, text)


def test_a_roster_is_the_same_however_it_is_cut_into_batches(cast, monkeypatch):
    whole = exported(cast.staff)
    monkeypatch.setattr("larp.campaign.spreadsheets.roster.export.BATCH", 1)
    assert len(whole) > 1
    assert exported(cast.staff) == whole
