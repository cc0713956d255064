"""What the desk and a change of character do to a registration.

Call these inside `writing()`. They check no rights, and never refuse.
"""

from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.fields.models import Revision
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.places import fill_places, price_for

State = Registration.State


def admit(event: Event, member: Member, character: Character | None) -> Registration:
    """Count someone who checks in as coming, even if the event is full or its deadline has passed.

    A walk-in with no character is crew. A player with none stays registered as a player.
    """
    registration = event.registrations.filter(player=member).first() or Registration(
        event=event, player=member, state=State.WITHDRAWN, is_crew=True, is_walk_in=True
    )
    if not registration.is_coming:
        registration.state_before_arrival, registration.state = registration.state, State.COMING
        # Having withdrawn, they come unannounced.
        registration.is_walk_in |= registration.state_before_arrival == State.WITHDRAWN
    if character:
        was_crew, registration.is_crew = registration.is_crew, False
        registration.character = character
        registration.was_crew |= was_crew and registration.pk is not None
        if was_crew and not registration.is_owed_set:
            registration.owed = price_for(registration)
    registration.save()
    return registration


def owed_on_admission(event: Event, registration: Registration | None) -> int:
    """What `admit` would leave someone owing, if they came with a character."""
    if registration and (registration.is_owed_set or not registration.is_crew):
        return registration.owed
    return event.price or 0


def undo_admission(viewer: Viewer, event: Event, member: Member) -> None:
    """Put someone whose check-in is undone back on the crew or the waiting list, or out."""
    registration = event.registrations.filter(player=member).first()
    if registration is None or not (registration.state_before_arrival or registration.was_crew):
        return
    is_blank = not (
        registration.is_owed_set or Revision.objects.filter(registration=registration).exists()
    )
    if registration.is_walk_in and is_blank:
        registration.delete()
    else:
        registration.state = registration.state_before_arrival or registration.state
        if registration.was_crew:
            registration.is_crew, registration.character = True, None
            registration.owed = registration.owed if registration.is_owed_set else 0
        registration.state_before_arrival, registration.was_crew = "", False
        registration.save()
    fill_places(viewer, event)


def pass_on_registrations(member: Member, newcomer: Character) -> None:
    """Give a player's new character those of their registrations that have none to play."""
    ahead = member.registrations.filter(
        event__state__in=(Event.State.PLANNED, Event.State.OPEN), is_crew=False
    )
    for registration in ahead.select_related("character"):
        if registration.playing is None:
            registration.character = newcomer
            registration.save(update_fields=["character"])
