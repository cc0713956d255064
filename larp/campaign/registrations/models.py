from django.core.validators import MaxValueValidator
from django.db import models

from larp.base.models import UUIDModel
from larp.campaign.campaigns.models import HIGHEST_PRICE, Event, Member
from larp.campaign.characters.models import Character


class Registration(UUIDModel):
    """A person's word that they are coming to an event, to play a character or as crew."""

    class State(models.TextChoices):
        COMING = "coming"
        WAITING = "waiting", "On the waiting list"
        WITHDRAWN = "withdrawn"

    event = models.ForeignKey(Event, models.PROTECT, related_name="registrations")
    player = models.ForeignKey(Member, models.PROTECT, related_name="registrations")
    # As it was chosen. It may since have died or changed hands: see `playing`.
    character = models.ForeignKey(
        Character, models.PROTECT, null=True, blank=True, related_name="registrations"
    )
    # Crew have no character, take none of the event's places, and start by owing nothing.
    is_crew = models.BooleanField(default=False)
    state = models.CharField(max_length=9, choices=State, default=State.COMING)
    # The waiting list is in this order. The numbers may have gaps.
    position = models.PositiveIntegerField(default=0)
    owed = models.PositiveIntegerField(default=0, validators=[MaxValueValidator(HIGHEST_PRICE)])
    # Once staff have set what is owed, nothing else changes it.
    is_owed_set = models.BooleanField(default=False)
    # Made by a check-in. These alone do not mean that the event takes registrations.
    is_walk_in = models.BooleanField(default=False)
    # The state that a check-in replaced, and that undoing the check-in brings back.
    state_before_arrival = models.CharField(max_length=9, choices=State, blank=True)
    # A check-in made this member of the crew a player, and undoing it makes them crew again.
    was_crew = models.BooleanField(default=False)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "player"], name="one_registration_per_event")
        ]

    def __str__(self) -> str:
        return f"{self.player} at {self.event}"

    @property
    def is_coming(self) -> bool:
        return self.state == self.State.COMING

    @property
    def is_withdrawn(self) -> bool:
        return self.state == self.State.WITHDRAWN

    @property
    def playing(self) -> Character | None:
        """Its character, while that is active and still its player's."""
        chosen = self.character
        return (
            chosen if chosen and chosen.is_active and chosen.player_id == self.player_id else None
        )

    @property
    def listed_character(self) -> Character | None:
        """As `playing`. Once the event is over, it no longer matters what became of them."""
        return self.character if self.event.state == Event.State.CLOSED else self.playing

    @property
    def part(self) -> str:
        """What they come as, in words."""
        if self.is_crew:
            return "Crew"
        return self.listed_character.name if self.listed_character else "No character yet"
