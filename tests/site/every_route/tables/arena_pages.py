"""The challenge is furnished by arena.py."""

from tests.site.every_route.route import ITS_PLAYER, MEMBER, form, page, post

TERMS = {"rules": "bogle", "mode": "hill", "board": "pit", "teams": "draft", "budget": 9}
# Nobody speaks for another's character.
OTHERS = ("referee", "staff", "organiser")

ROUTES = [
    *page("arena", MEMBER),
    *page("arena-rules", MEMBER),
    *page("all-battles", MEMBER),
    *page("new-battle", MEMBER),
    *form("battle-teams", MEMBER, TERMS | {"way": "guest", "guest_name": "Wren"}),
    *page("arena-challenge", MEMBER),
    *form(
        "accept-arena-challenge",
        ITS_PLAYER,
        {"version": "{arena_version}", "team": "{arena_fighter_id}"},
        but_not=OTHERS,
    ),
    *form("arena-challenge-terms", MEMBER, TERMS, but_not=OTHERS),
    *post("call-off-arena-challenge", MEMBER),
]
