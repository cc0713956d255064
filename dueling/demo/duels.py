"""The demo's duels. Their actions are written out, since choosing them would slow the start."""

import tomllib
from importlib import resources

from dueling.duels import services
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    referee = crew[Role.REFEREE]
    by_name = {character.name: character for character in referee.campaign.characters.all()}
    text = resources.files(__package__).joinpath("duels.toml").read_text(encoding="utf-8")
    for row in tomllib.loads(text)["duels"]:
        white, black, actions = by_name[row["white"]], by_name[row["black"]], row["actions"].split()
        duel = services.start_duel(referee, white, black, row["tradition"])
        for after, action in enumerate(actions):
            duel = services.play(referee, duel, after, action)
        if ending := row.get("ending"):
            verdict = ending["status"], ending.get("winner"), ending.get("reason", "")
            services.end_duel(referee, duel, len(actions), *verdict)
