"""What one computer knows of its trips. No backup holds these rows, and no restore replaces them.

So they refer to no row of another app.
"""

from django.db import models

from larp.base.models import UUIDModel
from larp.base.validation import validate_one_line


class Laptop(UUIDModel):
    """On the hosted site: a laptop that may take it, or a link that waits for one."""

    name = models.CharField(max_length=60, validators=[validate_one_line])
    # The username of the site owner who paired it. It works only while they own the site.
    owner = models.CharField(max_length=60)
    # Of the pairing link's code until that is used, and then of the laptop's key.
    secret_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    paired_at = models.DateTimeField(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Trip(UUIDModel):
    """One stay at camp. The hosted site and the laptop each have a row, under the same uuid."""

    class State(models.TextChoices):
        AT_CAMP = "at_camp"
        # Only a laptop is in this state: it has stopped, and has not heard that its copy arrived.
        RETURNING = "returning"
        HOME = "home"
        CALLED_OFF = "called_off"

    state = models.CharField(max_length=16, choices=State, default=State.AT_CAMP)
    # The one transfer that the hosted site will go on with. Each attempt gets a new one.
    ticket = models.UUIDField(null=True)
    # Known only to a hosted site, and not to one that learned of the trip from a backup.
    laptop = models.ForeignKey(Laptop, models.PROTECT, null=True)
    started_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.uuid)

    @property
    def is_under_way(self) -> bool:
        return self.state in (self.State.AT_CAMP, self.State.RETURNING)
