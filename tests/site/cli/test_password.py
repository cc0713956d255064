import io
from argparse import Namespace

import pytest
from django.core.management import CommandError
from django.test import Client

from larp.site.cli import password
from tests.cast import PASSWORD, browser_of

NEW = "a phrase of my own "


@pytest.fixture
def run(cast, monkeypatch):
    monkeypatch.setattr(password, "prepare_database", lambda: None)

    def command(username, piped="", typed=()):
        stdin, answers = io.StringIO(piped), iter(typed)
        stdin.isatty = lambda: bool(typed)
        monkeypatch.setattr("sys.stdin", stdin)
        monkeypatch.setattr(password, "getpass", lambda _: next(answers))
        return password.run(Namespace(username=username))

    return command


def sign_in(word):
    return Client().post("/sign-in/", {"username": "organiser", "password": word}).status_code


def test_it_sets_a_piped_password_lifts_the_lockout_and_signs_devices_out(cast, run):
    laptop = browser_of(cast.organiser)
    assert [sign_in("wrong") for _ in range(10)][-1] == 429
    assert run("Organiser", piped=f"{NEW}\r\n") == 0
    assert (sign_in(PASSWORD), sign_in(NEW)) == (400, 302)
    assert laptop.get(cast.url("more")).status_code == 302


def test_a_terminal_is_asked_twice(run):
    with pytest.raises(CommandError, match="differ"):
        run("organiser", typed=[NEW, "something else"])
    assert sign_in(PASSWORD) == 302
    assert run("organiser", typed=[NEW, NEW]) == 0
    assert sign_in(NEW) == 302


def test_bad_input_is_named_and_changes_nothing(run):
    for username, piped, cause in [
        ("nobody", NEW, "There are: organiser, otto"),
        ("organiser", "", "held no password"),
        ("organiser", "password\n", "too common"),
        ("organiser", "not text \udcff\n", "not readable"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run(username, piped)
    assert sign_in(PASSWORD) == 302
