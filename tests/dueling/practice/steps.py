from dueling.practice import replies, services
from dueling.practice.action_log import Bout
from dueling.practice.choices import Choices
from dueling.rules import TRADITIONS
from dueling.traditions.services import create_tradition


def start(cast, viewer=None, **choices):
    character = None if viewer else cast.ysolde.uuid
    return services.start_practice(viewer or cast.player, Choices(character=character, **choices))


def number(practice):
    return Bout(practice).log.number


def play(cast, practice, *actions, viewer=None):
    """Each is the member's or the partner's, as the turn falls."""
    for action in actions:
        if turn := replies.claim_turn():
            replies.store_reply(turn, action)
        else:
            services.play(viewer or cast.player, practice, number(practice), action)


def tradition_of(cast, pieces, **changes):
    definition = TRADITIONS["arcane"].to_json() | {"name": "Ending", "cap": 0, "salute": False}
    return create_tradition(cast.staff, definition | {"start": pieces} | changes, "")
