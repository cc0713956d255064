from django.db import models

from dueling.duels.models import Duel
from dueling.duels.terms import Terms
from dueling.topics import duel_topic
from larp.campaign.campaigns.models import GameDay
from larp.campaign.characters.models import Character
from larp.campaign.matches.invitations import Invitation


class Challenge(Invitation):
    """A call to a duel. The challenged plays White, unless ranked play turns the two about."""

    # Until terms are set, these say only whether the challenge was issued as ranked.
    stored_terms = models.JSONField()
    # Empty for the larger pool.
    white_draws_on = models.CharField(max_length=5, blank=True)
    black_draws_on = models.CharField(max_length=5, blank=True)
    # Whether the one who issued it now counts as the challenged.
    is_turned = models.BooleanField(default=False)
    # Whom the lot made the challenged, if one was ever drawn, and whether that is what counts.
    lot_winner = models.ForeignKey(
        Character, models.PROTECT, null=True, blank=True, related_name="+"
    )
    is_by_lot = models.BooleanField(default=False)
    duel = models.OneToOneField(
        Duel, models.PROTECT, null=True, blank=True, related_name="challenge"
    )

    def __str__(self) -> str:
        return f"{self.white} against {self.black}"

    @property
    def white(self) -> Character:
        return self.challenged

    @property
    def black(self) -> Character:
        return self.challenger

    @property
    def issuer(self) -> Character:
        return self.challenged if self.is_turned else self.challenger

    @property
    def terms(self) -> Terms:
        return Terms.from_json(self.stored_terms)

    @property
    def topic(self) -> str:
        return duel_topic(self.uuid)

    def is_offered_to(self, party: Character) -> bool:
        """Whether the usual terms wait only for this party. Few enough words say all of them."""
        rival = self.black if party == self.white else self.white
        is_due = self.accepted_by(rival) not in ("", self.accepted_by(party))
        return is_due and party in self.parties and self.terms == Terms()

    def duelist(self, side: str) -> Character:
        return self.white if side == "white" else self.black

    def draws_on(self, side: str) -> str:
        return self.white_draws_on if side == "white" else self.black_draws_on

    def turn_about(self) -> None:
        self.challenger, self.challenged = self.challenged, self.challenger
        self.white_draws_on, self.black_draws_on = self.black_draws_on, self.white_draws_on
        self.is_turned = not self.is_turned


class Caster(models.Model):
    """A ritualist who has joined a challenge's Praxis, or has been asked to."""

    challenge = models.ForeignKey(Challenge, models.PROTECT, related_name="casters")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # The day on which they checked their card and joined. On any other they do not count.
    confirmed_on = models.ForeignKey(
        GameDay, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    # Whether that card showed less than the sheet, which stood.
    card_was_lower = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["challenge", "character"], name="one_place_in_a_praxis")
        ]

    def __str__(self) -> str:
        return str(self.character)
