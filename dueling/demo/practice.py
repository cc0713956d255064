"""A short bout of the player's, with the partner's replies written out so that none is awaited."""

from dueling.practice import replies, services
from dueling.practice.choices import Choices
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import own_characters

_PAIRS = (
    ("PHO@d2", "STE@c7"),
    ("STE@f2", "GOL@e7"),
    ("done", "done"),
    ("f2e4", "c7d5"),
    ("b1b3", "g8g6"),
)


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    player = crew[Role.PLAYER]
    character = own_characters(player).earliest("id")
    practice = services.start_practice(player, Choices(character=character.uuid))
    for index, (action, reply) in enumerate(_PAIRS):
        services.play(player, practice, 2 * index, action)
        replies.store_reply(replies.Turn(practice.pk, 2 * index + 1), reply)
