"""Many duels at a glance, in three queries that read only the end of each log."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from dueling.duels.loaded import proceedings_after
from dueling.duels.models import Duel
from dueling.duels.proceedings import Proceedings
from dueling.rules.status import IN_PROGRESS
from dueling.table.snapshot import Snapshot
from larp.base.indexes import unindexed
from larp.base.prepared import prepared
from larp.campaign.campaigns.models import Campaign
from larp.campaign.matches import uptime
from larp.campaign.matches.models import Action


@dataclass(frozen=True)
class Glance:
    """What a passer-by sees of a duel."""

    duel: Duel
    now: Snapshot
    # The last move in words. Empty for the opening, whose words are not for a tavern wall.
    latest: str
    # With the clocks as they read now.
    proceedings: Proceedings
    # By code, for the summons on the board and no others.
    icons: dict[str, str]

    @property
    def situation(self) -> str:
        return "In recess." if self.proceedings.in_recess else self.now.situation


def live_duels(campaign: Campaign) -> QuerySet[Duel]:
    """The running duels and any that call for a referee, oldest first, so that none jumps about."""
    return _live(campaign.pk)


def _live(campaign_id: int) -> QuerySet[Duel]:
    duels = Duel.objects.filter(unindexed("campaign", campaign_id))
    live = duels.filter(Q(status__in=IN_PROGRESS) | Q(called_at__isnull=False))
    return live.select_related("white", "black").defer("settings").order_by("pk")


def _with_log_ends(campaign_id: int) -> QuerySet[Any]:
    log = Action.objects.filter(match=OuterRef("pk")).order_by("-number")
    undoing = Action.objects.alias(undone=Cast(KT("data__number"), IntegerField())).filter(
        match=OuterRef("match"),
        number__gt=OuterRef("number"),
        kind=Action.UNDO,
        undone=OuterRef("number"),
    )
    standing = log.filter(~Exists(undoing), is_aside=False).exclude(kind=Action.UNDO)
    return _live(campaign_id).annotate(
        newest=Subquery(log.values("pk")[:1]),
        standing=Subquery(standing.values("pk")[:1]),
        cards=F("settings__cards"),
    )


_all_with_log_ends = prepared(_with_log_ends)


def glances(campaign: Campaign, only: Collection[int] | None = None) -> list[Glance]:
    """Summarise the `live_duels`, or `only` those with these pks."""
    if only is None:
        duels = _all_with_log_ends(campaign.pk)
    else:
        duels = list(_with_log_ends(campaign.pk).filter(pk__in=only))
    wanted = {pk for duel in duels for pk in (duel.newest, duel.standing)}
    actions, moment = Action.objects.only("number", "effects").in_bulk(wanted), uptime.read()
    found = []
    for duel in duels:
        now = Snapshot.from_json(actions[duel.standing].effects)
        state = proceedings_after(actions[duel.newest])
        kinds = {piece.partition(" ")[2] for piece in now.position["pieces"].values()}
        icons = {code: card["icon"] for code, card in duel.cards.items() if code in kinds}
        del duel.cards
        state = state.with_clock(state.clock and state.clock.at(moment))
        latest = now.text if actions[duel.standing].number else ""
        found.append(Glance(duel, now, latest, state, icons))
    return found
