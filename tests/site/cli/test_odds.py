import sys
from pathlib import Path
from subprocess import run

import pytest

from larp.site.cli import main
from tests.server import environment

FIGURES = {
    "mage-blade 13": "13/20",
    "mage-blade 14 --vs 12": "101/200",
    "mage-blade 14 --vs 12 --by 5": "147/400",
    "mage-blade 15 --actions 3": "3/4",
    "mage-blade 15,12,13 --reach 5": "259/400",
    "mage-blade 14 --goal 15 --rolls 3": "1393/4000",
    "ripples 3 --rank 1": "7/25",
    "ripples 5 --rank 2": "107/1250",
    "ripples 7 --reach 30": "6289/25000",
    "ripples 10 --rank 3": "198361/1562500",
    "ripples 12 --reach 40": "2485801/10000000",
    "ripples 7 --treat 15": "70579/100000",
    "ripples 7 --vs 7": "2347816987821/5000000000000",
    "ripples 7 --vs 7 --by 10": "2313813966471/20000000000000",
    "cortex 3d8 --vs 2d6": "5359/6144",
    "cortex 3d8 --vs 2d6 --set ties=reaction": "1883/2304",
    "cortex 3d8 --vs 2d6 --by 5": "8945/18432",
    "cortex 3d8 --ones 1": "169/512",
    "cortex d10+d8+d6 --reach 10 --effect d8": "13/48",
    "cortex 4d12+d10 --keep 3 --vs 5d8": "36985309/37748736",
    "cortex 5d8 --vs 4d12+d10 --vs-keep 3": "13415093/452984832",
    "arena 3 --vs 2": "149072119091/235092492288",
    "arena 2 --reach 12 --roll-up": "23/108",
}
# Small enough to count on paper.
OTHERS = {
    "mage-blade 25": "1/1",
    "mage-blade -3": "0/1",
    "mage-blade 1 --vs 10": "1/40",
    "mage-blade 1 --vs 10 --set least_net=3": "1/50",
    "mage-blade 1 --vs 10 --set failed_defence_adds=off": "0/1",
    "mage-blade 20 --goal 5": "1/1",
    "mage-blade 14 --vs 0 --goal 10 --rolls 1": "1/5",
    "ripples 1 --reach 10 --modifier -5": "1/2",
    "ripples 1 --rank 1 --deadly": "1/1",
    "cortex d6 --stop 4": "1/3",
    "cortex d6 --stop 4 --set ties=reaction": "1/2",
    "arena 1 --vs 1 --set roll_ups=0": "5/12",
    "arena 1 --vs 1 --fortune --set roll_ups=0": "95/144",
    "arena 1 --reach 3 --armour 2": "1/3",
}


@pytest.mark.parametrize(("line", "fraction"), (FIGURES | OTHERS).items())
def test_the_fraction_comes_first(capsys, line, fraction):
    assert main(["odds", *line.split()]) == 0
    assert capsys.readouterr().out.split()[0] == fraction


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ripples 7", "Say what to work out."),
        ("ripples 7 --reach 30 --vs 7", "takes just --reach --vs"),
        ("ripples 7 --reach 30 --reach 40", "--reach: Give this only once."),
        ("ripples 31 --reach 30", "from 0 to 30"),
        ("ripples 5 --rank 2 --bonus 5", "--bonus: This counts only on a deadly hit."),
        ("ripples 5 --rank 2 --vs 7", "with defended aftermath on"),
        ("arena 17 --vs 2", "from 1 to 16"),
        ("mage-blade 1.5", "Target number: give a whole number"),
        ("mage-blade 14 --vs twelve", "--vs: Defence TN: give a whole number"),
        ("mage-blade 15,,13 --reach 5", "Write a list like 15,12,13."),
        ("mage-blade 14 --set failed_defence_adds=0", "give on or off"),
        ("cortex 3d8 --vs 2d7", "--vs: There is no d7"),
        ("cortex 999999999d8 --vs 2d6", "stop at 20 dice in a pool"),
        ("cortex 3d8 --vs 2d6 --set tie=reaction", "These are: ties"),
        ("cortex 3d8 --vs 2d6 --set ties=me", "choose from action, reaction"),
    ],
)
def test_a_bad_question_is_explained(capsys, line, cause):
    assert main(["odds", *line.split()]) == 2
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True), printed.err


def test_help_shows_each_question_and_setting(capsys):
    with pytest.raises(SystemExit):
        main(["odds", "cortex", "--help"])
    shown = capsys.readouterr().out
    assert "3d8 --vs 2d6 [--keep X]" in shown
    assert "ties=action" in shown


def test_it_needs_no_data_folder_and_loads_icepool_only_to_count_a_pool(tmp_path):
    script = (
        "import sys; from django.conf import settings; from larp.site.cli import main;"
        "main('odds mage-blade 14 --vs 12'.split());"
        "print(settings.configured, 'icepool' in sys.modules)"
    )
    done = run(
        [sys.executable, "-c", script],
        env=environment(tmp_path / "data"),
        capture_output=True,
        text=True,
        check=True,
    )
    lines = done.stdout.splitlines()
    assert (lines[0], lines[-1]) == ("101/200 (50.5%) Attack 14 hits defence 12", "False False")
    assert not (tmp_path / "data").exists()


def test_the_manuals_examples_are_true(capsys):
    manual = Path("docs/odds.md").read_text(encoding="utf-8").splitlines()
    rows = [line.strip("|").split("|") for line in manual if "|`bonecaster odds " in line]
    assert len(rows) > 10
    for _, command, fraction in rows:
        main(command.strip("`").split()[1:])
        assert capsys.readouterr().out.split()[0] == fraction, command
