import dataclasses

import pytest

from dueling.rules import Duel
from tests.dueling.rules.boards import GRIMOIRE, make_setup, play, refused


def renamed(**names):
    grimoire = {
        code: dataclasses.replace(formula, name=names.get(code, ""))
        for code, formula in GRIMOIRE.items()
    }
    return Duel(make_setup(grimoire=grimoire))


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("E1-E2", "e1e2"),
        (" e1 X e2\n", "e1e2"),
        ("B2C3", "b2c3"),
        ("dra @ D2", "DRA@d2"),
        ("Dragon@d2", "DRA@d2"),
        ("blink cat @ d2", "CAT@d2"),
        ("BLINKCAT@d2", "CAT@d2"),
        ("e7xd8 = dragon", "e7d8=DRA"),
        ("Done", "done"),
    ],
)
def test_case_and_spaces_do_not_matter(text, canonical):
    assert str(Duel(make_setup()).parse_action(text)) == canonical


@pytest.mark.parametrize(
    "text",
    [
        *[
            "",
            "Ae4",
            "0000",
            "--",
            "O-O",
            "e2e9",
            "i2i4",
            "1.e2e4",
        ],
        *["e2e4 e7e5", "e2--e4", "e7e8=", "e7e8=DRA=STE", "@a1", "STE@", "STE@@a1"],
        *["STE@a1 done", "e2e4 STE@a1", "done done", "e2e4\0", "e2\ud800e4", "x" * 5000 + "@a1"],
        *["\u04352\u04354", "e\uff12e4", "\u017fte@a1", "blin\u212a cat@a1", "dr\u0430gon@a1"],
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_anything_doubtful_is_malformed(text):
    code, message, _ = refused(Duel(make_setup()), text)

    assert code == "malformed"
    assert message.isprintable()
    assert len(message) < 200


def test_a_name_is_never_completed_or_guessed():
    assert refused(Duel(make_setup()), "drag@a1")[0] == "unknown_formula"
    assert refused(Duel(make_setup()), "dragons@a1")[0] == "unknown_formula"


def test_an_unknown_name_waits_its_turn_in_the_order_of_refusals():
    duel = play(Duel(make_setup("arcane")), "done done")

    assert refused(duel, "unicorn@a2")[0] == "wrong_phase"


def test_without_names_only_codes_are_read():
    assert refused(renamed(), "dragon@a1")[0] == "malformed"
    assert refused(renamed(), "e7e8=dragon")[0] == "malformed"
    assert renamed().describe(renamed().parse_action("dra@a1")) == "White summons the DRA on a1"


def test_names_may_be_in_any_script():
    duel = renamed(DRA="Drachenk\u00f6nig", STE="Will-o'-the-Wisp 2")

    assert str(duel.parse_action("DRACHENKO\u0308NIG@a1")) == "DRA@a1"
    assert str(duel.parse_action("will-o'-the-wisp 2 @ a1")) == "STE@a1"


def test_a_word_with_two_meanings_is_refused_unless_it_is_exactly_a_code():
    duel = renamed(DRA="Cat", STE="Twin", GAR="twin")

    assert refused(duel, "cat@a1")[:2] == (
        "malformed",
        '"cat" is ambiguous: write the code, in capitals',
    )
    assert refused(duel, "twin@a1")[0] == "malformed"
    assert str(duel.parse_action("CAT@a1")) == "CAT@a1"
