"""The duel's share of the demo."""

from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.workflows.demo import (
    challenges,
    duels,
    lab,
    ladder,
    practice,
    records,
    tournaments,
    traditions,
)


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    for part in (practice, traditions, ladder, records, tournaments, duels, challenges, lab):
        part.add_to_demo(crew)
