import argparse
import io
import json
import os
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from dueling import rules
from dueling.engine.shortlist import shortlisted
from larp.site.cli import judge

RECORD = {
    "tradition": "arcane",
    "white": {
        "pool": 20,
        "grimoire": {"STE": {"name": "Rößlein", "movement": "N", "cost": 5, "limit": 2}},
    },
    "black": {"pool": 16, "grimoire": {"GAR": {"movement": "R", "cost": 10, "limit": 2}}},
    "actions": ["STE@b2", "GAR@a7", "done", "done", "b2c4"],
}
NO_RECORD = 'but a record begins with { or with a tag such as [Tradition "arcane"]'
LEGAL = json.dumps(RECORD, ensure_ascii=False)
ILLEGAL = json.dumps(RECORD | {"actions": ["STE@b2", "a8a7"]})
PROGRAM = """
import argparse, sys
from larp.site.cli import judge
parser = argparse.ArgumentParser()
judge.add_arguments(parser)
sys.exit(judge.run(parser.parse_args()))
"""


def run(*arguments):
    parser = argparse.ArgumentParser()
    judge.add_arguments(parser)
    return judge.run(parser.parse_args(arguments))


def run_process(*arguments, environment=(), **options):
    return subprocess.run(
        [sys.executable, "-c", PROGRAM, *arguments],
        cwd=Path(__file__).parents[3],
        env=os.environ | dict(environment),
        stderr=subprocess.PIPE,
        check=False,
        **options,
    )


@pytest.fixture
def judged(tmp_path, capsys, monkeypatch):
    def judge_file(content, *options):
        monkeypatch.chdir(tmp_path)
        Path("duel.json").write_bytes(content.encode() if isinstance(content, str) else content)
        return run("duel.json", *options), *capsys.readouterr()

    return judge_file


def test_a_board_and_plain_words(judged):
    status, out, err = judged(LEGAL, "--perft", "1")

    assert (status, err) == (0, "")
    assert out.splitlines()[:15] == [
        "Record on line 1",
        "",
        "8   p    p    p    p    w    p    p    p",
        "7  gar   .    .    .    .    .    .    .",
        "6   .    .    .    .    .    .    .    .",
        "5   .    .    .    .    .    .    .    .",
        "4   .    .   STE   .    .    .    .    .",
        "3   .    .    .    .    .    .    .    .",
        "2   .    .    .    .    .    .    .    .",
        "1   P    P    P    P    W    P    P    P",
        "    a    b    c    d    e    f    g    h",
        "",
        "White is in capitals: W wizard, P pawn, STE Rößlein.",
        "Black to move.",
        "26 legal actions: a7a2 a7a3 a7a4 a7a5 a7a6 a7b7 a7c7 a7d7 a7f7 a7g7 a7h7 b8b6",
    ]
    assert "Perft 1: 26" in out


def test_refusals_and_results_in_plain_words(judged):
    resigned = json.dumps(RECORD | {"result": {"ending": "resignation", "winner": "white"}})

    status, out, _ = judged(f"{ILLEGAL}\n\n{resigned}\n")

    assert status == 1
    assert "Action 2 is refused (wrong_phase). No piece moves until" in out
    assert "Record on line 3" in out
    assert "White wins by resignation." in out


def test_one_line_of_json_for_each_record(judged):
    status, out, _ = judged(f"{LEGAL}\n{ILLEGAL}\n{LEGAL}\n", "--json", "--perft", "0")

    first, second, third = map(json.loads, out.splitlines())
    assert status == 1
    assert list(first) == ["status", "to_act", "check", "legal", "refusal", "perft"]
    assert (first, first["perft"], second["refusal"]["index"]) == (third, 1, 1)


