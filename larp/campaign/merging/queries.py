"""Planning a merge or a deletion. Nothing here writes."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import partial
from heapq import nlargest
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from larp.base.names import plain_name
from larp.base.refusals import Forbidden, Invalid
from larp.base.validation import name_key
from larp.base.words import listed, quoted
from larp.campaign.campaigns.models import AccessKey, AuditRecord, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import (
    get_character,
    is_rival,
    plays_against,
    visible_characters,
)
from larp.campaign.downtime.models import Bga
from larp.campaign.fields.access import require_reader
from larp.campaign.fields.models import Holder
from larp.campaign.games import games
from larp.campaign.ledger.models import Entry
from larp.campaign.merging import belongings, details, registrations
from larp.campaign.merging.plans import BOTH, STAYS, Plan, Question
from larp.campaign.merging.relations import count_by_noun, relations_to
from larp.campaign.merging.rules import OnMerge
from larp.campaign.merging.totals import is_cursed_across, plan_totals
from larp.campaign.people import keys
from larp.campaign.people.members import get_member, visible_members

LINK = "link"
_CLOSEST = 3
_RETIRE = "If that cannot be done, retire the character that you do not want."


def get_record(viewer: Viewer, model: type[Holder], record_id: UUID) -> Holder:
    viewer.require(Role.STAFF)
    return (get_character if model is Character else get_member)(viewer, record_id)


def find_deletion(viewer: Viewer, *record_ids: UUID) -> AuditRecord | None:
    """The audit log's line about one of these, if it was merged away or deleted."""
    viewer.require(Role.STAFF)
    lines = AuditRecord.objects.filter(campaign=viewer.campaign, subject__in=record_ids)
    return lines.filter(action__in=("character.deleted", "member.deleted")).first()


def possible_twins(viewer: Viewer, record: Holder) -> QuerySet[Any]:
    if isinstance(record, Character):
        return visible_characters(viewer).exclude(pk=record.pk)
    members = visible_members(viewer).exclude(pk=record.pk)
    return members if viewer.is_organiser else members.filter(user=None)


def closest_names(record: Holder, others: QuerySet[Any]) -> list[Holder]:
    matcher = SequenceMatcher(b=plain_name(record.name))

    def likeness(row: tuple[int, str]) -> float:
        matcher.set_seq1(plain_name(row[1]))
        return matcher.ratio()

    closest = [pk for pk, _ in nlargest(_CLOSEST, others.values_list("pk", "name"), likeness)]
    return sorted(others.filter(pk__in=closest), key=lambda each: closest.index(each.pk))


def plan_merge(viewer: Viewer, stays: Holder, goes: Holder) -> Plan:
    """What merging `goes` into `stays` would do. Raises a Refusal if the viewer may not."""
    if stays == goes:
        raise Invalid.field("twin", "Choose two different records to merge.")
    for record in (stays, goes):
        _require_rights(viewer, record)
        if details.has_private(record):
            require_reader(viewer, f"merge {record}, who has private details")
    plan = Plan([*_running(stays), *_running(goes)])
    details.plan_details(plan, stays, goes)
    details.plan_fields(viewer, plan, stays, goes)
    if isinstance(stays, Character) and isinstance(goes, Character):
        _plan_characters(plan, stays, goes)
    elif isinstance(stays, Member) and isinstance(goes, Member):
        _plan_players(plan, stays, goes)
        registrations.plan_registrations(viewer, plan, stays, goes)
    _plan_rows(plan, stays, goes)
    return plan


