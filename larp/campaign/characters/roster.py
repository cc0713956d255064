"""A character as staff think of one: details, a player who may be new, bones and full mana."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q

from larp.base.bulk import K, RowsRefused, by_row, one_row, with_every_refusal
from larp.base.edits import Edit, require_unchanged, seen_by
from larp.base.refusals import Conflict, Invalid
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters import services as characters
from larp.campaign.characters.casters import NUMBERS, caster_with, check_numbers, numbers_used_by
from larp.campaign.characters.models import Character
from larp.campaign.characters.succession import pass_on, record_statuses
from larp.campaign.desk.models import Attendance
from larp.campaign.downtime.models import Slot
from larp.campaign.ledger.batch import Batch
from larp.campaign.ledger.models import BONES, FULL_MANA, STARTING_AMOUNT
from larp.campaign.ledger.pools import give_player_starting_amounts, give_starting_amounts
from larp.campaign.notices.services import notify_all
from larp.campaign.people.members import add_players
from larp.campaign.registrations.models import Registration

MOST_BONES_OR_MANA = 999
_POOL_FIELDS = {"bones": BONES, "full_mana": FULL_MANA}

# What is given beside a character's details.
_EXTRAS = (*_POOL_FIELDS, "new_player", "is_namesake")

Values = Mapping[str, Any]


@one_row()
def enrol_character(viewer: Viewer, values: Values) -> Character:
    """Add a character. With no `caster` the numbers decide it, and they may follow later."""
    return enrol_characters(viewer, {0: values})[0]


def enrol_characters(
    viewer: Viewer, rows: Mapping[K, Values], *, reason: str = STARTING_AMOUNT
) -> dict[K, Character]:
    """As `enrol_character`. A row's `totals`, by pool key, stand in for those starting amounts."""
    viewer.require(Role.STAFF)
    return with_every_refusal(rows, lambda rows: _enrol(viewer, rows, reason))


@one_row()
def edit_character(viewer: Viewer, character: Character, changes: Values) -> Character:
    """Change a character. One who stops casting keeps their numbers, in case they return."""
    return edit_characters(viewer, {0: (character, changes)})[0]


def edit_characters(
    viewer: Viewer, rows: Mapping[K, tuple[Character, Values]]
) -> dict[K, Character]:
    if any(set(changes) - {"player_notes"} for _, changes in rows.values()):
        viewer.require(Role.STAFF)
    return with_every_refusal(rows, lambda rows: _edit(viewer, rows))


def _enrol(viewer: Viewer, given: Mapping[K, Values], reason: str) -> dict[K, Character]:
    rows, totals = {}, {}
    for key, values in given.items():
        rows[key], totals[key] = _without_totals(values)
    details = _details(viewer, rows)
    for key, values in rows.items():
        details[key]["caster"] = values.get("caster") or caster_with(values)
    created = characters.create_characters(viewer, details)
    batch = Batch(viewer, created.values())
    give_starting_amounts(batch, {each: totals[key] for key, each in created.items()})

    def fill(key: K) -> None:
        character, values = created[key], rows[key]
        if values.keys() & {"caster", *NUMBERS}:
            numbers = {name: values.get(name) for name in NUMBERS}
            check_numbers(viewer.campaign, character.caster, numbers)
        _set_pools(batch, character, values, reason)
        # A daily pool is set after its limit.
        daily = {name for name, each in batch.balances(character).items() if each.pool.is_daily}
        for pool in sorted(totals[key], key=daily.__contains__):
            batch.set_total(character, pool, totals[key][pool], reason)

    by_row({key: key for key in rows}, fill)
    batch.save()
    _pass_on(viewer, [(each, True) for each in created.values() if each.is_active])
    return created


def _without_totals(values: Values) -> tuple[Values, dict[str, int]]:
    """Bones and full mana leave the totals for the values, since they have rules of their own."""
    rest = dict(values)
    totals = dict(rest.pop("totals", {}))
    numbers = {field: totals.pop(pool) for field, pool in _POOL_FIELDS.items() if pool in totals}
    return numbers | rest, totals


