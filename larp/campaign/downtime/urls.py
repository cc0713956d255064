from django.urls import include, path

from larp.base.web.routes import Routes
from larp.campaign.downtime.api import bgas
from larp.campaign.downtime.api import effects as effects_api
from larp.campaign.downtime.api import projects as projects_api
from larp.campaign.downtime.web import bga_form, bga_page, effects, imports, projects, queue, slots

_project = [
    path("", projects.project_page, name="project"),
    path("proposal/", projects.redraw, name="redraw-proposal"),
    path("shape/", projects.shape, name="shape-project"),
    path("find/", projects.add_find, name="add-find"),
    path("invite/", projects.invite, name="invite-collaborator"),
    path("collaborators/<uuid:character_id>/", projects.consent, name="project-consent"),
]

_character = [
    path("", bga_form.character_downtime, name="character-downtime"),
    path("new/", bga_form.new_bga, name="new-bga"),
    path("research/", projects.new_project, name="new-project"),
    path("propose/", projects.propose, name="propose-formula"),
    path("idea/", projects.propose_ability, name="propose-ability"),
]

_bga = [
    path("", bga_page.bga_page, name="bga"),
    path("effects/", effects.add, name="add-effect"),
    path("edit/", bga_form.edit_draft, name="edit-bga"),
    path("discard/", bga_form.discard, name="discard-bga"),
    path("take-back/", bga_form.take_back, name="take-back-bga"),
]

_effect = [
    path("remove/", effects.remove, name="remove-effect"),
    path("done/", effects.mark_done, name="mark-effect-done"),
    path("undo/", effects.undo, name="undo-effect"),
]

pages: Routes = [
    path("downtime/", bga_form.downtime, name="downtime"),
    path("downtime/queue/", queue.bga_queue, name="bga-queue"),
    path("downtime/assign/", queue.assign, name="assign-bgas"),
    path("downtime/release/", queue.release, name="release-answers"),
    path("downtime/answers/", queue.answers, name="bga-answers"),
    path("downtime/slots/", slots.slot_list, name="bga-slots"),
    path("downtime/slots/grant/", slots.grant, name="grant-bgas"),
    path("downtime/windows/<uuid:event_id>/", slots.extend, name="extend-window"),
    path("downtime/import/", imports.choose_file, name="import-bgas"),
    path("downtime/import/<uuid:upload_id>/", imports.preview, name="import-bgas-preview"),
    path("downtime/projects/", projects.project_list, name="projects"),
    path("downtime/projects/<uuid:project_id>/", include(_project)),
    path("downtime/of/<uuid:character_id>/", include(_character)),
    path("downtime/effects/<uuid:effect_id>/", include(_effect)),
    path("downtime/bgas/<uuid:bga_id>/", include(_bga)),
]

_project_api = [
    path("", projects_api.ProjectDetail.as_view(), name="api-project"),
    path("finds/", projects_api.ProjectFinds.as_view(), name="api-finds"),
    path("invitations/", projects_api.ProjectInvitations.as_view(), name="api-invitations"),
    path("consent/", projects_api.ProjectConsent.as_view(), name="api-project-consent"),
]

_effect_api = [
    path("", effects_api.EffectDetail.as_view(), name="api-effect"),
    path("done/", effects_api.EffectDone.as_view(), name="api-effect-done"),
    path("undo/", effects_api.EffectUndo.as_view(), name="api-undo-effect"),
]

api_routes: Routes = [
    path("characters/<uuid:character_id>/bga-slots/", bgas.BgaSlots.as_view(), name="api-slots"),
    path("events/<uuid:event_id>/bga-window/", bgas.BgaWindow.as_view(), name="api-window"),
    path("bgas/", bgas.BgaList.as_view(), name="api-bgas"),
    path("bgas/import/", bgas.BgaImport.as_view(), name="api-import-bgas"),
    path("bgas/assign/", bgas.BgaAssignment.as_view(), name="api-assign-bgas"),
    path("bgas/release/", bgas.BgaRelease.as_view(), name="api-release"),
    path("bgas/<uuid:bga_id>/", bgas.BgaDetail.as_view(), name="api-bga"),
    path("bgas/<uuid:bga_id>/answer/", bgas.BgaAnswer.as_view(), name="api-answer-bga"),
    path("bgas/<uuid:bga_id>/effects/", effects_api.BgaEffects.as_view(), name="api-bga-effects"),
    path("effects/", effects_api.WaitingEffects.as_view(), name="api-effects"),
    path("effects/<uuid:effect_id>/", include(_effect_api)),
    path("projects/", projects_api.ProjectList.as_view(), name="api-projects"),
    path("projects/<uuid:project_id>/", include(_project_api)),
]
