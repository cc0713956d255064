"""Comparing a roster with the campaign. It writes nothing."""

from collections import Counter, defaultdict

from larp.base.tables import tidy
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.casters import NUMBERS, caster_with, number_faults
from larp.campaign.characters.models import Character
from larp.campaign.characters.roster import MOST_BONES_OR_MANA
from larp.campaign.ledger.balances import Balances
from larp.campaign.ledger.models import BONES, FATIGUE, FULL_MANA, MANA
from larp.campaign.spreadsheets.plans import Change, Difference, RosterPlan
from larp.campaign.spreadsheets.roster_file import HIDDEN, Roster, RosterRow, match_key
from larp.campaign.spreadsheets.roster_pools import PoolComparer, compare_total
from larp.campaign.spreadsheets.standing import Standing

# A column, its pool, and the daily pool which that one bounds.
_AMOUNTS = (("bones", BONES, FATIGUE), ("mana", FULL_MANA, MANA))


def plan_import(viewer: Viewer, roster: Roster) -> RosterPlan:
    return _Planner(viewer, roster).plan()


class _Planner:
    def __init__(self, viewer: Viewer, roster: Roster) -> None:
        self._roster = roster
        self._campaign = viewer.campaign
        self._standing = Standing(viewer)
        self._pools = PoolComparer(viewer)
        self._plan = RosterPlan(notices=list(roster.notices))
        names = list(viewer.campaign.members.values_list("name", flat=True))
        self._players = {match_key(name): name for name in names}
        self._people_called = Counter(map(match_key, names))
        self._cabals = {match_key(each.name): each.name for each in viewer.campaign.cabals.all()}
        # By their name, and by their player's name with theirs.
        self._characters: defaultdict[str, list[Character]] = defaultdict(list)
        self._played: defaultdict[tuple[str, str], list[Character]] = defaultdict(list)
        for character in self._standing.characters:
            name = match_key(character.name)
            self._characters[name].append(character)
            self._played[match_key(character.player_name), name].append(character)
        self._first_rows: dict[tuple[str, str], int] = {}
        self._errors: defaultdict[int, list[str]] = defaultdict(list)

    def plan(self) -> RosterPlan:
        plan, rows = self._plan, self._roster.rows
        changes = [self._identify(row) for row in rows]
        balances = self._standing.balances([each.character for each in changes if each.character])
        for row, change in zip(rows, changes, strict=True):
            totals = balances[change.character.pk] if change.character else None
            self._compare_caster(row, change, totals)
            self._compare_amounts(row, change, totals)
            self._compare_cabal(row, change)
            self._compare_formulas(row, change)
            self._compare_notes(row, change)
            self._errors[row.number] += self._pools.compare(row, change, totals)
            if errors := row.errors + self._errors[row.number]:
                plan.errors[row.number] = errors
            elif change.is_new or change.differences:
                plan.changes.append(change)
            else:
                plan.unchanged += 1
        if plan.added and "player" not in self._roster.columns:
            plan.notices.append("There is no player column, so new characters will be NPCs.")
        return plan

    def _identify(self, row: RosterRow) -> Change:
        player = _spelling(row.player or "", self._players, self._plan.new_players)
        change = Change(row.number, row.character or "", player, None)
        if row.character is None or (row.player is None and "player" in self._roster.columns):
            return change
        key = match_key(player), match_key(row.character)
        if (first := self._first_rows.setdefault(key, row.number)) != row.number:
            self._errors[row.number].append(f"{change.name} is also in row {first}. Keep one.")
        namesakes = self._characters.get(key[1], [])
        if row.player is not None:
            theirs = self._played.get(key, [])
            # Of two players with one name, only a character that is here already tells which.
            if (people := self._people_called[key[0]]) > 1 and len(theirs) != 1:
                self._errors[row.number].append(
                    f"{people} players are called {player}, and this row does not tell which it "
                    "means. Add a surname or an initial to one's name here and on their page"
                    + ("." if theirs else f", or first create {change.name} with “New character”.")
                )
                return change
            change.character = next(iter(theirs), None)
        elif len(namesakes) > 1:
            self._errors[row.number].append(
                f"{len(namesakes)} characters are called {change.name}. "
                "Add a player column to say which one this is."
            )
        else:
            change.character = next(iter(namesakes), None)
        if change.character:
            change.name, change.player = change.character.name, change.character.player_name
        elif namesakes:
            other = namesakes[0]
            change.warning = (
                f"{other} ({other.player or 'NPC'}) is already here, and this row adds a namesake. "
                "If they are the same, first change the player on that character's Edit page."
            )
        return change

    def _compare_caster(self, row: RosterRow, change: Change, balances: Balances | None) -> None:
        old = change.character.caster if change.character else ""
        caster = row.caster or old or caster_with({"bones": row.bones, "full_mana": row.mana})
        _note(change, "caster", old, caster)
        for name, (column, key, _) in zip(NUMBERS, _AMOUNTS, strict=True):
            number = getattr(row, column)
            if number and not (balances and balances[key].total == number):
                faults = number_faults(self._campaign, caster, {name: number})
                self._errors[row.number] += [f"{column}: {fault}" for fault in faults.values()]

    def _compare_amounts(self, row: RosterRow, change: Change, balances: Balances | None) -> None:
        for column, key, daily in _AMOUNTS:
            new, old = getattr(row, column), balances[key].total if balances else None
            if new is None or new == old:
                continue
            if not 0 <= new <= MOST_BONES_OR_MANA:
                problem = f"{column}: {new} is not between 0 and {MOST_BONES_OR_MANA}."
                self._errors[row.number].append(problem)
            else:
                self._errors[row.number] += compare_total(column, key, daily, new, change, balances)

    def _compare_cabal(self, row: RosterRow, change: Change) -> None:
        if row.cabal is not None:
            old = change.character.cabal_name if change.character else ""
            _note(change, "cabal", old, _spelling(row.cabal, self._cabals, self._plan.new_cabals))

    def _compare_formulas(self, row: RosterRow, change: Change) -> None:
        if row.formulas is None:
            return
        catalogue = self._standing.catalogue
        new, errors = catalogue.read(row.formulas)
        old = self._standing.learned(change.character) if change.character else []
        if old is None:
            # Whatever the cell says, or its answer would tell what the rival knows.
            errors.append(
                f"you are dueling {change.name}, so their grimoire is closed to you. "
                f"Finish the duel, or write {HIDDEN} here to leave it as it is."
            )
        elif new != old:
            change.granted = [formula for formula in new if formula not in old]
            change.withdrawn = [formula for formula in old if formula not in new]
            loss = f"loses {', '.join(map(str, change.withdrawn))}" if change.withdrawn else ""
            _note(change, "formulas", catalogue.write(old), catalogue.write(new), loss)
        self._errors[row.number] += [f"formulas: {error}" for error in errors]

    def _compare_notes(self, row: RosterRow, change: Change) -> None:
        if row.notes is not None:
            old = tidy(change.character.staff_notes) if change.character else ""
            _note(change, "notes", old, row.notes)


def _note(change: Change, column: str, old: str, new: str, loss: str = "") -> None:
    if old != new:
        change.differences.append(Difference(column, old, new, loss))


def _spelling(name: str, known: dict[str, str], new: dict[str, str]) -> str:
    """A name as the campaign spells it, or else as the first row to use it did."""
    key = match_key(name)
    return key and (known.get(key) or new.setdefault(key, name))
