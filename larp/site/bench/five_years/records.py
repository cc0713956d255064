"""What piles up beside play: the log, notices, mail, castings and what phones have sent."""

from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.ledger.models import Entry
from larp.campaign.mail.models import Message
from larp.campaign.notices.models import Notice
from larp.campaign.outbox.models import QueuedSpend
from larp.campaign.rituals.models import Casting, Share
from larp.site.bench.five_years.past import Past, copy

_RECORDS_EACH = 6


def add_records(past: Past) -> None:
    _add_log(past)
    _add_castings(past)
    notices = ({"character_id": each.pk, "at": at} for at, each in past.at_each_event(1))
    copy(Notice.objects.filter(is_read=True).earliest("id"), notices)
    message = Message.objects.earliest("id")
    message.state, message.problem = Message.State.SENT, ""
    copy(message, ({"member_id": x.player_id, "queued_at": at} for at, x in past.at_each_event(1)))
    spend = QueuedSpend.objects.earliest("id")
    spend.state, spend.refusal = QueuedSpend.State.RECORDED, ""
    spends = Entry.objects.filter(kind=Entry.Kind.SPEND, reason__startswith="Warding")
    copy(
        spend,
        (
            {"entry_id": pk, "character_id": character, "member_id": member, "game_day_id": day}
            for pk, character, member, day in spends.values_list(
                "pk", "character", "actor", "game_day"
            )
        ),
    )


def _add_log(past: Past) -> None:
    """The demo's own records, again and again, about other characters."""
    told = list(AuditRecord.objects.order_by("id").values("action", "summary")[:700])
    copy(
        AuditRecord.objects.earliest("id"),
        (
            record | {"subject": character.uuid, "at": at}
            for at, character in past.at_each_event(1)
            for record in past.rng.sample(told, _RECORDS_EACH)
        ),
    )


def _add_castings(past: Past) -> None:
    casting = Casting.objects.earliest("id")
    for days in past.events.values():
        leaders = [each.pk for each in past.some(0.2)]
        casting.game_day, casting.at = days[0], days[0].started_at
        pks = copy(casting, ({"leader_id": pk} for pk in leaders))
        shares = ({"casting_id": a, "character_id": b} for a, b in zip(pks, leaders, strict=True))
        copy(Share(fatigue=casting.ritual.fatigue_cost, is_agreed=True), shares)
