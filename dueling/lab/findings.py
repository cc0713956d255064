"""A report in plain words, which claim no more than its intervals allow. Needs no Django."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dueling.lab.questions import EDGE, LabQuestion
from dueling.rules import Formula, words

Report = Mapping[str, Any]

CANNOT_TELL = "These games cannot tell"
TOO_CHEAP, TOO_DEAR = "Too cheap", "Too dear"
SKILLS = {"equal": "Equal skill", "better": "More skilled"}
# How near the whole interval must lie to the cost, or to an even score, to be called fair.
_FAIR_BONES, _FAIR_PERCENT = 1, 5


@dataclass(frozen=True)
class Estimate:
    """A value and its interval, rounded as shown so that a verdict agrees with its figures."""

    value: float
    low: float
    high: float
    unit: str = ""

    @classmethod
    def of_cost(cls, estimate: Report) -> "Estimate":
        # Adding zero turns -0.0 into 0.0.
        value, low, high = (round(estimate[name], 1) + 0.0 for name in ("value", "low", "high"))
        return cls(value, low, high)

    @classmethod
    def of_score(cls, estimate: Report) -> "Estimate":
        value, low, high = (round(100 * estimate[name]) for name in ("value", "low", "high"))
        return cls(value, low, high, "%")

    def __str__(self) -> str:
        return f"{self.figure}, between {self.low:g}{self.unit} and {self.high:g}{self.unit}"

    @property
    def figure(self) -> str:
        return f"{self.value:g}{self.unit}"

    @property
    def span(self) -> str:
        return f"{self.low:g} to {self.high:g}{self.unit}"

    def is_within(self, margin: float, of: float) -> bool:
        return of - margin <= self.low and self.high <= of + margin


@dataclass(frozen=True)
class GapScore:
    gap: int
    skill: str
    games: int
    score: Estimate


@dataclass(frozen=True)
class Finding:
    verdict: str
    sentences: list[str]


def title(question: LabQuestion, bones: str = "bones") -> str:
    if question.subject is not None:
        return f"What is {_name(question.subject)} really worth?"
    if question.kind == EDGE:
        return f"Does {words.sentence(question.tradition.name)} favour White?"
    return f"How much does a gap in {bones} matter in {words.sentence(question.tradition.name)}?"


def tell(question: LabQuestion, report: Report, bones: str = "bones") -> Finding:
    if question.subject is not None:
        return _tell_worth(question.subject, question.is_cost_suggested, report)
    return _tell_edge(report) if question.kind == EDGE else _tell_gap(gap_scores(report), bones)


def better_cost(formula: Formula, report: Report) -> int | None:
    """The formula's worth as a price, if the games show that its cost is wrong."""
    if _tell_worth(formula, False, report).verdict not in (TOO_CHEAP, TOO_DEAR):
        return None
    return max(1, round(Estimate.of_cost(report["worth"]).value))


def gap_scores(report: Report) -> list[GapScore]:
    """The report's scores, from the narrowest gap to the widest."""
    return [
        GapScore(point["gap"], point["skill"], point["games"], Estimate.of_score(point["score"]))
        for point in sorted(report["points"], key=lambda point: point["gap"])
    ]


def gap_table(report: Report) -> list[tuple[int, list[GapScore | None]]]:
    """The scores as a table, with a row for each gap and a cell for each of SKILLS."""
    scores = {(each.gap, each.skill): each for each in gap_scores(report)}
    gaps = sorted({gap for gap, _ in scores})
    return [(gap, [scores.get((gap, skill)) for skill in SKILLS]) for gap in gaps]


def time_left(done: int, total: int, seconds: float) -> str:
    # The first few games are slowed by the starting of processes.
    if done < 5:
        return "working out the time left"
    left = seconds * (total - done) / done
    if left < 55:
        return f"about {max(5, 5 * round(left / 5))} seconds left"
    return f"about {words.count(round(left / 60), 'minute')} left"


def _name(formula: Formula) -> str:
    return formula.name or f"the movement {formula.movement}"


def _tell_worth(formula: Formula, is_suggested: bool, report: Report) -> Finding:
    price = "has a suggested cost of" if is_suggested else "costs"
    opening = f"{words.sentence(_name(formula))} {price} {formula.cost}"
    if report["worth"] is None:
        return Finding(CANNOT_TELL, [f"{opening}. These games cannot tell what it is worth."])
    worth = Estimate.of_cost(report["worth"])
    if worth.is_within(_FAIR_BONES, of=formula.cost):
        verdict, ending = "Fairly priced", ": a fair price."
    elif worth.low > formula.cost:
        verdict, ending = TOO_CHEAP, ": too cheap."
    elif worth.high < formula.cost:
        verdict, ending = TOO_DEAR, ": too dear."
    else:
        verdict, ending = CANNOT_TELL, ". These games cannot tell whether the price is wrong."
    return Finding(verdict, [f"{opening} and is worth {worth}{ending}"])


def _tell_edge(report: Report) -> Finding:
    score = Estimate.of_score(report["white_score"])
    if score.low > 50:
        verdict, ending = "Favours White", ": moving first is an advantage."
    elif score.high < 50:
        verdict, ending = "Favours Black", ": moving second is an advantage."
    elif score.is_within(_FAIR_PERCENT, of=50):
        verdict, ending = "Even", ": if either side has an edge, it is small."
    else:
        verdict, ending = CANNOT_TELL, ". These games cannot tell whether either side has an edge."
    sentences = [
        f"White scores {score}{ending}",
        f"White won {report['wins']}, drew {report['draws']} and lost {report['losses']}.",
    ]
    if mates := report["quick_mates"]:
        sentences.append(f"{words.count(mates, 'game')} ended in mate within ten moves.")
    return Finding(verdict, sentences)


def _tell_gap(scores: list[GapScore], bones: str) -> Finding:
    equal, better = ([s for s in scores if s.skill == skill and s.gap] for skill in SKILLS)
    behind = next((each for each in equal if each.score.high < 50), None)
    ahead = next((each for each in reversed(better) if each.score.low > 50), None)
    beaten = next((each for each in better if each.score.high < 50), None)

    clear = ahead or behind or beaten
    if clear is None:
        doubt = "No gap clearly hurts, and none is clearly made up for by skill. Play more games."
        return Finding(CANNOT_TELL, [doubt])

    def figures(each: GapScore) -> str:
        return f"with {each.gap} fewer {bones} scores {each.score}"

    sentences = [
        f"At equal skill, the side {figures(behind)}. That is the narrowest gap that clearly hurts."
        if behind
        else "These games cannot tell whether any gap hurts at equal skill."
    ]
    if ahead:
        sentences.append(f"A more skilled side {figures(ahead)}: skill makes up for that gap.")
    if beaten:
        sentences.append(f"A more skilled side {figures(beaten)}: skill does not make up for it.")
    if not ahead and not beaten:
        sentences.append("These games cannot tell how wide a gap skill makes up for.")
    if ahead:
        return Finding(f"Skill makes up for a gap of {ahead.gap}", sentences)
    return Finding(f"A gap of {clear.gap} hurts", sentences)
