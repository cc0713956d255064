"""A file's result goes to the right duelist, once."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from dueling.duels.models import Duel
from dueling.duels.terms import Terms
from dueling.records.exports import export_record
from dueling.records.imports import import_duel
from dueling.records.score_sheets import Paper, enter_duel
from dueling.rules.record_text import write_text
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused

SETUP = """[Tradition "running"] [WhitePool "0"] [BlackPool "0"]
[White_AA "W, cost 1, limit 1"] [Black_AA "W, cost 1, limit 1"]
"""


def text(moves="1-0", **tags):
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + SETUP + moves


def imported(cast, file):
    return import_duel(cast.referee, cast.ysolde, cast.marrow, file.encode())


def upload(cast, file):
    client, url = browser_of(cast.referee), cast.url("enter-duel")
    form = {"way": "file", "white": cast.ysolde.uuid, "black": cast.marrow.uuid}
    page = client.post(url, form | {"file": SimpleUploadedFile("duel.txt", file.encode("utf-16"))})
    return page, lambda asked, **button: client.post(url, form_values(asked) | button)


@pytest.mark.parametrize(
    ("button", "winner"), [({"swap": "on"}, "Marrow"), ({"confirm": "other_names"}, "Ysolde")]
)
def test_the_page_asks_when_the_file_has_the_two_the_other_way_round(cast, button, winner):
    page, answer = upload(cast, text(White="Marrow", Black="Ysolde"))
    assert (page.status_code, Duel.objects.count()) == (409, 0)
    assert "the other way round" in page.text
    assert answer(page, **button).status_code == 302
    assert Duel.objects.get().summary.startswith(f"{winner} wins")


@pytest.mark.parametrize(
    "tags",
    [
        {"White": "MARROW"},
        {"black": " ysolde"},
        {"White": "Marrow the Patient", "Black": "?"},
        {"White": "Riley", "Black": "Pat"},
        {"White": "Ysolde", "Black": "Sexton"},
    ],
)
def test_a_name_that_is_someone_else_s_is_questioned(cast, tags):
    cast.character("Sexton")
    with refused("other_names"):
        imported(cast, text(**tags))


def test_names_from_another_campaign_are_no_obstacle(cast):
    assert imported(cast, text(White="Alda", Black="Brom")).winner == "white"


def test_two_wins_with_no_moves_on_one_day_are_two_duels(cast):
    for _ in range(2):
        duel = enter_duel(cast.referee, cast.ysolde, cast.marrow, Terms(), Paper(result="white"))
        imported(cast, write_text(export_record(cast.referee, duel)))
    assert Duel.objects.count() == 4
    with refused("already_imported"):
        imported(cast, json.dumps(export_record(cast.staff, duel)))


def test_dates_and_rounds_tell_duels_apart(cast):
    imported(cast, text(Date="2031.05.02", Round="1"))
    imported(cast, text(Date="2031.05.02", Round="2"))
    imported(cast, text(Date="2031.05.03"))
    for tags in ({"Round": "2"}, {"Date": "????.??.??"}, {}):
        with refused("already_imported"):
            imported(cast, text(**tags))


def test_the_page_asks_each_question_once_and_keeps_the_file(cast):
    imported(cast, text())
    page, answer = upload(cast, text(White="Marrow"))
    page = answer(page, confirm="other_names")
    assert "already" in page.text
    both = [form_values(page)["confirm"], "already_imported"]
    assert answer(page, confirm=both).status_code == 302
    assert Duel.objects.count() == 2


def test_a_script_answers_with_the_code(cast):
    script, url = Script(cast.referee), cast.url("api-import-duel")
    body = {"white": cast.ysolde.uuid, "black": cast.marrow.uuid, "file": text(White="Marrow")}
    assert script.post(url, body).json()["code"] == "other_names"
    assert script.post(url, body | {"confirmed": ["other_names"]}).status_code == 201


def test_a_result_among_the_tags_of_a_json_record_is_not_dropped(cast):
    side = {"pool": 0, "grimoire": {"AA": {"movement": "W", "cost": 1, "limit": 1}}}
    record = {"tradition": "running", "white": side, "black": side, "actions": []}
    record["tags"] = {"Result": "0-1"}
    won = {"result": {"ending": "resignation", "winner": "white"}}
    for each in (record, record | won):
        with refused("invalid", "tags.Result"):
            imported(cast, json.dumps(each))
    assert imported(cast, json.dumps(record | won | {"tags": {"Result": "1-0"}})).winner == "white"


def test_a_misspelled_winner_does_not_make_a_draw(cast):
    record = export_record(cast.staff, cast.duel())
    with refused("invalid", "result.winner"):
        imported(cast, json.dumps(record | {"result": {"ending": "ruling", "Winner": "white"}}))


@pytest.mark.parametrize("file", ["player,character\nPat,Ysolde", "1. e2e4 e7e5", "%PDF-1.4"])
def test_a_file_that_is_no_record_is_called_that(cast, file):
    page, _ = upload(cast, file)
    assert "this is not a duel record" in page.text
    assert "not JSON" not in page.text
