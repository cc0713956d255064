from larp.campaign.characters.cabals import create_cabal
from larp.campaign.learning.catalogue import create_ability
from larp.campaign.ledger.stocks import give_item
from larp.campaign.npcs.services import create_template
from larp.campaign.people import displays, keys
from larp.campaign.rituals import services as rituals
from larp.campaign.rituals.models import Ritual
from tests.site.every_route.route import (
    ANYONE,
    ITS_PLAYER,
    MEMBER,
    ORGANISER,
    RANKS,
    REFEREE,
    STAFF,
    delete,
    form,
    page,
    patch,
    post,
)

ITEM = {"name": "Wand", "description": "Bent", "capacity": 2, "opens_duels": True}
RECHARGE = {"amount": -1, "reason": "Why"}
RITUAL = {"name": "Mend", "bones_needed": 5, "fatigue_cost": 2, "activations": 1}
CASTING = {"leader": "{character_id}", "outcome": "backlash", "note": "Ow"}
CABAL = {"name": "Salt", "is_secret": True}
TEMPLATE = {"name": "Ghoul", "caster": "both", "bones": 5, "full_mana": 2, "codes": ["HOU"]}
AWARD = {"pool": "bones", "amount": 1, "reason": "Why"}

ROUTES = [
    *form("new-item", STAFF, ITEM),
    *form("item", ITS_PLAYER, {"to": "{rival_id}"}, but_not=[REFEREE]),
    *post("use-stock", ITS_PLAYER),
    *form("recharge", STAFF, RECHARGE),
    *post("take-away", STAFF),
    *form("curse", STAFF, {"reason": "Why"}),
    *post("lift-curse", STAFF),
    *page("rituals", MEMBER),
    *form("new-ritual", STAFF, RITUAL | {"is_secret": True}),
    *form("edit-ritual", STAFF, RITUAL | {"is_secret": False}),
    *page("cast", MEMBER),
    *post("cast", ITS_PLAYER, CASTING),
    *post("consent", ITS_PLAYER, but_not=[REFEREE]),
    *post("record-casting", REFEREE, but_not=[REFEREE]),
    *page("notices", ITS_PLAYER),
    *post("read-notices", ITS_PLAYER, but_not=[REFEREE, STAFF, ORGANISER]),
    *post("cancel-casting", MEMBER, but_not=[REFEREE]),
    *post("undo-casting", ITS_PLAYER, but_not=[REFEREE]),
    *page("cabals", MEMBER),
    *form("new-cabal", STAFF, CABAL),
    *form("edit-cabal", STAFF, CABAL),
    *page("npcs", STAFF),
    *form("new-template", STAFF, TEMPLATE),
    *form("edit-template", STAFF, TEMPLATE),
    *form("stamp", STAFF, {"number": 2}),
    *page("overview", STAFF),
    *form("award", STAFF, AWARD | {"sign": 1, "characters": "{character_id}"}),
    *page("log", STAFF),
    *form("skip-time", STAFF, {"days": 3}),
    *form("display-link", STAFF, {}),
    *post("revoke-display", STAFF),
    *form("follow-display", ANYONE, {"secret": "{display_secret}"}),
    # Only a screen that followed the link sees it, and that signs out whoever was there.
    *form("display", ANYONE, {}, but_not=RANKS)[:1],
    *post("api-display", STAFF),
    *delete("api-display", STAFF),
    *page("api-stocks", ITS_PLAYER),
    *post("api-stocks", STAFF, ITEM),
    *delete("api-stock", STAFF),
    *post("api-use-stock", ITS_PLAYER),
    *post("api-recharge", STAFF, RECHARGE),
    *post("api-give-item", ITS_PLAYER, {"to": "{rival_id}"}, but_not=[REFEREE]),
    *post("api-exemption", STAFF, {"reason": "Why"}),
    *delete("api-exemption", STAFF),
    *page("api-rituals", MEMBER),
    *post("api-rituals", STAFF, RITUAL),
    *patch("api-ritual", STAFF, RITUAL),
    *page("api-ritualists", MEMBER),
    *page("api-castings", MEMBER),
    *post("api-castings", ITS_PLAYER, CASTING | {"ritual": "{ritual_id}", "assistants": []}),
    *post("api-consent", MEMBER, but_not=[REFEREE]),
    *post("api-record-casting", REFEREE, but_not=[REFEREE]),
    *page("api-notices", MEMBER),
    *post("api-read-notices", ITS_PLAYER, but_not=[REFEREE, STAFF, ORGANISER]),
    *post("api-cancel-casting", MEMBER, but_not=[REFEREE]),
    *post("api-undo-casting", ITS_PLAYER, but_not=[REFEREE]),
    *page("api-cabals", MEMBER),
    *post("api-cabals", STAFF, CABAL),
    *patch("api-cabal", STAFF, CABAL),
    *form("api-templates", STAFF, TEMPLATE),
    *patch("api-template", STAFF, TEMPLATE),
    *post("api-stamp", STAFF, {"number": 2}),
    *post("api-award", STAFF, AWARD | {"characters": ["{character_id}"]}),
    *page("api-audit", STAFF),
    *page("api-ledger", STAFF),
    *post("api-skip-time", STAFF, {"days": 3}),
]


def furnish(cast, scene):
    details = RITUAL | {"name": "Ward", "is_cooperative": True, "activations": 0}
    ritual = create_ability(cast.staff, Ritual, details)
    scene.ritual_id = ritual.uuid
    scene.asked_id = rituals.cast(
        cast.player, ritual, cast.ysolde, assistants=[(cast.marrow, 1)]
    ).uuid
    scene.recorded_id = rituals.cast(cast.player, ritual, cast.ysolde).uuid
    scene.stock_id = give_item(cast.staff, cast.ysolde, "Candle", capacity=3).uuid
    scene.notice_id = cast.ysolde.notices.first().uuid
    scene.cabal_id = create_cabal(cast.staff, "Lantern").uuid
    scene.template_id = create_template(cast.staff, {"name": "Cultist"}).uuid
    scene.display_secret = keys.secret_of(displays.issue_display(cast.staff))
    scene.casting_id = scene.asked_id
    for name in ("undo-casting", "api-undo-casting"):
        scene.overrides[name] = {"casting_id": scene.recorded_id}
