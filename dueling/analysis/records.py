"""The review of a judge's record."""

from dataclasses import dataclass

from dueling import rules
from dueling.analysis.review import Fault, Reviewer, moments_of


@dataclass(frozen=True)
class MarkedAction:
    # Its place in the record's actions, from 0, corrections included.
    index: int
    action: str
    side: bool
    fault: Fault


def review_record(record: rules.Record, end: int | None = None) -> list[MarkedAction]:
    """The mistakes among a record's actions before `end`, all of which must be legal."""
    duel = rules.Duel(record.setup, record.start)
    steps: list[tuple[str | None, rules.Position]] = [(None, duel.position)]
    for entry in record.actions[:end]:
        if isinstance(entry, rules.Position):
            duel = rules.Duel(record.setup, entry)
            steps.append((None, duel.position))
        else:
            steps.append((str(duel.push_text(str(entry))), duel.position))
    moments = moments_of(steps)
    findings = [*Reviewer(record.setup, len(moments)).backwards(moments)][::-1]
    return [
        MarkedAction(index, moment.action, moment.position.to_act, finding.fault)
        for index, (moment, finding) in enumerate(zip(moments, findings, strict=True))
        if finding.fault and moment.action
    ]
