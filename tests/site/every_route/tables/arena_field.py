"""The battle itself is furnished by arena.py."""

from tests.site.route import MEMBER, page

ROUTES = [*page("battle", MEMBER)]