def plan_deletion(viewer: Viewer, record: Holder) -> Plan:
    """What deleting it would do. Raises a Refusal if the viewer may not."""
    _require_rights(viewer, record)
    if details.has_private(record) and not viewer.is_organiser:
        require_reader(viewer, f"delete {record}, who has private details, or else an organiser")
    plan = Plan()
    found = [(x, rows) for x in relations_to(type(record)) if (rows := x.rows(record)).exists()]
    if history := count_by_noun((each, each.history(rows)) for each, rows in found):
        plan.obstacles.append(f"{record} has {listed(history)}.")
    plan.effects.append(f"{record} is deleted, and this cannot be undone.")
    if lost := count_by_noun(found):
        plan.effects.append(f"Their {listed(lost)} go with them.")
    if isinstance(record, Character):
        _plan_shared_entries(plan, record)
        plan.warnings += _character_warnings(record)
    elif record == viewer.member:
        plan.obstacles.append("You cannot delete yourself. Ask another organiser.")
    else:
        if _links(record).exists():
            plan.warnings.append("Their slip stops working, and their phone is signed out.")
        if record.user:
            plan.warnings.append(f"The account {record.user} no longer opens this campaign.")
    return plan


def _require_rights(viewer: Viewer, record: Holder) -> None:
    viewer.require(Role.STAFF)
    if isinstance(record, Character):
        is_dueling = is_rival(viewer, record)
    else:
        is_dueling = plays_against(viewer, record)
        if (record.user_id or record.role != Role.PLAYER) and not viewer.is_organiser:
            raise Forbidden(f"{record} has an account, so only an organiser can do this.")
    if is_dueling:
        raise Forbidden(f"You are dueling {record}. Finish the duel first.", "own_duel")


def _running(record: Holder) -> Iterator[str]:
    for character in [record] if isinstance(record, Character) else record.characters.all():
        calls = (call for game in games() for call in game.alerts(record.campaign, character))
        if any(calls) or character.engagements.exists():
            yield f"{character} is in a match or a challenge now. Finish it or call it off first."


def _plan_rows(plan: Plan, stays: Holder, goes: Holder) -> None:
    relations = list(relations_to(type(stays)))

    def of_goes(treatment: OnMerge) -> str:
        chosen = (each for each in relations if each.rule.on_merge is treatment)
        return listed(count_by_noun((each, each.rows(goes)) for each in chosen))

    if fixed := of_goes(OnMerge.REFUSE):
        plan.obstacles.append(
            f"{goes} has {fixed}, which cannot be moved. Keep {goes} instead. {_RETIRE}"
        )
    for relation in relations:
        rule, clashes = relation.rule, relation.clashes(stays, goes)
        if clashes and relation.history(relation.rows(goes).filter(pk__in=clashes)).exists():
            advice = f"{rule.advice} {_RETIRE}" if rule.advice else "Retire one character instead."
            plan.obstacles.append(f"Their {rule.noun} overlap. {advice}")
        elif clashes and not rule.adds:
            plan.effects.append(
                f"Where their {rule.noun} overlap, only those of the one that stays are kept."
            )
    moved = of_goes(OnMerge.MOVE)
    plan.effects.insert(0, f"{goes} is deleted, and this cannot be undone.")
    if moved:
        plan.effects.insert(1, f"{stays} takes over their {moved}.")


def _plan_characters(plan: Plan, stays: Character, goes: Character) -> None:
    if stays.player_id != goes.player_id:
        plan.obstacles.append(
            "They do not have the same player. If their players are one person, merge those "
            "first. Otherwise edit one character, and give it the other's player."
        )
    if is_cursed_across(stays, goes) or is_cursed_across(goes, stays):
        plan.obstacles.append(
            "One was under a curse on days that the other also played, and those days cannot be "
            "added up. Retire one character instead."
        )
    if Bga.objects.filter(Q(character=stays, partner=goes) | Q(character=goes, partner=stays)):
        plan.obstacles.append("They are the two sides of a lesson. Retire one character instead.")
    belongings.plan_items(plan, stays, goes)
    belongings.plan_grants(plan, stays, goes)
    plan.undone = belongings.plan_skills(plan, stays, goes)
    plan.totals = plan_totals(stays, goes, plan.undone)
    plan.warnings += _character_warnings(goes)


