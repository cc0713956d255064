import pytest
from django.core.management import CommandError

from larp.site.cli import roster
from larp.site.cli.arguments import build_parser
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
    assert capsys.readouterr().out.splitlines() == [
        "player,character,caster,bones,mana,cabal,formulas,notes",
        "Riley,Marrow,ritualist,28,0,,Dragon,",
        "Pat,Ysolde,both,20,8,,Salamander,",
    ]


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
