import json
import random
from dataclasses import replace

import pytest

from dueling.rules import Duel, Record, Result, judge
from dueling.rules.record_file import read_records
from dueling.rules.record_text import write_text
from dueling.rules.strict_json import UnreadableError
from tests.dueling.rules.chance import random_duel
from tests.dueling.rules.playable import random_setup
from tests.server import bonecaster

NAMES = ['Ysolde "the] Red" \\', "竜 {王}", "ظل; 1-0", "a\u2028b", " , cost 1, limit 2, ", "🦴"]
TEXT = """[Result "1-0"]
[Termination "resignation"]
[Tradition "running"]
[WhitePool "10"]
[White_STE "N, cost 5, limit 2, Steed"]
[BlackPool "10"]
[Black_CAT "(4,0)mR2, cost 2, limit 2, Blink Cat"]

1. STE@b1 blink cat @ a8
2. b1c3 e7e5
1-0
"""


def random_record(rng):
    setup = random_setup(rng)
    named = {c: replace(f, name=rng.choice(NAMES)) for c, f in setup.white.grimoire.items()}
    setup = replace(setup, white=replace(setup.white, grimoire=named))
    start = random_duel(rng, setup).position if rng.random() < 0.3 else None
    duel, actions = Duel(setup, start), []
    while len(actions) < 40 and not duel.is_over:
        if rng.random() < 0.03:
            duel = random_duel(rng, setup)
            actions.append(duel.position)
        else:
            actions.append(rng.choice(sorted(duel.legal_actions(), key=str)))
            duel.push(actions[-1])
    results = [None, Result("ruling"), Result("ruling", True)]
    results += [] if duel.is_over else [Result("agreement"), Result("resignation", False)]
    return Record(setup, actions, start, rng.choice(results)).to_json()


def test_any_record_comes_back_whole():
    rng = random.Random(4)
    records = [random_record(rng) | {"tags": {"White": rng.choice(NAMES)}} for _ in range(40)]
    read = [data for _, data in read_records("\n".join(map(write_text, records)))]
    assert [Record.from_json(each).to_json() | {"tags": each["tags"]} for each in read] == records


def only(text):
    ((_, record),) = read_records(text)
    return record


@pytest.mark.parametrize("junk", ["Ae4", "b1b8", "(b1c3)"])
def test_the_judge_stops_at_the_first_illegal_token(junk):
    verdict = judge(only(TEXT.replace("b1c3", junk)))
    assert (verdict.refused_index, verdict.status) == (2, "playing")


def test_a_text_is_played_to_tell_one_move_from_two():
    correction = json.dumps({"pieces": {"e1": "white wizard", "e8": "black wizard"}})
    tag = f"[Correction {json.dumps(correction)}]"
    record = only(TEXT.replace("b1c3 e7e5", f"e4 e7 e5 {tag} e1 e2 e8 e7 e2 e5 a1 a2"))
    assert record["actions"][2:] == [
        *(
            "e4",
            "e7 e5",
            {"position": json.loads(correction)},
            "e1 e2",
            "e8 e7",
            "e2 e5",
            "a1",
            "a2",
        )
    ]
    assert judge(record).refused_index == 7


def test_a_text_copied_from_a_web_page_may_have_unbreakable_spaces():
    copied = judge(only(TEXT.replace(" ", "\u00a0")))
    assert (copied.position, copied.refusal) == (judge(only(TEXT)).position, None)


def test_a_result_with_no_cause_is_a_ruling():
    verdict = judge(only(TEXT.replace('[Termination "resignation"]', "")))
    assert (verdict.status, verdict.winner) == ("ruling", True)


def test_a_resignation_among_the_moves_is_one():
    text = TEXT.replace('[Termination "resignation"]', "").replace("\n1-0", " Black resigns")
    assert only(text)["result"] == {"ending": "resignation", "winner": "white"}


@pytest.mark.parametrize(
    ("old", "new"), [("1-0", "1:0"), ("Termination", "termination"), ("Result", "RESULT")]
)
def test_a_result_is_read_however_its_tags_are_spelled(old, new):
    assert only(TEXT.replace(old, new)) == only(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\n1-0\n", "", "cut short"),
        ("\n1-0\n", " 0-1", "the moves end in 0-1"),
        ("resignation", "checkmate", "do not end that way"),
        ("e7e5\n1-0", "e7e5 White resigns 1-0", "must come last"),
        ("resignation", "boredom", "Termination"),
        ("BlackPool", "WhitePool", "WhitePool appears twice"),
        ("BlackPool", "Pool", "BlackPool: this tag is missing"),
        ('"10"', '"ten"', "whole number"),
        ("cost 5", "5", "White_STE"),
        ('"running"]', "running]", "line 3: .* is not a tag"),
        ('"running"', '"{"', "Tradition: this is not JSON"),
        ("2. b1c3", "3. b1c3", "line 10: move 2 is missing"),
    ],
)
def test_a_damaged_text_is_refused_with_the_cause(old, new, cause):
    with pytest.raises(UnreadableError, match=cause):
        only(TEXT.replace(old, new))


def test_the_command_reads_text(tmp_path):
    (tmp_path / "duel.txt").write_text(TEXT, encoding="utf-16", newline="\r\n")
    done = bonecaster(tmp_path, "judge", "--json", str(tmp_path / "duel.txt"))
    assert (done.returncode, json.loads(done.stdout)["status"]) == (0, "resignation")
