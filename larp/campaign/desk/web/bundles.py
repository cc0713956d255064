"""A person's papers as their screen groups them: one bundle for each way to check in."""

from dataclasses import dataclass

from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import rivals_of
from larp.campaign.desk.exchanges import Action, Exchange, exchanges_for
from larp.campaign.desk.screens import Screen


@dataclass(frozen=True)
class Bundle:
    character: Character | None
    exchanges: list[Exchange]
    is_hidden: bool = False

    @property
    def by_action(self) -> dict[Action, list[Exchange]]:
        groups = {
            action: [each for each in self.exchanges if each.action == action] for action in Action
        }
        return {action: group for action, group in groups.items() if group}

    @property
    def ready(self) -> list[Exchange]:
        return [each for each in self.exchanges if not each.needs_printing]

    @property
    def unprinted(self) -> list[Exchange]:
        return [each for each in self.exchanges if each.needs_printing]


def bundles_for(viewer: Viewer, event: Event, member: Member, screen: Screen) -> list[Bundle]:
    """The character checked in, or else registered, comes first. For crew that is no character.

    Papers of former characters go in every bundle.
    """
    attendance, registration = screen.attendance, screen.registration
    chosen = attendance.character if attendance else registration and registration.playing
    exchanges = exchanges_for(viewer, event, member)
    playing = list(member.characters.filter(status=Character.Status.ACTIVE))
    playing.sort(key=lambda character: character != chosen)
    former = [each for each in exchanges if each.character not in playing]
    rivals = rivals_of(viewer)
    bundles = [
        Bundle(
            character,
            [each for each in exchanges if each.character == character] + former,
            character.pk in rivals,
        )
        for character in playing
    ]
    is_crew = registration is not None and registration.is_crew and not attendance
    return [Bundle(None, former), *bundles] if is_crew or not bundles else bundles
