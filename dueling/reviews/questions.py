"""What a review asks the engine. The engine's process imports this, and has no Django."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dueling import rules
from dueling.analysis.analyst import Analyst
from dueling.analysis.chances import describe_chances, moves_to_mate, winning_chances
from dueling.analysis.muster import muster_score, uncast
from dueling.analysis.review import Fault, Moment, Reviewer, final_chances, for_side
from dueling.rules.words import count, side_name

Json = dict[str, Any]

# A step ends with the position that takes it past this.
_STEP_NODES = 4000
_OPINION_NODES = 5000


@dataclass(frozen=True)
class ReviewStep:
    """Findings for the last of these moments, and for as many before it as make a short step."""

    setup: rules.Setup
    # How many moments the whole review has.
    length: int
    moments: Sequence[Moment]
    # White's chances after the last of them.
    after: float

    def answer(self) -> list[Json]:
        reviewer, findings = Reviewer(self.setup, self.length), []
        for finding in reviewer.backwards(self.moments, self.after):
            fault = finding.fault and _fault_to_json(finding.fault)
            findings.append({"white_chances": finding.white_chances, "fault": fault})
            if reviewer.nodes >= _STEP_NODES:
                break
        return findings


def _fault_to_json(fault: Fault) -> Json:
    return {
        "mark": fault.mark.value,
        "kind": fault.reason.kind.value,
        "reason": fault.reason.text,
        "squares": list(fault.reason.squares),
        "reply": fault.reason.reply,
        "better": fault.better,
        "better_words": fault.better_words,
    }


@dataclass(frozen=True)
class OpinionQuestion:
    """Who stands better in a position, and what the engine would play there."""

    setup: rules.Setup
    position: rules.Position
    earlier: Sequence[rules.Position]

    def answer(self) -> Json:
        duel = rules.Duel(self.setup, self.position, self.earlier)
        if duel.is_over:
            ended = {"white_chances": final_chances(duel), "text": "This line has ended."}
            return ended | {"best": None, "best_words": None}
        best: rules.Action
        if self.position.muster:
            score = muster_score(duel, duel.to_act)
            best = next(iter(uncast(duel, duel.to_act)), rules.DONE)
        else:
            score, (best,) = Analyst(duel).best(_OPINION_NODES)
        chances = round(for_side(duel.to_act, winning_chances(score)), 3)
        text = describe_chances(chances)
        if moves := moves_to_mate(score):
            text = f"{side_name(chances > 0.5)} should win within {count(abs(moves), 'move')}"
        return {
            "white_chances": chances,
            "text": f"{text}.",
            "best": str(best),
            "best_words": f"{duel.describe(best)}.",
        }
