import json

import pytest

from dueling import experiments
from dueling.lab.questions import LabQuestion
from dueling.rules import TRADITIONS
from dueling.traditions.services import create_tradition
from larp.site.cli import main
from larp.site.cli import with_campaign as lab_campaign
from larp.site.cli.arguments import build_parser

SMALL = ["--games", "20", "--seed", "3", "--formulas", "ste,GAR"]


@pytest.fixture(autouse=True)
def short_games(monkeypatch):
    experiment, run = LabQuestion.experiment, experiments.run
    monkeypatch.setattr(LabQuestion, "experiment", lambda self: experiment(self, most_plies=0))
    monkeypatch.setattr(experiments, "run", lambda each, **how: run(each, workers=1, **how))


def test_json_holds_the_inputs_and_a_code_wins_over_a_movement(capsys):
    assert main(["lab", "worth", "DRA", *SMALL, "--json"]) == 0
    output = capsys.readouterr()
    answer = json.loads(output.out)
    question = LabQuestion.from_json(answer["inputs"])
    assert (question.subject.name, question.seed, answer["report"]["games"]) == ("Dragon", 3, 20)
    assert [each.code for each in question.grimoire] == ["GAR", "STE"]
    assert "20/20" in output.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["worth", "XYQ"], "is no formula's code, nor a movement"),
        (["worth", "DRA", "--cost", "3"], "A formula has its own"),
        (["edge", "--games", "19"], "from 20 to 5,000"),
        (["edge", "--formulas", "STE,NOPE"], 'No formula has the code "NOPE"'),
        (["gap", "--formulas", ","], "formulas in play"),
        (["gap", "--tradition", "fen"], "There are: arcane, running"),
    ],
)
def test_a_bad_question_is_explained(capsys, arguments, message):
    assert main(["lab", *arguments]) == 2
    assert message in capsys.readouterr().err


def test_a_campaign_brings_its_traditions_and_terms(cast, capsys, monkeypatch):
    monkeypatch.setattr(lab_campaign.connection, "close", lambda: None)
    create_tradition(cast.staff, TRADITIONS["arcane"].to_json() | {"name": "[b]Fen"})
    cast.campaign.bones_term = "Runes"
    cast.campaign.save()
    arguments = ["lab", "gap", *SMALL, "--campaign", "camp", "--tradition", "[b]fen"]
    assert lab_campaign.run(build_parser().parse_args(arguments)) == 0
    output = capsys.readouterr()
    assert "a gap in runes matter in [b]Fen?" in output.err
    assert "Fewer runes" in output.out
