"""Work out the demo's stored reviews again, after a change to its duel or to the engine.

uv run python -m scripts.review_demo
"""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from larp.site.cli import main as bonecaster

FILE = Path(__file__).parents[1] / "dueling" / "demo" / "reviews.jsonl"


def main() -> None:
    # The demo would refuse the reviews of a duel that has changed.
    FILE.write_text("", encoding="utf-8")
    with TemporaryDirectory(prefix="bonecaster-", ignore_cleanup_errors=True) as folder:
        os.environ["BONECASTER_DATA"] = folder
        bonecaster(["demo"])
        lines = [_review(hands) for hands in ([], ["white"], ["black"], ["white", "black"])]
    FILE.write_text("".join(lines), encoding="utf-8", newline="\n")


def _review(open_hands: list[str]) -> str:
    # Django has been set up only now.
    from dueling.demo.reviews import reviewed_duel  # noqa: PLC0415
    from dueling.reviews.known_duel import KnownDuel  # noqa: PLC0415
    from dueling.reviews.working import next_step  # noqa: PLC0415

    known, findings = KnownDuel(reviewed_duel(), open_hands), list[dict[str, object]]()
    while len(findings) < known.length:
        findings += next_step(known, findings).answer()
    review = {"open_hands": open_hands, "findings": findings}
    return json.dumps(review, separators=(",", ":")) + "\n"


if __name__ == "__main__":
    main()