def _character_warnings(character: Character) -> Iterator[str]:
    if character.printouts.exists():
        yield f"The printed badge of {character} stops working, and their card is void."
    if character.player and (character.player.user_id or _links(character.player).exists()):
        yield (
            f"If a phone still holds spends for {character}, they will arrive as refused spends, "
            "for staff to enter on the right sheet. Bring it in range first if you can."
        )


def _plan_shared_entries(plan: Plan, character: Character) -> None:
    """A player's totals are entered on one of their characters, and must outlast it."""
    shared = Entry._base_manager.filter(character=character, player__isnull=False)
    for player in Member.objects.filter(pk__in=shared.values("player")):
        theirs = shared.filter(player=player)
        if heir := player.characters.exclude(pk=character.pk).first():
            plan.effects.append(f"{player} keeps the totals that all their characters share.")
            plan.steps.append(partial(_reenter, theirs, heir))
        elif Entry.objects.filter(player=player).exclude(character=character).exists():
            plan.obstacles.append(f"The totals of {player} depend on {character}.")
        else:
            plan.effects.append(f"{player} has no other character, so their own totals go too.")


def _reenter(entries: QuerySet[Entry], heir: Character, _: Mapping[str, str]) -> None:
    entries.update(character=heir)


def _plan_players(plan: Plan, stays: Member, goes: Member) -> None:
    if goes.user_id or goes.role != Role.PLAYER:
        plan.obstacles.append(
            "Both have accounts, and accounts are never merged. Give the characters to one of "
            "them instead, on each character's edit page."
            if stays.user_id
            else f"{goes} has an account, which is never handed over. Keep {goes} instead."
        )
    ours, theirs = list(stays.characters.all()), list(goes.characters.all())
    for relation in relations_to(Character):
        if rivals := relation.rule.rivals:
            met = {f"{relation.column}__in": theirs, f"{rivals}__in": ours}
            if relation.model._base_manager.filter(**met).exists():
                plan.obstacles.append(
                    f"Their characters were on opposite sides in {relation.rule.noun}, so they "
                    "seem to be two people. Rename one of them instead."
                )
                break
    plan.totals = plan_totals(stays, goes)
    if plan.totals and not (ours or theirs):
        plan.obstacles.append("They have totals, but no character. Give one a character first.")
    _plan_namesakes(plan, ours, theirs)
    if theirs:
        plan.effects.append(f"{stays} becomes the player of {listed(map(str, theirs))}.")
    plan.warnings.append(
        "Whoever can sign in as the merged player sees the characters, secrets and private "
        "details of both. Merge them only if they are one person."
    )
    if _links(goes).exists():
        options = {
            STAYS: "It stops working, and its phone is signed out until they scan a new slip",
            BOTH: "It keeps working, and signs in as the merged player, with a player's rights",
        }
        # An account's characters are not opened to another's slip unless staff choose that.
        suggested = STAYS if stays.user_id else BOTH
        plan.questions.append(Question(LINK, f"The sign-in slip of {goes}", options, suggested))
        plan.warnings.append(
            f"Spends that still wait on a phone signed in as {goes} cannot be sent afterwards. "
            f"Bring that phone in range first, or keep {goes} instead."
        )


def _plan_namesakes(plan: Plan, ours: Sequence[Character], theirs: Sequence[Character]) -> None:
    """No player has two characters of one name, so the second is numbered."""
    ours_taken = {each.name_key for each in ours}
    taken = ours_taken | {each.name_key for each in theirs}
    for character in (each for each in theirs if each.name_key in ours_taken):
        names = (f"{character.name[:72]} ({number})" for number in range(2, len(taken) + 3))
        name = next(each for each in names if name_key(each) not in taken)
        taken.add(name_key(name))
        plan.renamed[character] = name
        plan.effects.append(
            f"Both play a character called {character}, so the second becomes {quoted(name)}. "
            "If those are twins too, merge them next."
        )


def _links(member: Member) -> QuerySet[AccessKey]:
    return keys.live_keys(AccessKey.Kind.LINK).filter(member=member)
