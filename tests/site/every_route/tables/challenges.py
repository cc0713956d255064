from dueling.challenges import services
from dueling.duels.terms import Terms
from larp.campaign.events.days import current_day
from larp.campaign.ledger.stocks import give_item
from tests.site.every_route.route import (
    ITS_PLAYER,
    MEMBER,
    ORGANISER,
    REFEREE,
    STAFF,
    delete,
    form,
    page,
    post,
)

TERMS = {"tradition": "running", "max_summons": 5, "banned_codes": ["IMP"], "stake_amount": 2}
TYPED_TERMS = TERMS | {"clock": "custom", "minutes": 7, "increment_seconds": 2, "stake_story": ""}
SENT_TERMS = TERMS | {"clock_seconds": 420, "banned_types": [], "stake_story": ""}
CHALLENGER = {"challenger": "{character_id} mana"}
POOL = {"side": "white", "draws_on": "mana"}
CARD = {"character": "{character_id}", "fatigue": 3, "game_day": "{praxis_day_id}"}

# Ysolde, the player's, is the challenged. The rival has no part in it.
ROUTES = [
    *page("new-challenge", MEMBER),
    *post(
        "new-challenge",
        ITS_PLAYER,
        CHALLENGER | {"challenged": "{rival_id}"},
        (REFEREE, STAFF, ORGANISER),
    ),
    *page("offer-friendly", MEMBER),
    *post(
        "offer-friendly",
        ITS_PLAYER,
        CHALLENGER | {"challenged": "{rival_id}"},
        (REFEREE, STAFF, ORGANISER),
    ),
    *form(
        "record-challenge", REFEREE, CHALLENGER | {"challenged": "{rival_id} bones"} | TYPED_TERMS
    ),
    *page("challenge", ITS_PLAYER),
    *form("challenge-terms", ITS_PLAYER, TYPED_TERMS),
    *post("challenge-pool", ITS_PLAYER, POOL),
    *post("accept-challenge", ITS_PLAYER, {"version": "{terms_version}", "side": "white"}),
    *post("call-off-challenge", ITS_PLAYER),
    *post("ask-assistant", ITS_PLAYER, {"character": "{rival_id}"}),
    *post("release-assistant", ITS_PLAYER, {"character": "{assistant_id}"}),
    *post("confirm-cards", ITS_PLAYER, {"game_day": "{praxis_day_id}", "then_open": "yes"}),
    *post("perform-praxis", ITS_PLAYER),
    *post("open-with-item", ITS_PLAYER, {"item": "{opener_id}"}),
    *post("waive-praxis", REFEREE, {"reason": "It is late"}),
    *page("api-opponents", MEMBER),
    *page("api-challenges", MEMBER),
    *post(
        "api-challenges", ITS_PLAYER, {"challenger": "{character_id}", "challenged": "{rival_id}"}
    ),
    *page("api-challenge", ITS_PLAYER),
    *post("api-challenge-terms", ITS_PLAYER, SENT_TERMS),
    *post("api-challenge-pool", ITS_PLAYER, POOL),
    *post("api-accept-challenge", ITS_PLAYER, {"version": "{terms_version}", "side": "white"}),
    *post("api-call-off-challenge", ITS_PLAYER),
    *post("api-ask-assistant", ITS_PLAYER, {"character": "{rival_id}"}),
    *delete("api-release-assistant", ITS_PLAYER),
    *post("api-confirm-card", ITS_PLAYER, CARD),
    *post("api-open-challenge", ITS_PLAYER, {"item": "{opener_id}"}),
]


def furnish(cast, scene):
    stranger, assistant = cast.character("Tallow Knight"), cast.character("Acolyte")
    challenge = services.record(cast.staff, stranger, cast.ysolde, Terms())
    scene.challenge_id, scene.terms_version = challenge.uuid, challenge.challenger_accepted
    scene.praxis_day_id, scene.assistant_id = current_day(cast.campaign).uuid, assistant.uuid
    services.confirm(cast.staff, challenge, [(stranger, 0), (assistant, 0)], scene.praxis_day_id)
    scene.opener_id = give_item(cast.staff, cast.ysolde, "Tuning fork", "", 2, True).uuid
    scene.overrides["api-release-assistant"] = {"character_id": assistant.uuid}
