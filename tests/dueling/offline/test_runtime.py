"""What the server gives a phone to run."""

import gzip
import io
import json
import sys
import zipfile
from pathlib import Path

import chess
import pytest

from dueling.offline.runtime import bundle
from dueling.offline.runtime.files import (
    RuntimeFile,
    describe_runtime,
    runtime_files,
    vendored_path,
)


@pytest.fixture(scope="module")
def imports():
    return bundle.follow_imports()


def lacking(imports):
    """What is imported, even inside a function, and is neither bundled nor in Pyodide."""
    supplied = json.loads(vendored_path("modules.json").read_bytes())
    bundled = {name for name, module in imports.modules.items() if module.__file__}
    # `from a import b` lists a.b too, where b may be only a name.
    asked = {*imports.any_missing_maybe()[0], *imports.modules}
    return asked - {*supplied, *bundled, *bundle.LEFT_OUT}


def test_the_phone_has_all_that_its_code_imports(imports):
    assert lacking(imports) == set(), "Avoid these, or add them in scripts/vendor_pyodide.py."
    packages = {name.split(".")[0] for name in imports.modules} - {*sys.builtin_module_names}
    assert packages == {"chess", "dueling", "larp"}


def test_an_import_that_the_phone_lacks_is_found(monkeypatch):
    monkeypatch.setattr(bundle, "ENTRY", "chess.svg")
    monkeypatch.setattr(bundle, "LEFT_OUT", [])
    assert "xml.etree.ElementTree" in lacking(bundle.follow_imports())


def test_the_bundle_is_the_installed_code_and_every_process_names_it_alike():
    built = bundle.build_bundle()
    with zipfile.ZipFile(io.BytesIO(built)) as archive:
        assert archive.read("chess/__init__.py") == Path(chess.__file__).read_bytes()
        assert "dueling/rules/duel.py" in archive.namelist()
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
    digest = runtime_files()["bundle.zip"].digest
    assert RuntimeFile.from_gzip(gzip.compress(built)).digest == digest
    assert RuntimeFile.from_gzip(gzip.compress(built + b" ")).digest != digest


def test_files_go_compressed_and_only_under_their_own_digest(client, db):
    for file in describe_runtime()["files"]:
        sent = client.get(file["url"], headers={"Accept-Encoding": "gzip"})
        assert sent["Content-Encoding"] == "gzip"
        assert len(gzip.decompress(sent.content)) == len(client.get(file["url"]).content)
        assert len(gzip.decompress(sent.content)) == file["size"]
        assert client.get(f"/runtime/000000000000/{file['name']}").status_code == 404
