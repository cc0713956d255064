from dueling.rules.status import CAUSES, Status
from larp.base.words import counted


def describe_result(status: str, victor: str | None) -> str:
    if status == Status.VOID:
        return "Declared void"
    if status == Status.REPORTED:
        return f"{victor} wins, as reported" if victor else "Drawn, as reported"
    cause = CAUSES[status]
    return f"{victor} wins by {cause}" if victor else f"Drawn by {cause}"


def describe_seconds(seconds: int) -> str:
    parts = zip(divmod(seconds, 60), ("minute", "second"), strict=True)
    return " ".join(counted(n, unit) for n, unit in parts if n)


def describe_situation(status: str, to_act: str, winner: str | None, *, check: bool) -> str:
    side = to_act.capitalize()
    if status == Status.MUSTER:
        return f"{side} summons, or is done."
    if status == Status.PLAYING:
        return f"Check! {side} to move." if check else f"{side} to move."
    return f"{describe_result(status, winner and winner.capitalize())}."
