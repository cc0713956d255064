from datetime import date

import pytest

from larp.base.refusals import Conflict
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.members import add_member
from larp.campaign.registrations.importing import (
    import_registrations,
    plan_registrations,
    read_registrations,
)
from tests.fields import put, text_of
from tests.files import export_registrations
from tests.registrations import ask, come, states, withdraw


def read(cast, event, data):
    return read_registrations(event, cast.staff, data.encode() if isinstance(data, str) else data)


def test_a_forms_answers_take_the_places_in_order(cast, event, tam):
    meals = ask(cast, "Meals", kind="choices", new_choices=["Lunch", "Supper, late"])
    text = (
        "Timestamp,Your name,Character,Meals,Owes\n1,riley,,lunch,paid\n"
        '2,,Ysolde,"Lunch; Supper, late",$45\n3,Tam,NPC,None,\n'
    )
    import_registrations(cast.staff, read(cast, event, text))
    found = [
        (each.player.name, each.part, each.state, each.owed, text_of(meals, each))
        for each in event.registrations.order_by("id")
    ]
    assert found == [
        ("Riley", "Marrow", "coming", 0, "Lunch"),
        ("Pat", "Ysolde", "waiting", 45, "Lunch, Supper, late"),
        ("Tam", "Crew", "coming", 0, ""),
    ]
    withdraw(cast.staff, event.registrations.get(player=tam.member))
    assert plan_registrations(cast.staff, read(cast, event, text)).unchanged == 3


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_export_imports_unchanged_and_into_another_event(cast, event, tam, extension):
    twin = Viewer.of(add_member(cast.staff, "Pat", is_namesake=True))
    fields = {
        ask(cast, "State"): "=1+1",
        ask(cast, "Note", kind="long_text"): 'One, "two"\nthree',
        ask(cast, "Nights", kind="number"): "2.5",
        ask(cast, "Arrives", kind="date"): "2099-05-02",
        ask(cast, "Shift", kind="yes_no"): "No",
    }
    own = come(tam, event)
    for viewer in (cast.rival, twin, cast.player):
        come(viewer, event)
    for field, text in fields.items():
        put(tam, field, own, text)
    data = export_registrations(cast.staff, event, extension)
    plan = plan_registrations(cast.staff, read(cast, event, data))
    assert (plan.unchanged, plan.changes, plan.errors) == (4, [], {})
    other = cast.event(date(2099, 8, 2), date(2099, 8, 4), name="Summer", capacity=1)
    import_registrations(cast.staff, read(cast, other, data))
    assert export_registrations(cast.staff, other, "csv") == export_registrations(
        cast.staff, event, "csv"
    )


def test_every_wrong_row_is_named(cast, event, tam):
    ask(cast, "Cabin", kind="choice", new_choices=["Elm"])
    text = "player,character,state,Cabin\nRilee,,,\nPat,Marrow,,\nTam,,maybe,Oak\nTam,,,\n"
    assert plan_registrations(cast.staff, read(cast, event, text)).errors == {
        2: ["Nobody here is called “Rilee”. Did you mean Riley?"],
        3: ["character: Pat has no character called “Marrow”."],
        4: [
            "state: “maybe” is not one of: coming, waiting, withdrawn.",
            "Cabin: “Oak” is not one of: Elm.",
        ],
        5: ["Tam is in row 4 too. Keep only one."],
    }


def test_losing_a_place_must_be_confirmed(cast, event, emailed):
    come(cast.player, event)
    come(cast.rival, event)
    file = read(cast, event, "player,state\nPat,cancelled\n")
    with pytest.raises(Conflict, match="not confirmed"):
        import_registrations(cast.staff, file)
    import_registrations(cast.staff, file, allow_losses=True)
    assert (states(event), emailed) == ({"Pat": "withdrawn", "Riley": "coming"}, ["Riley"])


def test_a_private_column_is_neither_shown_nor_read_for_other_staff(cast, event):
    pills, own = ask(cast, "Medicines", is_private=True), come(cast.player, event)
    put(cast.player, pills, own, "Insulin")
    plan = plan_registrations(cast.staff, read(cast, event, "player,Medicines\nPat,Guess\n"))
    assert (plan.changes, plan.unchanged) == ([], 1)
    assert "private, and are not read: “Medicines”" in plan.notices[0]


def test_a_date_is_read_only_if_its_column_shows_which_number_is_the_day(cast, event):
    ask(cast, "Arrives", kind="date")
    text = "player,Arrives\nPat,5/2/2099\n"
    assert (
        "the day or the month"
        in plan_registrations(cast.staff, read(cast, event, text)).errors[2][0]
    )
    plan = plan_registrations(cast.staff, read(cast, event, f"{text}Riley,4/30/2099\n"))
    assert [each.differences[-1].new for each in plan.changes] == ["2099-05-02", "2099-04-30"]
