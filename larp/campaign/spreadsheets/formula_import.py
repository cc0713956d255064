"""Comparing a file of formulas with the campaign's, and carrying that out."""

from collections.abc import Iterator
from dataclasses import dataclass

from dueling.rules.duelist import MOST_FORMULAS
from larp.base.progress import with_progress
from larp.base.transactions import writing
from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas import checks
from larp.campaign.formulas.icons import spare_icons
from larp.campaign.formulas.models import CARD_FIELDS, Formula
from larp.campaign.formulas.services import save_card
from larp.campaign.spreadsheets.formula_file import FormulaFile, FormulaRow
from larp.campaign.spreadsheets.plans import Difference, Plan, RowChange

DEFAULT_WHY = "From a spreadsheet"
_NO_LONGER_COMMON = "lost unless learned"


@dataclass
class FormulaChange(RowChange):
    # None for a new one.
    formula: Formula | None
    card: checks.Card
    why: str

    @property
    def is_new(self) -> bool:
        return self.formula is None

    @property
    def detail(self) -> str:
        return str(self.card.get("code", ""))


def plan_formulas(viewer: Viewer, file: FormulaFile) -> Plan[FormulaChange]:
    """Plan an import. It checks the end result, so two rows may trade names or rarities."""
    viewer.require(Role.STAFF)
    formulas = {formula.code: formula for formula in viewer.campaign.formulas.all()}
    cards = {code: formula.card() for code, formula in formulas.items()}
    named = [row.values.get("icon", "") for row in file.rows]
    icons = spare_icons([*(str(card["icon"]) for card in cards.values()), *named])
    read = [_read(row, formulas, icons) for row in file.rows]
    first_rows: dict[str, int] = {}
    for change, errors in read:
        if not (code := change.detail):
            continue
        if first_rows.setdefault(code, change.row) != change.row:
            errors.append(f"code: {code} is also in row {first_rows[code]}. Keep one.")
            continue
        cards[code] = {"name": code, **change.card}
        if change.is_new and len(cards) > MOST_FORMULAS:
            errors.append(checks.TOO_MANY)

    plan = Plan[FormulaChange](notices=list(file.notices))
    for change, errors in read:
        if change.differences and first_rows.get(change.detail) == change.row:
            others = [card for code, card in cards.items() if code != change.detail]
            errors += _lines(checks.clashes(change.card, others))
        if change.losses and not checks.has_common(cards.values()):
            errors.append(f"rarity: {checks.NO_COMMON}")
        if errors:
            plan.errors[change.row] = errors
        elif change.differences:
            plan.changes.append(change)
        else:
            plan.unchanged += 1
    return plan


@writing()
def import_formulas(
    viewer: Viewer, file: FormulaFile, *, allow_losses: bool = False, previewed: str | None = None
) -> AuditRecord:
    """Save every row or none. A changed formula gets an erratum."""
    plan = plan_formulas(viewer, file)
    plan.require_agreement(previewed, allow_losses=allow_losses)
    for change in with_progress(plan.changes, len(plan.changes), "Saving rows"):
        formula = change.formula or Formula(campaign=viewer.campaign)
        save_card(viewer, formula, change.card, change.why or DEFAULT_WHY, withdraw=allow_losses)
    return AuditRecord.objects.create(
        campaign=viewer.campaign,
        actor=viewer.member,
        action="formulas.imported",
        summary=f"Imported formulas: {plan.summary}",
    )


def _read(
    row: FormulaRow, formulas: dict[str, Formula], icons: Iterator[str]
) -> tuple[FormulaChange, list[str]]:
    formula = formulas.get(row.values.get("code", "").upper())
    old = formula.card() if formula else {}
    card, errors = checks.read_card(({} if old else {"icon": next(icons)}) | row.values, old)
    if "code" in errors:
        # It may be meant for a formula that exists, of which nothing more is needed.
        errors = {name: errors[name] for name in errors if name in ("code", *row.values)}
    for told in row.errors:
        errors.pop(told.partition(":")[0], None)
    change = FormulaChange(row.number, card.get("name", ""), formula, card, row.why)
    for name in CARD_FIELDS:
        before, after = str(old.get(name, "")), str(card.get(name, ""))
        if before != after:
            is_loss = (name, before) == ("rarity", Formula.Rarity.COMMON)
            loss = _NO_LONGER_COMMON if is_loss else ""
            change.differences.append(Difference(name, before, after, loss))
    if old and all(old[name] != card[name] for name in ("name", "movement")):
        change.warning = (
            f"This replaces the {old['name']}, whose code is {old['code']}. "
            "If it is meant as a new formula, give it another code."
        )
    return change, row.errors + _lines(errors)


def _lines(errors: checks.Errors) -> list[str]:
    return [f"{column}: {error}" for column, each in errors.items() for error in each]
