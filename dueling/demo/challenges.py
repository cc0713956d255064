"""A challenge that waits for the player's terms, and a Praxis that falls short."""

from dueling.challenges import services
from dueling.challenges.praxis import circle_of
from dueling.duels.terms import Terms
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    referee = crew[Role.REFEREE]
    cast = {character.name: character for character in referee.campaign.characters.all()}
    fenn = cast["Fenn Two-Coats"]
    assert fenn.player is not None
    services.issue(Viewer.of(fenn.player), fenn, cast["Ysolde Varrow"])

    terms = Terms(
        level_pools=True,
        clock_seconds=600,
        increment_seconds=5,
        stake_story="The loser tends the ninth lantern until dawn",
    )
    tired = services.record(referee, cast["Brannoch"], cast["Ilse of Tallow Fen"], terms)
    circle = circle_of(tired)
    cards = [(place.character, place.expected_on_card) for place in circle.places]
    services.confirm(referee, tired, cards, circle.today.uuid)