def _edit(viewer: Viewer, rows: Mapping[K, tuple[Character, Values]]) -> dict[K, Character]:
    current = characters.read_again(viewer, (character for character, _ in rows.values()))
    before = by_row(rows, lambda row: current(row[0]))
    details = _details(viewer, {key: changes for key, (_, changes) in rows.items()})
    after = characters.update_characters(viewer, {key: (before[key], details[key]) for key in rows})
    batch = Batch(viewer, after.values())
    handed_over = [each for key, each in after.items() if each.player_id != before[key].player_id]
    give_player_starting_amounts(batch, handed_over)

    def renumber(key: K) -> None:
        changes = rows[key][1]
        if changes.keys() & {"caster", *NUMBERS}:
            _check_new_numbers(batch, before[key], after[key], changes)
        _set_pools(batch, after[key], changes, "Changed on the sheet")

    by_row({key: key for key in rows}, renumber)
    batch.save()
    news, moves = {}, []
    for key, character in after.items():
        if character.status != before[key].status:
            news[character] = f"{viewer.member} marked {character} as {character.status}."
        is_newcomer = character.player != before[key].player and character.is_active
        if is_newcomer or character in news:
            moves.append((character, is_newcomer))
    notify_all(viewer, "character.changed", news)
    record_statuses(viewer, news)
    _pass_on(viewer, moves)
    return after


def _check_new_numbers(batch: Batch, before: Character, after: Character, changes: Values) -> None:
    stored = {field: batch.balances(after)[pool].total for field, pool in _POOL_FIELDS.items()}
    require_unchanged(changes, stored)
    gained = set(numbers_used_by(after.caster)) - set(numbers_used_by(before.caster))
    numbers = {name: None for name in gained if not stored[name] and name not in changes} | {
        name: changes[name] for name in NUMBERS if changes.get(name, stored[name]) != stored[name]
    }
    check_numbers(after.campaign, after.caster, numbers)


def _details(viewer: Viewer, rows: Mapping[K, Values]) -> dict[K, Edit]:
    """Each row's details, with any `new_player` added to the campaign."""
    details, new_players = by_row(rows, _own_details), {}
    for key, values in rows.items():
        if name := values.get("new_player"):
            new_players[key] = {"name": name, "is_namesake": values.get("is_namesake", False)}
    try:
        players = add_players(viewer, new_players) if new_players else {}
    except RowsRefused as refused:
        faults = {key: each.fields["name"] for key, each in refused.refusals.items()}
        raise RowsRefused(
            {key: Invalid({"new_player": faults[key]}) for key in faults}
        ) from refused
    for key, player in players.items():
        details[key]["player"] = player
    return details


def _own_details(values: Values) -> Edit:
    if values.get("new_player") and values.get("player"):
        raise Invalid.field(
            "new_player",
            "Choose a player or name a new one, but not both. "
            "To rename a player, open their own page.",
        )
    return Edit({name: values[name] for name in values if name not in _EXTRAS}, seen_by(values))


def _set_pools(batch: Batch, character: Character, values: Values, reason: str) -> None:
    for field, pool in _POOL_FIELDS.items():
        if field in values:
            if not 0 <= (values[field] or 0) <= MOST_BONES_OR_MANA:
                raise Invalid.field(field, f"Choose from 0 to {MOST_BONES_OR_MANA}.")
            try:
                batch.set_total(character, pool, values[field] or 0, reason)
            except Conflict as refusal:
                raise Invalid.field(field, refusal.message) from refusal


def _pass_on(viewer: Viewer, moves: Sequence[tuple[Character, bool]]) -> None:
    """Call `pass_on` for each character's player. Beside each is whether it is their newcomer."""
    # Few have a check-in, a registration or BGAs to pass on, and asking each costs several queries.
    checked_in = Attendance.objects.exclude(event__state=Event.State.CLOSED).values("member")
    has_any = Q(pk__in=checked_in) | Q(pk__in=Slot.objects.values("earned_by"))
    has_any |= Q(pk__in=Registration.objects.values("player"))
    players = {character.player_id for character, _ in moves if character.player_id}
    concerned = set(Member.objects.filter(has_any, pk__in=players))
    for character, is_newcomer in moves:
        if character.player and character.player in concerned:
            pass_on(viewer, character.player, character if is_newcomer else None)
