from datetime import date, timedelta
from uuid import uuid4

from larp.campaign.campaigns.models import Event
from larp.campaign.downtime import projects
from larp.campaign.downtime.answers import answer_bga, release_answers
from larp.campaign.downtime.assignments import assign_bgas
from larp.campaign.downtime.bga_import import preview_bgas, read_bgas
from larp.campaign.downtime.bgas import write_bga
from larp.campaign.downtime.effects.services import add_effect, mark_done
from larp.campaign.downtime.slots import grant_slots
from larp.campaign.formulas.models import Sighting
from larp.campaign.spreadsheets.uploads import keep_upload
from tests.site.every_route.route import (
    ITS_PLAYER,
    MEMBER,
    ORGANISER,
    REFEREE,
    STAFF,
    delete,
    form,
    page,
    patch,
    post,
)

CSV = "character,kind,text\nYsolde,plot,Imported\n"
BGA = {"kind": "plot", "text": "I listen at doors."}
DESIGN = {"name": "Strider", "movement": "C", "type": "beast", "icon": "cricket", "flavour": "Tall"}
ANSWER = {"verdict": "accepted", "answer": "Yes", "notes": "Mine"}
EFFECT = {"item": "Tonic", "amount": 2, "description": "Bitter", "at_desk": True}
ASSIGNMENT = {"bgas": ["{bga_id}"], "to": "{assignee_id}"}
FIND = {"character": "{character_id}", "find": "A tablet", "segments": 1}
SHAPE = {"formula": "ROC", "length": 4}
# A referee may open a duelist's sheet, but has no part in their downtime.
THEIRS = [REFEREE]
THEIRS_ALONE = [REFEREE, STAFF, ORGANISER]


class File:
    name = "bgas.csv"

    def read(self):
        return CSV.encode()


def seen(name):
    return form(name, ITS_PLAYER, {}, THEIRS)[:1]


ROUTES = [
    *page("downtime", MEMBER),
    *seen("character-downtime"),
    *form("new-bga", ITS_PLAYER, BGA, THEIRS),
    *form("edit-bga", ITS_PLAYER, BGA, THEIRS_ALONE),
    *post("discard-bga", ITS_PLAYER, but_not=THEIRS_ALONE),
    *post("take-back-bga", ITS_PLAYER, but_not=THEIRS_ALONE),
    *seen("bga"),
    *post("bga", STAFF, ANSWER | {"revision": 1}),
    *post("add-effect", STAFF, EFFECT | {"what": "give-item"}),
    *post("remove-effect", STAFF),
    *post("mark-effect-done", STAFF),
    *post("undo-effect", STAFF),
    *post("assign-bgas", STAFF, ASSIGNMENT),
    *page("bga-queue", STAFF),
    *post("release-answers", STAFF, {"answered_by": "2199-01-01T00:00Z"}),
    *page("bga-answers", STAFF),
    *page("bga-slots", STAFF),
    *form("grant-bgas", STAFF, {"character": "{character_id}", "count": 1, "closes_on": "{later}"}),
    *form("extend-window", STAFF, {"closes_on": "{later}"}),
    *form("import-bgas", STAFF, {"file": File()}),
    *form("import-bgas-preview", STAFF, {"previewed": "{bgas_previewed}"}),
    *page("projects", STAFF),
    *form("new-project", ITS_PLAYER, {"subject": "WRA"}, THEIRS),
    *form("propose-ability", ITS_PLAYER, {"kind": "spell", "name": "Hush"}, THEIRS),
    *form("propose-formula", ITS_PLAYER, DESIGN, THEIRS),
    *seen("project"),
    *form("redraw-proposal", ITS_PLAYER, DESIGN, THEIRS),
    *form("shape-project", STAFF, {"subject": "ROC", "length": 4}),
    *form("add-find", STAFF, FIND),
    *form("invite-collaborator", ITS_PLAYER, {"character": "{rival_id}"}, THEIRS),
    *post("project-consent", ITS_PLAYER, but_not=THEIRS),
    *seen("api-slots"),
    *post("api-slots", STAFF, {"count": 1, "closes_on": "{later}"}),
    *post("api-window", STAFF, {"closes_on": "{later}", "character": "{character_id}"}),
    *page("api-bgas", MEMBER),
    *post("api-bgas", ITS_PLAYER, BGA | {"character": "{character_id}", "formula": None}, THEIRS),
    *form("api-bga", ITS_PLAYER, {}, THEIRS_ALONE)[:1],
    *patch("api-bga", ITS_PLAYER, {"text": "Changed"}, THEIRS_ALONE),
    *patch("api-answer-bga", STAFF, ANSWER),
    *post("api-bga-effects", STAFF, EFFECT),
    *page("api-effects", STAFF),
    *delete("api-effect", STAFF),
    *post("api-effect-done", STAFF),
    *post("api-undo-effect", STAFF),
    *post("api-assign-bgas", STAFF, ASSIGNMENT),
    *post("api-release", STAFF),
    *post("api-import-bgas", STAFF, {"csv": CSV}),
    *page("api-projects", MEMBER),
    *post("api-projects", ITS_PLAYER, {"character": "{character_id}", "proposal": DESIGN}, THEIRS),
    *seen("api-project"),
    *patch("api-project", STAFF, SHAPE),
    *post("api-finds", STAFF, FIND),
    *post("api-invitations", ITS_PLAYER, {"character": "{rival_id}"}, THEIRS),
    *post(
        "api-project-consent", ITS_PLAYER, {"character": "{character_id}", "agrees": True}, THEIRS
    ),
]


