import pytest

from larp.base.bidi import has_unpaired_control, isolated
from larp.base.validation import name_key


@pytest.mark.parametrize("name", ["Ysolde", "Éowa 🦴", "竜王"])
def test_most_names_are_left_alone(name):
    assert isolated(name) == name


@pytest.mark.parametrize("name", ["שרה", "ظل 2", "Ann \N{ADLAM CAPITAL LETTER ALIF}"])
def test_a_right_to_left_name_is_isolated_once_and_is_still_the_same_name(name):
    assert isolated(isolated(name)) == isolated(name) == f"\u2068{name}\u2069"
    assert name_key(isolated(name)) == name_key(name)


def test_only_paired_controls_pass():
    paired = ["plain", "\u202a555 0100\u202c", "\u2068a \u2067b\u2069\u2069", "a\u200f"]
    unpaired = ["a\u202eb", "\u2067a", "a\u2069", "\u2069a\u2068", "\u202ea\u2069"]
    assert list(filter(has_unpaired_control, paired + unpaired)) == unpaired
