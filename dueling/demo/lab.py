"""Finished runs, as `bonecaster lab --json` printed them. See docs/developing.md."""

import json
from importlib import resources

from dueling.lab.questions import LabQuestion
from dueling.lab.services import keep_finished_run
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    stored = resources.files(__package__).joinpath("lab_runs.jsonl")
    for run in map(json.loads, stored.read_text(encoding="utf-8").splitlines()):
        keep_finished_run(crew[Role.STAFF], LabQuestion.from_json(run["inputs"]), run["report"])
