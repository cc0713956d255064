"""The demo player's practice. The partner's replies are written out, so none is awaited."""

from dueling.practice import replies, services
from dueling.practice.choices import Choices
from dueling.practice.models import Practice
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import own_characters

# The Gargoyle steps into the Steed's reach.
_LOST = "GAR@a2 GAR@h7 STE@g2 STE@c7 done done g2f4 d8d6 d1d3 g8g6 a2a5 f8f6 a5b5 c7b5"
_RUNNING = "PHO@d2 STE@c7 STE@f2 GOL@e7 done done f2e4 c7d5 b1b3 g8g6"


def add_practice(player: Viewer) -> None:
    character = own_characters(player).earliest("id").uuid
    lost = _play(player, Choices(character=character, level="dabbler", pool=20), _LOST)
    services.resign(player, lost, len(_LOST.split()))
    _play(player, Choices(character=character), _RUNNING)


def _play(player: Viewer, choices: Choices, actions: str) -> Practice:
    practice = services.start_practice(player, choices)
    for after, action in enumerate(actions.split()):
        if after % 2:
            replies.store_reply(replies.Turn(practice.pk, after), action)
        else:
            services.play(player, practice, after, action)
    return practice
