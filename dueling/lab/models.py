from functools import cached_property

from django.db import models

from dueling.lab import findings
from dueling.lab.questions import LabQuestion
from larp.base.models import UUIDModel
from larp.campaign.campaigns.models import Campaign


class Run(UUIDModel):
    """One question put to the lab, and its answer."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"
        INTERRUPTED = "interrupted"
        FAILED = "failed"

    UNFINISHED = (State.WAITING, State.RUNNING)

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="lab_runs")
    # Frozen, so that errata change neither the run nor a repeat of it.
    inputs = models.JSONField()
    state = models.CharField(max_length=16, choices=State, default=State.WAITING, db_index=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField()
    seconds = models.FloatField(default=0)
    report = models.JSONField(null=True)
    asked_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return findings.title(self.question, self.campaign.bones_term.lower())

    @cached_property
    def question(self) -> LabQuestion:
        return LabQuestion.from_json(self.inputs)

    @property
    def is_unfinished(self) -> bool:
        return self.state in self.UNFINISHED

    @cached_property
    def finding(self) -> findings.Finding | None:
        if self.report is None:
            return None
        return findings.tell(self.question, self.report, self.campaign.bones_term.lower())

    @property
    def time_left(self) -> str:
        return findings.time_left(self.done, self.total, self.seconds)