def furnish(cast, scene):
    staff, player, ysolde = cast.staff, cast.player, cast.ysolde
    grant_slots(staff, ysolde, 5)
    past = cast.event(date(2020, 1, 3), date(2020, 1, 5), name="Long ago")
    Event.objects.filter(pk=past.pk).update(state=Event.State.CLOSED)
    ysolde.slots.update(event=past)
    scene.later = cast.campaign.today + timedelta(days=40)

    released = answer_bga(staff, write_bga(player, ysolde, BGA), ANSWER)
    waiting, done = (add_effect(staff, released, {"item": "Phial"}, at_desk=True) for _ in "ab")
    release_answers(staff)
    mark_done(staff, done)
    answered = answer_bga(staff, write_bga(player, ysolde, BGA), ANSWER)
    add_effect(staff, answered, {"item": "Phial"})
    assign_bgas(staff, [answered.uuid], staff.member)
    scene.bga_id, scene.effect_id = answered.uuid, waiting.uuid
    scene.assignee_id = cast.organiser.member.uuid
    draft = write_bga(player, ysolde, BGA, send=False)

    wraith = cast.campaign.formulas.get(code="WRA")
    met = {"opponent": cast.marrow, "contest": uuid4(), "code": "WRA", "card": wraith.card()}
    Sighting.objects.create(character=ysolde, formula=wraith, **met)
    project = projects.start_project(staff, ysolde, cast.campaign.formulas.get(code="ROC"))
    scene.project_id = projects.shape_project(staff, project, {"length": 3}).uuid
    proposal = projects.start_project(player, ysolde, proposal=DESIGN)

    scene.bgas_previewed = preview_bgas(staff, read_bgas(staff, CSV.encode())).fingerprint
    scene.overrides |= {
        **{name: {"bga_id": draft.uuid} for name in ("edit-bga", "discard-bga", "api-bga")},
        **{name: {"event_id": past.uuid} for name in ("extend-window", "api-window")},
        **{name: {"effect_id": done.uuid} for name in ("undo-effect", "api-undo-effect")},
        "redraw-proposal": {"project_id": proposal.uuid},
        "import-bgas-preview": {"upload_id": keep_upload(staff, CSV.encode())},
    }
