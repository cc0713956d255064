from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import MULTIPART_CONTENT

from larp.campaign.campaigns.services import update_campaign
from larp.campaign.ledger.services import adjust
from tests.cast import Script, browser_of
from tests.helpers import form_values


def upload(client, cast, data):
    return client.post(cast.url("import"), {"file": SimpleUploadedFile("r.csv", data)}, follow=True)


def test_a_stale_preview_is_shown_afresh_and_a_double_tap_counts_once(cast):
    client = browser_of(cast.staff)
    preview = upload(client, cast, b"character,bones\nYsolde,22")
    address = preview.request["PATH_INFO"]
    adjust(cast.staff, cast.ysolde, "bones", 5, "Found")
    stale = client.post(address, form_values(preview))
    assert stale.status_code == 409
    assert "changed since that preview" in stale.text
    assert "Loses 3 Bones" in stale.text
    assert client.post(address, form_values(stale)).status_code == 409
    assert cast.total("bones") == 25
    for _ in range(2):
        assert client.post(address, form_values(stale) | {"allow_losses": "on"}).status_code == 302
    assert cast.total("bones") == 22


def test_a_file_that_is_no_roster_is_explained_on_the_form(cast):
    client = browser_of(cast.staff)
    assert "No column is headed" in upload(client, cast, b"a,b").text
    assert upload(client, cast, b"a" * 11_000_001).status_code == 413
    assert "Choose it again" in client.get(cast.url("import-preview", uuid4())).text


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_downloads_work_under_any_campaign_name_and_import_again(cast, extension):
    update_campaign(cast.organiser, {"name": 'The "Ninth" 灯籠'})
    client = browser_of(cast.staff)
    for table, says in (("characters", "already matches"), ("template", "no characters yet")):
        download = client.get(cast.url("export", table, extension))
        assert download["Content-Disposition"].startswith(f'attachment; filename="camp-{table}-')
        assert says in upload(client, cast, download.getvalue()).text
    assert client.get(cast.url("export", "ledger", extension)).status_code == 200
    assert client.get(cast.url("export", "accounts", extension)).status_code == 404


def test_the_api_previews_and_imports_a_workbook(cast):
    script = Script(cast.staff)
    book = script.get(
        cast.url("api-export", "characters", "xlsx"), headers={"accept": "text/*"}
    ).getvalue()
    adjust(cast.staff, cast.ysolde, "bones", -2, "Lost")

    def send(name, values=(), **options):
        body = {"file": SimpleUploadedFile("r.xlsx", book), **dict(values)}
        return script.post(cast.url(name), body, MULTIPART_CONTENT, **options).json()

    preview = send("api-import-preview")
    assert preview["changes"][0]["differences"] == [
        {"column": "bones", "old": "18", "new": "20", "is_loss": False}
    ]
    values, headers = {"previewed": preview["fingerprint"]}, {"Idempotency-Key": str(uuid4())}
    for _ in range(2):
        assert "1 changed" in send("api-import", values, headers=headers)["summary"]
    assert send("api-import", values)["code"] == "stale_preview"
    refusal = script.post(cast.url("api-import-preview"), {"csv": "character,bones\nA,x"})
    assert (refusal.status_code, list(refusal.json()["fields"])) == (400, ["row 2"])
