from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    pass
