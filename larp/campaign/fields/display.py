"""Values as the sheet, the printed card, the desk and a player's page show them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from dataclasses import field as default
from functools import lru_cache
from itertools import chain

from django.db.models import Q, QuerySet
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from larp.base.prepared import prepared
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.fields import kinds
from larp.campaign.fields.access import Rights, readers_of
from larp.campaign.fields.models import AnyHolder, Field, Holder, Proposal, Value
from larp.campaign.fields.queries import Answers, fields_of, holder_pk
from larp.campaign.registrations.models import Registration


@dataclass
class Details:
    """What fields/on_sheet.html draws. It is false if there is nothing to draw."""

    # By the name of each group, its fields' names and values.
    groups: dict[str, list[tuple[str, str]]] = default(default_factory=dict)
    # The names of the fields whose change awaits approval.
    waiting: list[str] = default(default_factory=list)
    may_edit: bool = False
    # Private values have a page of their own, since a phone stores its sheet and shows it round.
    has_private: bool = False

    def __bool__(self) -> bool:
        return bool(self.groups) or self.may_edit or self.has_private

    @property
    def drawn_groups(self) -> list[tuple[str, SafeString]]:
        return [(name, _drawn(tuple(lines))) for name, lines in self.groups.items()]


def fields_on_sheet(viewer: Viewer, character: Character) -> Details:
    """The filled fields of a character and its player that the viewer may see, none private."""
    return _details(viewer, character, character.pk, character.player_id or 0)


def fields_of_player(viewer: Viewer, member: Member) -> Details:
    return _details(viewer, member, 0, member.pk)


def _details(viewer: Viewer, holder: Holder, character_pk: int, player_pk: int) -> Details:
    details, rights = Details(), Rights(viewer)
    fields = _fields(viewer.campaign.pk, character_pk, player_pk)
    is_own, texts = rights.is_own(holder), defaultdict(list)
    for field_pk, text, choice in _values(character_pk, player_pk) if fields else ():
        texts[field_pk].append(choice or text)
    for field in fields:
        if not holder_pk(field, holder):
            continue
        if field.is_private:
            details.has_private |= viewer.is_staff or (is_own and rights.knows(field, holder))
        elif rights.reads(field, holder):
            details.may_edit = details.may_edit or bool(rights.changes(field, holder))
            if field.pk in texts:
                # Staff turn their screens to players, and should know when not to.
                mark = " (staff only)" * (field.seen_by == Field.SeenBy.STAFF)
                line = field.name + mark, ", ".join(texts[field.pk])
                details.groups.setdefault(field.group, []).append(line)
            if vars(field)["is_waiting"] and (is_own or viewer.is_staff):
                details.waiting.append(str(field))
    return details


@prepared
def _fields(campaign_id: int, character_id: int, player_id: int) -> QuerySet[Field]:
    theirs = Proposal.objects.filter(Q(character=character_id) | Q(player=player_id))
    waiting = theirs.filter(state=Proposal.State.WAITING).values("field")
    fields = Field.objects.filter(campaign=campaign_id, is_removed=False)
    needed = fields.only("name", "group", "belongs_to", "seen_by", "changed_by", "is_private")
    return needed.annotate(is_waiting=Q(pk__in=waiting))


@prepared
def _values(character_id: int, player_id: int) -> QuerySet[Value, tuple[int, str, str]]:
    values = Value.objects.filter(Q(character=character_id) | Q(player=player_id))
    return values.order_by("choice__position").values_list("field", "text", "choice__name")


@lru_cache(maxsize=2048)
def _drawn(lines: tuple[tuple[str, str], ...]) -> SafeString:
    # A template's loop would take several times as long, on the page that is served most.
    rows = format_html_join("", '<div><dt>{}</dt><dd dir="auto">{}</dd></div>', lines)
    return format_html('<dl class="details">{}</dl>', rows)


def fields_on_cards(characters: Sequence[Character]) -> dict[int, list[tuple[str, str]]]:
    """By character's pk, the name and value of each filled field that belongs on their card."""
    fields = [
        each
        for each in (fields_of(characters[0].campaign) if characters else ())
        if each.on_card and not each.is_private and each.seen_by != Field.SeenBy.STAFF
    ]
    answers = Answers(fields, characters)
    return {
        character.pk: [(f.name, text) for f in fields if (text := answers.text(f, character))]
        for character in characters
    }


@dataclass(frozen=True)
class DeskLine:
    field: Field
    # None for a field of the player, or of their registration.
    character: Character | None
    text: str
    is_waiting: bool = False

    @property
    def says_no(self) -> bool:
        return self.field.kind == Field.Kind.YES_NO and self.text == kinds.NO


@dataclass
class AtDesk:
    alerts: list[DeskLine] = default(default_factory=list)
    shown: list[DeskLine] = default(default_factory=list)
    # Whether there is an alert that the viewer may not read, and who can.
    has_hidden_alert: bool = False
    readers: list[Member] = default(default_factory=list)


def fields_at_desk(
    viewer: Viewer, member: Member, registration: Registration | None = None
) -> AtDesk:
    """The desk's fields of a player, their active characters and a registration of theirs.

    A "No" raises no alert. A change that awaits approval does, since an allergy cannot wait.
    """
    viewer.require(Role.STAFF)
    desk, rights = AtDesk(), Rights(viewer)
    fields = [
        each
        for each in fields_of(viewer.campaign, event=registration.event if registration else None)
        if each.at_desk in (Field.AtDesk.SHOWN, Field.AtDesk.ALERT)
    ]
    for line in desk_lines(fields, [member], [registration] if registration else [])[member.pk]:
        field = line.field
        is_alert = field.at_desk == Field.AtDesk.ALERT and not line.says_no
        if not rights.keeps(field):
            desk.has_hidden_alert |= is_alert
        elif is_alert:
            desk.alerts.append(line)
        elif not line.is_waiting:
            desk.shown.append(line)
    if desk.has_hidden_alert:
        desk.readers = list(readers_of(viewer.campaign))
    return desk


def desk_lines(
    fields: Sequence[Field], members: Sequence[Member], registrations: Iterable[Registration]
) -> defaultdict[int | None, list[DeskLine]]:
    """By member's pk: their answers, their active characters', and changes that await approval.

    The `registrations` are for one event. It checks no rights.
    """
    lines: defaultdict[int | None, list[DeskLine]] = defaultdict(list)
    if not fields:
        return lines
    active = Character.objects.filter(player__in=members, status=Character.Status.ACTIVE)
    holders: dict[str, Sequence[AnyHolder]] = {
        Field.BelongsTo.PLAYER: members,
        Field.BelongsTo.CHARACTER: list(active),
        Field.BelongsTo.REGISTRATION: list(registrations),
    }
    answers = Answers(fields, chain(*holders.values()))

    def add(field: Field, holder: AnyHolder, text: str, is_waiting: bool = False) -> None:
        if text:
            character = holder if isinstance(holder, Character) else None
            player = holder.pk if isinstance(holder, Member) else holder.player_id
            lines[player].append(DeskLine(field, character, text, is_waiting))

    for field in fields:
        for holder in holders[field.belongs_to]:
            add(field, holder, answers.text(field, holder))
    waiting = Proposal.objects.filter(
        Q(player__in=members) | Q(character__in=active),
        field__in=fields,
        state=Proposal.State.WAITING,
    )
    for each in waiting.select_related("field", "character", "player"):
        add(each.field, each.holder, each.text, True)
    return lines
