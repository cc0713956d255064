"""Nothing assumes POSIX, as far as that can be shown without Windows."""

import json
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from larp.base import data_folder
from tests.server import COMMAND, Server, environment

ROOT = Path(__file__).parents[1]
AS_ON_WINDOWS = {
    "PYTHONPATH": str(ROOT / "tests" / "windows"),
    "PYTHONIOENCODING": "cp1252",
    "PYTHONUTF8": "0",
}
FILES = [
    path
    for folder in ("larp", "dueling", "templates", "static", "docs", "scripts", "tests")
    for path in (ROOT / folder).rglob("*")
    if "__pycache__" not in path.parts
]
needs_posix = pytest.mark.skipif(os.name != "posix", reason="It only imitates Windows.")


def test_windows_and_macos_can_hold_every_file():
    forbidden = re.compile(r'[<>:"|?*\\]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)
    assert [path for path in FILES if forbidden.search(path.name)] == []
    assert len({str(path).lower() for path in FILES}) == len(FILES)


def test_a_users_uv_sync_installs_no_development_tool():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    assert project["tool"]["uv"]["default-groups"] == []


def test_no_date_is_formatted_with_a_flag_that_only_glibc_has():
    flag = re.compile(r"""(\{[\w.()]+:|strftime\(["']|format=["'])[^}"'\n]*%[-_^klPs]""")
    assert all(map(flag.search, ("f'{day:%a %-d}'", "now.strftime('%l:%M')")))
    sources = [path for path in FILES if path.suffix == ".py" and path != Path(__file__)]
    assert [path for path in sources if flag.search(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(("refusals", "content"), [(2, b"new"), (99, b"old")])
def test_replacing_a_file_waits_a_while_for_its_reader(tmp_path, monkeypatch, refusals, content):
    path, tries, replace = tmp_path / "status", iter(range(100)), Path.replace
    path.write_bytes(b"old")

    def replace_unless_open(draft, target):
        if next(tries) < refusals:
            raise PermissionError
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_unless_open)
    monkeypatch.setattr(data_folder.time, "sleep", lambda _: None)
    try:
        with data_folder.replacing(path) as file:
            file.write(b"new")
    except PermissionError:
        assert content == b"old"
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [content]


def on_windows(data, *arguments):
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(
        command, env=environment(data, AS_ON_WINDOWS), capture_output=True, timeout=120, check=False
    )
    assert done.returncode == 0, done.stderr.decode("cp1252")
    return done.stdout.decode("cp1252")


@needs_posix
def test_the_demo_is_served_without_what_windows_lacks(pristine_demo, tmp_path):
    data = shutil.copytree(pristine_demo, tmp_path / "Żółć ō")
    with Server(data, "--demo", variables=AS_ON_WINDOWS | {"PYTHONIOENCODING": "ascii"}) as server:
        assert "???? ?" in server.output


@needs_posix
@pytest.mark.thorough
def test_the_commands_run_without_what_windows_lacks(pristine_demo, tmp_path):
    data = shutil.copytree(pristine_demo, tmp_path / "data")
    assert "Suggested cost" in on_windows(data, "appraise", "(4,0)")
    assert "%" in on_windows(data, "odds", "cortex", "3d8", "--vs", "2d6")
    assert "Thump" in on_windows(data, "balance", "types", "--battles", 1, "--seed", 1)
    lab = on_windows(data, "lab", "edge", "--games", 20, "--formulas", "DRA", "--seed", 1, "--json")
    assert json.loads(lab)["report"]["games"] == 20
    on_windows(data, "--demo", "backup", tmp_path / "Żółć.sqlite3")
    on_windows(data, "--demo", "restore", tmp_path / "Żółć.sqlite3", "--yes")
