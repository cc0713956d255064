"""A review as its reader is told it."""

from collections.abc import Sequence

from dueling.analysis.chances import SIGNS, describe_chances
from dueling.duels.table import shared_state
from dueling.reviews.known_duel import KnownDuel
from dueling.reviews.models import Review
from dueling.reviews.queries import current_review
from dueling.table.views import Json


def report(known: KnownDuel) -> Json:
    """Its progress and, once it is ready, each position's chances and each mistake."""
    review = current_review(known)
    findings = review.findings[::-1] if review else []
    is_ready = len(findings) == known.length
    moves = _numbered(shared_state(known.game)["move_list"]) if is_ready else {}
    steps = list(zip(known.steps, findings, strict=False)) if is_ready else []
    return {
        "status": "ready" if is_ready else _unready_status(review),
        "done": len(findings),
        "total": known.length,
        "number": known.game.log.last_change,
        "is_cut_short": len(known.steps) > known.length,
        "open_hands": known.open_hands,
        "positions": [
            {
                "number": step.number,
                "move": moves[step.number]["move"] if step.number in moves else "",
                "white_chances": finding["white_chances"],
                "text": f"{describe_chances(finding['white_chances'])}.",
            }
            for step, finding in steps
        ],
        "mistakes": [
            {"number": step.number, "before": before.number, "action": step.data["action"]}
            | moves[step.number]
            | {"sign": SIGNS[finding["fault"]["mark"]], **finding["fault"]}
            for (before, finding), step in zip(steps, known.steps[1:], strict=False)
            if finding["fault"]
        ],
    }


def _unready_status(review: Review | None) -> str:
    if review is None:
        return "unasked"
    return "failed" if review.has_failed else "working"


def _numbered(move_list: Sequence[Json]) -> dict[int, Json]:
    """By number, each action's side and its name, such as "12… Kd7", as the move list counts."""
    moves, count, last = {}, 0, ""
    for row in (row for row in move_list if "short" in row):
        name = f"{row['short']} in the muster"
        if not row["is_muster"]:
            count += (last, row["side"]) != ("white", "black")
            name = f"{count}{'.' if row['side'] == 'white' else '…'} {row['short']}"
        moves[row["number"]] = {"side": row["side"], "move": name}
        last = "" if row["is_muster"] else row["side"]
    return moves
