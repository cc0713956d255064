from larp.campaign.joining import deciding, links
from tests.joining import draft, join_secret, sent
from tests.site.every_route.route import ANYONE, MEMBER, ORGANISER, STAFF, delete, form, page, post

JOIN, DRAFT, WAITING, APPROVED = (
    {"secret": f"{{{name}_secret}}"} for name in ("join", "draft", "waiting", "approved")
)
PLAYER = {"player_name": "Noor", "email": "noor@example.org"}
DETAILS = DRAFT | PLAYER | {"character_name": "Lark", "caster": "mana"}
APPROVAL = {"revision": "{application_revision}", "bones": 12}
NOTE = {"revision": "{application_revision}", "note": "Too grand"}
CHOSEN = {"applications": ["{application_id}"]}

ROUTES = [
    *form("join", ANYONE, JOIN),
    *form("start-application", ANYONE, JOIN | PLAYER),
    *page("own-application", ANYONE),
    *form("application-details", ANYONE, DETAILS),
    *form("application-skills", ANYONE, DRAFT | {"pick": "{application_id}:0"}),
    *post("send-application", ANYONE, DRAFT),
    *post("take-application-back", ANYONE, WAITING),
    *post("withdraw-application", ANYONE, DRAFT),
    *post("leave-application", ANYONE, DRAFT),
    *post("sign-in-as-newcomer", ANYONE, APPROVED),
    *form("apply-again", MEMBER, {}),
    *page("applications", STAFF),
    *form("application", STAFF, APPROVAL),
    *form("send-application-back", STAFF, NOTE),
    *post("turn-down-applications", STAFF, CHOSEN),
    *post("erase-drafts", ORGANISER),
    *form("join-link", ORGANISER, {}),
    *post("close-join-link", ORGANISER),
    *post("api-start-application", ANYONE, JOIN | PLAYER),
    *post("api-own-application", ANYONE, DETAILS | {"values": {}, "skills": {}}),
    *post("api-send-application", ANYONE, DRAFT),
    *post("api-take-application-back", ANYONE, WAITING),
    *post("api-withdraw-application", ANYONE, DRAFT),
    *post("api-apply-again", MEMBER),
    *page("api-applications", STAFF),
    *page("api-application", STAFF),
    *post("api-approve-application", STAFF, APPROVAL | {"is_namesake": False}),
    *post("api-send-application-back", STAFF, NOTE),
    *post("api-turn-down", STAFF, CHOSEN),
    *delete("api-erase-drafts", ORGANISER),
    *form("api-join-link", ORGANISER, {}),
    *delete("api-join-link", ORGANISER),
]


def furnish(cast, scene):
    """Nia's waits, with an answer to a field that another table has made."""
    waiting = sent(cast, answers={cast.campaign.fields.get(name__contains="Motto"): "Onward"})
    approved = sent(cast, "Abe", character_name="Teal")
    deciding.approve(cast.staff, approved, approved.revision, {"bones": 10})
    scene.application_id, scene.application_revision = waiting.uuid, waiting.revision
    scene.join_secret, scene.draft_secret = join_secret(cast), links.secret_of(draft(cast, "Dee"))
    scene.waiting_secret, scene.approved_secret = map(links.secret_of, (waiting, approved))
