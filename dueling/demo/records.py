"""Duels that were played on wood and entered afterwards. They fill the player's bestiary."""

from dueling.duels.terms import Terms
from dueling.records.score_sheets import Paper, enter_duel
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer

_SHEET = Paper(
    white_summons="1 steed @ b2  2 sylph @ f2  3 golem @ e2",
    black_summons="1 chimera @ b7  2 mammoth @ f7  3 basilisk @ g7",
    moves="""1. D1-D3 D8-D6
2. B2-C4 C8-C6
3. G1-G3 H8-H6
4. A1-A3 A8-A6""",
    result="draw_by_agreement",
)


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    referee = crew[Role.REFEREE]
    ysolde, ilse, wren, fenn = (
        referee.campaign.characters.get(name__startswith=name)
        for name in ("Ysolde", "Ilse", "Wren", "Fenn")
    )
    enter_duel(referee, ysolde, ilse, Terms(), _SHEET)
    enter_duel(referee, wren, fenn, Terms(), Paper(result="white"))
