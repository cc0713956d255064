"""The README and the manual: examples run, links lead somewhere, and nothing is left out."""

import argparse
import doctest
import re
import shlex
from pathlib import Path

import pytest

from larp.site.cli import main
from larp.site.cli.arguments import build_parser

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [README, *sorted(ROOT.glob("docs/*.md"))]
}
MANUAL = "\n".join(PAGES.values())


def examples(language):
    return [
        pytest.param(block, id=f"{path.name}-{number}")
        for path, text in PAGES.items()
        for number, block in enumerate(re.findall(f"```{language}\n(.*?)```", text, re.DOTALL), 1)
    ]


def prose(text):
    return re.sub("```.*?```", "", text, flags=re.DOTALL)


def links(page):
    """Each as the file that it leads to, and an anchor."""
    for target in re.findall(r'(?:\]\(|src=")([^)"]+)', re.sub("`.*?`", "", prose(PAGES[page]))):
        if not target.startswith("https://"):
            name, _, anchor = target.partition("#")
            yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall("^#+ (.+)", prose(PAGES[page]), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield command
                yield from commands(command)


def flags(parser):
    return {flag for flag in parser._option_string_actions if flag.startswith("--")}


def test_the_readme_has_examples_of_both_kinds_and_its_scripts_exist():
    assert {"README.md-1", "README.md-2"} <= {each.id for each in examples("console")}
    assert "README.md-1" in {each.id for each in examples("pycon")}
    scripts = re.findall(r"^(scripts/\w+)", PAGES[README], re.MULTILINE)
    assert [(ROOT / name).is_file() for name in scripts] == [True, True]


@pytest.mark.parametrize("block", examples("console"))
def test_a_command_prints_what_is_shown(block, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    typed, shown = block.split("\n", 1)
    prompt, program, *arguments = shlex.split(typed)
    assert (prompt, program) == ("$", "bonecaster")
    main(arguments)
    printed = capsys.readouterr().out
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("block", examples("pycon"))
def test_python_answers_what_is_shown(block):
    session = doctest.DocTestParser().get_doctest(block, {}, "example", None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(session)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    assert [
        f"{path.name}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ] == []


def test_the_readme_lists_every_page():
    assert PAGES.keys() - {path for path, _ in links(README)} == {README}


def test_every_file_that_is_named_exists():
    named = re.findall(r"`((?:larp|dueling|static|tests|scripts)/[\w./-]*)`", MANUAL)
    assert named
    assert {name for name in named if not (ROOT / name).exists()} <= {"larp/_assets"}


@pytest.mark.parametrize("command", list(commands(build_parser())), ids=lambda each: each.prog)
def test_every_command_and_flag_is_documented(command):
    name = " ".join(command.prog.split()[:2])
    assert f"`{name}" in PAGES[ROOT / "docs" / "running.md"]
    assert command.prog in MANUAL
    pages = "\n".join(text for text in PAGES.values() if name in text)
    assert flags(command) - set(re.findall(r"--[\w-]+", pages)) == set()


def test_no_command_is_shown_with_a_flag_that_it_lacks():
    for command in commands(build_parser()):
        known = flags(command).union(*map(flags, commands(command)))
        for line in re.findall(rf"{command.prog} [^`\n]*", MANUAL):
            assert set(re.findall(r"--[\w-]+", line)) <= known, line
