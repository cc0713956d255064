"""The skills, choices and pools that one viewer may be told of, and a skill's terms in words."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.base.validation import name_key
from larp.base.words import counted
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields.models import Choice
from larp.campaign.learning.queries import readable
from larp.campaign.ledger.models import Pool
from larp.campaign.ledger.pools import visible_pools
from larp.campaign.skills.models import Skill
from larp.campaign.skills.prerequisites import all_choices, choices_that_count
from larp.campaign.skills.shapes import Row


class CommonNames:
    """Looks up what skills refer to, among what anyone may be told of. It reads each kind once."""

    is_staff = False

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def skills(self) -> dict[str, Skill]:
        return {each.reference: each for each in self.campaign.skills.filter(Skill.COMMON)}

    @cached_property
    def skills_by_name(self) -> dict[str, Skill]:
        return {name_key(skill.name): skill for skill in self.skills.values()}

    @cached_property
    def pools(self) -> dict[str, Pool]:
        return {pool.key: pool for pool in self.campaign.pools.filter(is_hidden=False)}

    @cached_property
    def counting_choices(self) -> dict[str, Choice]:
        return choices_that_count(self.campaign)

    @cached_property
    def choices(self) -> dict[str, Choice]:
        if not self.is_staff:
            return self.counting_choices
        return {str(choice.uuid): choice for choice in all_choices(self.campaign.pk)}

    def shown(self, card: Mapping[str, Any]) -> dict[str, Any]:
        """A skill's card, with no trace of what the viewer may not be told of."""
        if self.is_staff:
            return dict(card)
        needs = (self._tellable(each) for each in card["prerequisites"])
        return {
            **card,
            "ranks": [self._shown_rank(rank) for rank in card["ranks"]],
            "prerequisites": [{"any_of": each} for each in needs if each],
            "price_changes": [
                row for row in card["price_changes"] if row["choice"] in self.choices
            ],
        }

    def in_words(self, card: Mapping[str, Any]) -> dict[str, Any]:
        """The card as it is `shown`, with a line of words for each row of its lists."""
        card = self.shown(card)
        return card | {
            "ranks": [
                f"Rank {number} costs {rank['cost'] or 'nothing'}. {self.effects(rank)}".strip()
                for number, rank in enumerate(card["ranks"], 1)
            ],
            "prerequisites": [self.needs(each) for each in card["prerequisites"]],
            "price_changes": [self.price_change(row) for row in card["price_changes"]],
        }

    def effects(self, rank: Row) -> str:
        """What a rank gives, in sentences."""
        sentences = []
        if pool := self.pools.get(rank.get("raises", "")):
            sentences.append(f"Raises {pool} by {rank['by']}.")
        if "uses" in rank:
            sentences.append(f"Adds {counted(rank['uses'], 'use')} a day.")
        return " ".join(sentences)

    def needs(self, prerequisite: Row) -> str:
        """A prerequisite as a sentence. Empty if the viewer may be told of none of it."""
        words = " or ".join(map(self._need, self._tellable(prerequisite)))
        return f"Needs {words}." if words else ""

    def price_change(self, row: Row) -> str:
        way = "less" if row["by"] < 0 else "more"
        return f"Each rank costs {abs(row['by'])} {way} with {self.choice(row['choice'])}."

    def choice(self, choice_id: str) -> str:
        if (choice := self.choices.get(choice_id)) is None:
            return "a choice that is gone"
        lapsed = "" if choice_id in self.counting_choices else " (hidden, so it counts for nobody)"
        return f"{choice.field}: {choice}{lapsed}"

    def _need(self, need: Row) -> str:
        if "skill" in need:
            skill = self.skills.get(need["skill"])
            return skill.at_rank(need["rank"]) if skill else "a skill that was deleted"
        return self.choice(need["choice"]) if "choice" in need else "a teacher"

    def _tellable(self, prerequisite: Row) -> list[Row]:
        return [
            need
            for need in prerequisite["any_of"]
            if self.is_staff
            or "teacher" in need
            or (need["skill"] in self.skills if "skill" in need else need["choice"] in self.choices)
        ]

    def _shown_rank(self, rank: Row) -> Row:
        if rank.get("raises") in self.pools:
            return rank
        return {key: value for key, value in rank.items() if key not in ("raises", "by")}


class Names(CommonNames):
    """Adds what one viewer has been taught, or for staff, everything."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer.campaign)
        self.viewer, self.is_staff = viewer, viewer.is_staff

    @cached_property
    def skills(self) -> dict[str, Skill]:
        known = set(readable(self.viewer, Skill).order_by().values_list("pk", flat=True))
        return {each.reference: each for each in _skills(self.campaign.pk) if each.pk in known}

    @cached_property
    def pools(self) -> dict[str, Pool]:
        return {pool.key: pool for pool in visible_pools(self.viewer)}


@prepared
def _skills(campaign_id: int) -> QuerySet[Skill]:
    return Skill.objects.filter(campaign=campaign_id).defer("text", "sort_key")
