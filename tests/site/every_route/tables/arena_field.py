"""The battle itself is furnished by arena.py."""

from tests.site.every_route.route import MEMBER, page

ROUTES = [*page("battle", MEMBER)]
