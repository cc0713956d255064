from larp.arena.battles import services
from larp.arena.battles.action_log import begin
from larp.arena.battles.lineups import muster
from larp.arena.battles.models import Battle, Seat
from larp.arena.battles.terms import Terms
from larp.arena.rules.settings import Settings
from larp.arena.stables.services import adopt
from larp.base.tabletop.dice import Dice
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.members import add_member
from tests.site.every_route.route import ITS_PLAYER, MEMBER, ORGANISER, REFEREE, STAFF, page, post

# They speak for no player's character.
CREW = (REFEREE, STAFF, ORGANISER)
DRAFT = {"terms": {"is_draft": True}}
PAIR = {"challenger": "{character_id}", "challenged": "{arena_third_id}"}
ACCEPTANCE = {"character": "{character_id}", "version": "{arena_version}"}
LINEUP = {"lineup": {"fighters": ["{arena_fighter_id}"], "runes": ["edge"]}}
DEPLOYMENT = {"after": 0, "side": 0, "kind": "deploy", "fighter": 0, "cell": [0, 4]}

# Ysolde, the player's, meets Marrow, the rival's, both in the challenge and in the battle.
ROUTES = [
    *page("api-arena-choices", MEMBER),
    *page("api-arena-muster", MEMBER),
    *page("api-arena-challenges", MEMBER),
    *post("api-arena-challenges", ITS_PLAYER, PAIR | DRAFT | {"is_shared": True}, CREW),
    *page("api-arena-challenge", MEMBER),
    *post("api-arena-terms", MEMBER, DRAFT, CREW),
    *post("api-arena-accept", ITS_PLAYER, ACCEPTANCE | LINEUP, CREW),
    *post("api-arena-call-off", MEMBER),
    *page("api-battles", MEMBER),
    *post("api-computer-battles", MEMBER, {"terms": {"budget": 1}}),
    *post("api-guest-battles", MEMBER, {"terms": {"budget": 1}, "guest_name": "Gus"}),
    *post(
        "api-seated-battles", REFEREE, {"first": "{character_id}", "second": "{rival_id}"} | DRAFT
    ),
    *page("api-battle", MEMBER),
    *post("api-battle-actions", ITS_PLAYER, DEPLOYMENT, CREW),
    *post("api-battle-place-rest", ITS_PLAYER, {"after": 0, "side": 0}, CREW),
    *post("api-battle-end", REFEREE, {"after": 0, "forfeit": 1}),
]


def furnish(cast, scene):
    scene.arena_fighter_id = adopt(cast.player, cast.ysolde, "thump", "Pip").uuid
    adopt(cast.rival, cast.marrow, "moss", "Grub")
    scene.arena_third_id = cast.character("Wren", Viewer.of(add_member(cast.staff, "Wyn"))).uuid
    terms, settings, sides = Terms(), Settings(), []
    for character in (cast.ysolde, cast.marrow):
        choices = muster(character, terms, settings)
        lineup = choices.suggested()
        sides.append((Seat(character=character), choices.team(character.name, lineup)))
    # Ysolde wins the roll-off.
    fight = begin(cast.rival, Battle.Way.PHONES, terms, settings, sides, Dice([6, 1]))
    challenge = services.issue(cast.rival, cast.marrow, cast.ysolde, terms, lineup=lineup)
    scene.battle_id, scene.arena_challenge_id = fight.battle.uuid, challenge.uuid
    scene.arena_version = challenge.version
