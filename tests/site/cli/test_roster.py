import shlex
from functools import partial

import pytest
from django.core.management import CommandError

from larp.campaign.fields.privacy import set_reader
from larp.site.cli import roster
from larp.site.cli.arguments import build_parser
from tests.campaign.spreadsheets.rosters import FOLDER, RESULTS, results_of
from tests.helpers import refused, stored_data


@pytest.fixture
def command(cast, monkeypatch):
    def run(name, *arguments, campaign="camp", what="characters"):
        monkeypatch.setattr(roster, "prepare_database", lambda: None)
        words = [name, what, *map(str, arguments), "--campaign", campaign]
        return getattr(roster, f"run_{name}")(build_parser().parse_args(words))

    return run


def test_it_previews_then_commits_as_the_first_organiser(cast, command, tmp_path, capsys):
    file, before = tmp_path / "roster.csv", stored_data()
    file.write_text("character,bones\nYsolde,19\n")
    assert command("import", file) == 0
    assert "bones: 20 -> 19  LOSS" in capsys.readouterr().out
    with pytest.raises(CommandError, match="--allow-losses"):
        command("import", file, "--commit")
    assert stored_data() == before
    assert command("import", file, "--commit", "--allow-losses") == 0
    assert (cast.total("bones"), cast.ysolde.entries.first().actor.name) == (19, "Olive")


def test_formulas_go_out_and_come_back_as_errata(cast, command, tmp_path, capsys):
    command("export", what="formulas")
    file = tmp_path / "formulas.csv"
    file.write_bytes(capsys.readouterr().out.replace("DRA,Dragon", "DRA,Wyrm").encode())
    assert command("import", file, "--commit", what="formulas") == 0
    assert capsys.readouterr().out.splitlines() == [
        "Changed: Wyrm (DRA)",
        "  name: Dragon -> Wyrm",
        "Formulas: 0 new, 1 changed, 28 unchanged.",
        "Saved.",
    ]


def test_it_exports_plain_csv(command, capsys):
    assert command("export") == 0
    header, *rows = capsys.readouterr().out.splitlines()
    assert header == (
        "player,character,caster,bones,mana,cabal,formulas,notes,"
        "status,secret cabal,may lead,player notes,items,id,player id"
    )
    assert [row.rsplit(",", 2)[0] for row in rows] == [
        "Riley,Marrow,ritualist,28,0,,Dragon,,active,,yes,,",
        "Pat,Ysolde,both,20,8,,Salamander,,active,,yes,,",
    ]
    with refused("not_a_reader"):
        command("export", "--private")


def test_it_says_what_is_wrong(command, tmp_path, capsys):
    file = tmp_path / "roster.csv"
    with pytest.raises(CommandError, match="Cannot read"):
        command("import", file)
    file.write_text("character,bones\nA,x\n,1\n")
    with pytest.raises(CommandError, match="There are: camp, elsewhere"):
        command("import", file, campaign="cmap")
    with refused("bad_rows"):
        command("import", file)
    assert [line[:5] for line in capsys.readouterr().err.splitlines()] == ["Row 2", "Row 3"]


@pytest.mark.parametrize("name", RESULTS)
def test_a_clubs_file_goes_in_with_the_flags_that_its_refusal_prints(cast, command, capsys, name):
    set_reader(cast.outsider, cast.outsider.campaign.members.get(name="Olive"), True)
    flags = ["--add-columns", "--commit"]
    if name == "club.csv":
        flags += ["--column", "Unspent CP=new pool", "--column", "silver=New pool"]
    elif b"Timestamp" in (FOLDER / name).read_bytes():
        flags += ["--column", "Timestamp=nowhere"]
    run = partial(command, "import", FOLDER / name, campaign="elsewhere")
    if name in ("club.csv", "two-in-a-cell.csv"):
        with pytest.raises(CommandError, match="Check these answers") as refusal:
            run(*flags)
        flags += shlex.split(str(refusal.value).splitlines()[-1])
    assert run(*flags) == 0
    said = capsys.readouterr().err
    assert ("Row 4 is left out" in said) == (name == "total-row.csv")
    command("export", "--private", campaign="elsewhere")
    assert results_of(capsys.readouterr().out) == RESULTS[name]
    assert run() == 0
    assert "Nothing to save." in capsys.readouterr().out


def test_the_sheet_the_header_and_a_column_can_be_chosen(command, tmp_path, capsys):
    command("import", FOLDER / "second-tab.xlsx", "--sheet", "Cabins")
    assert "The sheet “Cabins” is read" in capsys.readouterr().err
    file = tmp_path / "roster.csv"
    file.write_text("character,bones\nHeld,Spieler\nWren,Al\n")
    command("import", file, "--header-row=2", "--column=Held=character", "--column=Spieler=player")
    assert "New: Wren (Al)" in capsys.readouterr().out
    with pytest.raises(CommandError, match="cannot go to “bonez”"):
        command("import", file, "--column", "bones=bonez")
    with refused("invalid", "No column is headed “bonez”"):
        command("import", file, "--column", "bonez=bones")
    with pytest.raises(CommandError, match="only for characters"):
        command("import", file, "--add-columns", what="skills")