def test_standard_input(monkeypatch, capsys):
    piped = io.BytesIO(LEGAL.encode("utf-16"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped, encoding="cp1252"))

    assert run("-", "--json") == 0
    assert json.loads(capsys.readouterr().out)["to_act"] == "black"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_windows_saves_them(judged, encoding, newline):
    pretty = json.dumps(RECORD, indent=2, ensure_ascii=False) + "\n\n \n"

    assert judged(pretty.replace("\n", newline).encode(encoding)) == judged(LEGAL)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it holds no record"),
        (b"\xef\xbb\xbf\r\n", "it holds no record"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "it is not text; save it as UTF-8"),
        (b"\xff\xfe{\0\0\xd8", "it is in UTF-16, but line 1 is not; save it as UTF-8"),
        ("\ne2e4", f'line 2: this is not a duel record. It begins with "e2e4", {NO_RECORD}'),
        ('{"a" 1}', "line 1: this is not JSON (Expecting ':' delimiter at line 1, column 6)"),
        ("[" * 200_000, "line 1: the record is nested too deeply"),
        ("[" + "9" * 5000, "line 1: the record holds a number too long to read"),
        ('{"a": 1, "a": 2}', 'line 1: the key "a" appears twice in one object'),
        ("[]", "line 1: expected an object, found a list"),
        ("{}", "line 1: tradition: this field is missing"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_unreadable_file_gets_one_sentence(judged, content, cause):
    assert judged(content) == (2, "", f"Cannot judge duel.json: {cause}.\n")


def test_it_stops_at_an_invalid_record_and_names_its_line(judged):
    invalid = LEGAL.replace('"N"', '"X"')

    status, out, err = judged(f"{ILLEGAL}\n\n{invalid}\n{LEGAL}\n", "--json")

    assert (status, len(out.splitlines())) == (2, 1)
    assert "line 3: white.grimoire.STE.movement: at position 1, " in err


def test_a_file_that_is_too_large(judged, monkeypatch):
    monkeypatch.setattr(judge, "LARGEST_FILE_MB", 1)

    assert judged(" " * 2**20 + LEGAL)[::2] == (
        2,
        "Cannot judge duel.json: it is larger than 1 MB.\n",
    )


@pytest.mark.parametrize(("name", "cause"), [("", "it is a folder"), ("missing", "no such file")])
def test_a_path_that_is_not_a_file(tmp_path, capsys, name, cause):
    assert run(str(tmp_path / name)) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_nothing_from_a_record_drives_the_terminal(judged, options):
    record = json.dumps(RECORD | {"actions": ["STE@b2", "\x1b[2J\x9b\ud800\x07"]})

    status, out, _ = judged(record.replace("lein", "\\u202e"), *options)

    assert status == 1
    assert out.replace("\n", "").isprintable()


def test_ctrl_c_in_a_long_perft_ends_it_quietly(judged, monkeypatch):
    def interrupt(record, perft):
        raise KeyboardInterrupt

    monkeypatch.setattr(judge, "judge", interrupt)

    assert judged(LEGAL, "--perft", "8") == (130, "", "")


def test_any_console_encoding_will_do():
    process = run_process(
        "-", input=LEGAL.encode(), stdout=subprocess.PIPE, environment={"PYTHONIOENCODING": "ascii"}
    )

    assert (process.returncode, process.stderr) == (0, b"")
    assert rb"R\xf6\xdflein" in process.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
def test_a_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)

    process = run_process("-", input=LEGAL.encode(), stdout=writer)
    os.close(writer)

    assert (process.returncode, process.stderr) == (2, b"")


TAGS = (
    '[Tradition "arcane"]\n[WhitePool "1"]\n[White_AA "N, cost 1, limit 1"]\n'
    '[BlackPool "1"]\n[Black_AA "N, cost 1, limit 1"]\n'
)
OVERSIZED = {
    "moves": (lambda: TAGS + "e2e4 " * 900_000, "4,000,000 characters"),
    "one tag": (lambda: '[Event "' + "a" * 4_000_000 + '"]', "4,000,000 characters"),
    "a list": (lambda: '{"actions": [' + '"e4",' * 900_000, "4,000,000 characters"),
    "a string": (lambda: '{"tags": "' + "é" * 4_000_000 + '"}', "4,000,000 characters"),
    "tags": (lambda: "".join(f'[T{n} "x"]\n' for n in range(1001)), "at most 1,000 tags"),
    "actions": (lambda: TAGS + "e2e4 " * 50_000, "the moves go on too long"),
    "comments": (lambda: TAGS + "{}" * 300_000, "the moves go on too long"),
}


@pytest.mark.parametrize("shape", OVERSIZED)
def test_an_oversized_record_is_refused_before_it_is_read(judged, shape):
    make, cause = OVERSIZED[shape]
    status, out, err = judged(make())

    assert (status, out) == (2, "")
    assert cause in err


def test_the_limit_is_on_each_record_and_not_on_their_sum(judged):
    padded = json.dumps(json.loads(LEGAL) | {"tags": {"Note": "é" * 300_000}, "extra": True})
    texts = f"{TAGS}{{{'a' * 1_500_000}}}\n"

    for record in (f"{padded}\n", texts):
        status, out, _ = judged(record * 3, "--json")
        assert (status, len(out.splitlines())) == (0, 3)


def test_a_fault_deep_in_a_long_record_is_named_with_its_line(judged):
    _, _, err = judged(f'{LEGAL}\n{{"actions": [' + '"e4",\n' * 5000 + "oops]}" + " " * 300_000)

    assert f"at line {LEGAL.count(chr(10)) + 5002}, column 1" in err


def test_a_suggestion_comes_from_a_shortlist_of_a_huge_grimoire(judged):
    codes = ["".join(each) for each in product("ABCDEF", repeat=3)][:200]
    grimoire = {x: {"movement": "WFN", "cost": n + 1, "limit": 1} for n, x in enumerate(codes)}
    side = {"pool": 100, "grimoire": grimoire}
    record = {"tradition": "arcane", "white": side, "black": side, "actions": []}

    short = shortlisted(rules.Duel(rules.Setup.from_json(record))).setup.white.grimoire
    assert sorted(each.cost for each in short.values()) == [1, *range(62, 101)]
    verdict = json.loads(judged(json.dumps(record), "--json", "--suggest")[1])
    assert verdict["suggestion"] in verdict["legal"]
