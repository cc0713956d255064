from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.campaign.desk.services import check_in
from larp.campaign.downtime.bga_import import import_bgas, preview_bgas, read_bgas
from larp.campaign.downtime.bgas import rewrite_draft, take_back
from larp.campaign.downtime.models import Bga, Project
from larp.campaign.downtime.slots import grant_slots
from larp.campaign.events.closing import close_event
from larp.campaign.events.services import open_event
from tests.cast import browser_of
from tests.files import xlsx_of
from tests.helpers import form_values, refused, stored_data

HEADER = ["Character", "Type", "Details", "Formula", "With"]
ROWS = [
    ["ysolde", "Research", "I read.", "Roc", ""],
    ["Ysolde", "research.", "I read.", "ROC", "-"],
    ["Ysolde", "learn", "", "", "Marrow"],
    ["Marrow", "Teach", "", "Dragon", "Ysolde"],
    ["Marrow", "Lore question", "Who lit it?", "", ""],
]


def as_csv(cast, rows, header=HEADER):
    return read_bgas(cast.staff, "\n".join(";".join(row) for row in [header, *rows]).encode())


def test_a_preview_saves_nothing_and_importing_again_adds_nothing(cast, downtime):
    downtime.send(cast.rival, cast.marrow, "lore", "Who  lit “it”?")
    before, file = stored_data(), as_csv(cast, ROWS)
    plan = preview_bgas(cast.staff, file)
    assert ([x.row for x in plan.changes], plan.known, plan.errors) == ([2, 3, 4, 5], [6], {})
    assert stored_data() == before
    pasted = xlsx_of("BGAs", HEADER, [["Marrow", "plot", "\x1b[32mHm\0", "", ""]])
    (coloured,) = preview_bgas(cast.staff, read_bgas(cast.staff, pasted)).changes
    assert coloured.bga.text == "Hm"

    import_bgas(cast.staff, file, previewed=plan.fingerprint)
    assert Project.objects.get().bgas.count() == 2
    taught = Bga.objects.get(kind="teach")
    rewrite_draft(cast.rival, take_back(cast.rival, taught), {"text": "For a price."})
    grant_slots(cast.staff, cast.ysolde, 3)
    import_bgas(cast.staff, read_bgas(cast.staff, xlsx_of("BGAs", HEADER, ROWS[::-1])))
    assert Bga.objects.count() == 5
    with refused("stale_preview"):
        import_bgas(cast.staff, file, previewed=plan.fingerprint)


def test_like_words_on_another_formula_are_a_new_row(cast, downtime):
    roc, wraith = (["Ysolde", "research", "", name, ""] for name in ("Roc", "Wraith"))
    import_bgas(cast.staff, as_csv(cast, [roc]))
    import_bgas(cast.staff, as_csv(cast, [wraith, roc]))
    assert [bga.project.formula.code for bga in Bga.objects.all()] == ["ROC", "WRA"]


def test_only_new_rows_count_toward_the_limit(cast, downtime, monkeypatch):
    monkeypatch.setattr("larp.campaign.downtime.bga_import.MOST_NEW_ROWS", 3)
    assert list(preview_bgas(cast.staff, as_csv(cast, ROWS)).errors) == [5]
    for rows in (ROWS[:3], ROWS):
        import_bgas(cast.staff, as_csv(cast, rows))
    assert Bga.objects.count() == 5


def test_one_wrong_row_stops_them_all_and_each_says_why(cast, downtime):
    wrong = [
        ["Ysolde", "plot", "A fourth", "", ""],
        ["Nobody", "plot", "Hm", "", ""],
        ["Marrow", "nap", "Zz", "", ""],
        ["Marrow", "teach", "Again", "Roc", "Ysolde"],
    ]
    before = stored_data()
    with refused("bad_rows") as caught:
        import_bgas(cast.staff, as_csv(cast, ROWS + wrong))
    assert caught.value.fields == {
        "row 7": ["Ysolde has no BGAs left. Staff can grant more."],
        "row 8": ["character: No player's character is called “Nobody”."],
        "row 9": ["kind: “nap” is not one of research, teach, learn, craft, lore, plot."],
        "row 10": ["formula: Choose a formula that Marrow knows."],
    }
    assert stored_data() == before


def test_a_file_is_mended_and_chosen_again_from_its_preview(cast, downtime):
    staff, url = browser_of(cast.staff), cast.url("import-bgas")
    chooser = f'action="{url}"'

    def preview(row):
        file = SimpleUploadedFile("bgas.csv", f"character,kind,text\n{row}".encode())
        return staff.post(url, {"file": file}, follow=True)

    wrong = preview("Ysolde,dance,A jig").text
    assert ("“dance” is not one of" in wrong, chooser in wrong) == (True, True)
    mended = preview("Ysolde,plot,A jig")
    assert "1 new, 0 changed" in mended.text
    staff.post(mended.request["PATH_INFO"], form_values(mended))
    again = preview("Ysolde,plot,A jig").text
    assert ("passed over: row 2" in again, chooser in again) == (True, True)
    assert "has no rows yet" in preview("").text


def test_a_later_events_file_does_not_lose_a_row_that_reads_like_an_old_one(cast, downtime):
    research, plot = ["Ysolde", "research", "", "Roc", ""], ["Marrow", "plot", "I lurk.", "", ""]
    import_bgas(cast.staff, as_csv(cast, [research, plot]))
    summer = open_event(cast.staff, cast.event(name="Summer"))
    check_in(cast.staff, summer, cast.player.member, cast.ysolde)
    close_event(cast.staff, summer)

    fresh = preview_bgas(cast.staff, as_csv(cast, [research]))
    assert (fresh.known, list(fresh.errors)) == ([], [2])
    assert "Spring" in fresh.errors[2][0]
    named = preview_bgas(cast.staff, as_csv(cast, [[*research, "Summer"]], [*HEADER, "Event"]))
    assert (len(named.changes), named.errors) == (1, {})
    grown = preview_bgas(cast.staff, as_csv(cast, [research, plot, research]))
    assert (grown.known, len(grown.changes), grown.errors) == ([2, 3], 1, {})


def test_a_preview_takes_no_write_lock(cast, downtime):
    file = as_csv(cast, ROWS)
    with CaptureQueriesContext(connection) as queries:
        assert len(preview_bgas(cast.staff, file).changes) == 5
    # A write would begin with a savepoint here, and on PostgreSQL with a lock.
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_preview_counts_the_slots_and_projects_of_earlier_rows(cast, downtime):
    slots = cast.ysolde.slots.count()
    rows = [["Ysolde", "research", "", "Roc", ""]] + [["Ysolde", "research", "On", "", ""]] * slots
    plan = preview_bgas(cast.staff, as_csv(cast, rows))
    assert [x.bga.project.subject.code for x in plan.changes] == ["ROC"] * slots
    assert [(row, "no BGAs left" in why) for row, (why,) in plan.errors.items()] == [
        (slots + 2, True)
    ]


def test_the_header_row_can_be_chosen(cast, downtime):
    staff = browser_of(cast.staff)
    text = b"character,kind,text,player\nWho?,What?,How?,\npc,type,details,\nYsolde,plot,A jig,"
    file = {"file": SimpleUploadedFile("bgas.csv", text)}
    page = staff.post(cast.url("import-bgas"), file, follow=True)
    address = page.request["PATH_INFO"]
    assert list(page.context["errors"]) == [2, 3]
    page = staff.post(address, form_values(page) | {"header_row": "3"}, follow=True)
    staff.post(address, form_values(page))
    assert Bga.objects.get().text == "A jig"
