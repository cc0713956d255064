"""Two latecomers, who reach the demo by import."""

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.spreadsheets.roster.file import read_roster
from larp.campaign.spreadsheets.roster.saving import import_roster

_LATE_SIGN_UPS = """\
Late sign-ups
Player;Character;Caster;Bones;Mana;Formulas;Items;Notes
Zoë;Thistle Underhay;ritualist;14;;Roc, Hound;Healing draught x2, Chalk;Signed up on Thursday
Íñigo;Vesper Quill;mana;;12;Phoenix;;Arrives on Saturday
"""


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff = crew[Role.STAFF]
    import_roster(staff, read_roster(staff, _LATE_SIGN_UPS.encode()))
