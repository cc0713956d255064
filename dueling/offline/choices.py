"""What a referee can do about a conflict, each in words that say all that it does."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property

from dueling.offline.comparison import Comparison, Fault, why_closed
from dueling.offline.models import PhoneCopy
from dueling.table.lines import shared_length
from larp.base.words import counted
from larp.campaign.campaigns.viewer import Viewer

GAME, PHONE, SITE, FRIENDLY, RULE = CHOICES = ("game", "phone", "site", "friendly", "rule")


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    effects: str


class Dispute:
    """A copy as an impartial referee is shown it."""

    def __init__(self, viewer: Viewer, copy: PhoneCopy) -> None:
        self.copy, self.comparison = copy, Comparison(viewer, copy)
        paired = self.comparison.paired_game
        # The same copy, taken as the game for which its duelists are now paired.
        self.as_paired = Comparison(viewer, copy, paired) if paired else None

    @cached_property
    def faults(self) -> list[Fault]:
        if not self.copy.is_conflict:
            return []
        others = self.as_paired.faults if self.as_paired else []
        own = self.comparison.faults
        return own + [
            Fault(each.code, f"As their tournament game: {each.message}", card=each.card)
            for each in others
            if each not in own
        ]

    @property
    def ruled(self) -> Comparison:
        """Where a ruling would go."""
        return self.as_paired or self.comparison

    @cached_property
    def choices(self) -> list[Choice]:
        if not self.copy.is_conflict:
            return []
        comparison, choices = self.comparison, []
        if self.as_paired and self.as_paired.can_count:
            effects = _describe_counting(self.as_paired)
            choices.append(Choice(GAME, "Count it as their tournament game", effects))
        has_place = comparison.duel or comparison.pairing
        if comparison.can_count:
            label = "Use the phone's" if has_place else "Count it as a duel of its own"
            choices.append(Choice(PHONE, label, _describe_counting(comparison)))
        kept = "Nothing on the site changes. The phone's copy stays here, and counts nowhere."
        choices.append(Choice(SITE, "Keep the site's" if has_place else "Do not count it", kept))
        if len({*self.copy.duelists}) == 2 and comparison.on_phone.refusal is None:
            effects = (
                "The phone's copy is stored as another duel, with the cards and budgets that the "
                "phone had. It counts in no tournament and not on the ladder."
            )
            choices.append(Choice(FRIENDLY, "Keep it as a friendly record", effects))
        if self._can_rule():
            effects = f"Your result {_describe_place(self.ruled)}. No moves are added."
            effects += _describe_side_effects(self.ruled)
            choices.append(Choice(RULE, "Give a ruling", effects))
        return choices

    @property
    def version(self) -> str:
        """A digest of what is shown, so that a choice made on an older page is refused."""
        seen = (
            self.copy.revision,
            self.comparison.sent.steps,
            self.comparison.site_steps,
            [each.message for each in self.faults],
            [each.effects for each in self.choices],
        )
        return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]

    def _can_rule(self) -> bool:
        ruled = self.ruled
        if len({*ruled.duelists}) < 2 or {*ruled.duelists} != {*self.copy.duelists}:
            return False
        if ruled.pairing and (ruled.pairing.is_set_aside or why_closed(ruled.pairing)):
            return False
        return ruled.duel is not None or not ruled.why_unplayable


def _describe_counting(comparison: Comparison) -> str:
    if comparison.is_nothing_new:
        return "The site has all of this already, so nothing changes."
    site, phone = comparison.site_steps, comparison.sent.steps
    words = f"The phone's copy {_describe_place(comparison)}, with the site's cards and budgets."
    if undone := len(site) - shared_length(site, phone):
        words += f" The site takes back {counted(undone, 'action')} of its own."
    return words + _describe_side_effects(comparison)


def _describe_place(comparison: Comparison) -> str:
    is_ranked = comparison.duel.is_ranked if comparison.duel else comparison.terms.is_ranked
    if comparison.pairing:
        return f"counts in {comparison.pairing.title}{', and on the ladder' * is_ranked}"
    duel = "the site's duel" if comparison.duel else "a new duel"
    return f"goes into {duel}, which is {'ranked' if is_ranked else 'friendly'}"


def _describe_side_effects(comparison: Comparison) -> str:
    words = ""
    if comparison.pairing and comparison.pairing.award:
        words += " The award is taken back."
    if comparison.terms.stake_amount:
        words += " The stake follows the result."
    return words
