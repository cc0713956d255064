import re
from itertools import product

from larp.base.search import filter_by_search, search_words
from larp.campaign.characters.models import Cabal

# Signs that mean something to LIKE or to a regular expression, and letters with odd forms.
PIECES = [*"%_\\[]^$.*+?(){}|-'\" aßüÅİ\N{LATIN SMALL LIGATURE FI}½がﷺ🐺", "\N{ZWJ}", "\u0958"]


def test_the_database_matches_as_python_does_and_a_name_always_finds_itself(cast):
    names = [a + b for a, b in product(PIECES, ["", "s", "-é"]) if (a + b).strip()]
    Cabal.objects.bulk_create(
        Cabal(campaign=cast.campaign, name=name, name_key=name) for name in names
    )
    for typed in names:
        patterns = [re.compile(word.anywhere) for word in search_words(typed)]
        found = {each.name for each in filter_by_search(Cabal.objects.all(), typed, "name")}
        assert typed in found
        assert found == {name for name in names if all(p.search(name) for p in patterns)}, typed
