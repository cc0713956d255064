from django.urls import URLPattern, URLResolver, include, path

from larp.web.downtime import imports, projects, queue, slots, writing

_character = [
    path("", writing.character_downtime, name="character-downtime"),
    path("new/", writing.new_bga, name="new-bga"),
    path("research/", projects.new_project, name="new-project"),
    path("propose/", projects.propose, name="propose-formula"),
]
_bga = [
    path("", queue.bga_page, name="bga"),
    path("edit/", writing.edit_draft, name="edit-bga"),
    path("discard/", writing.discard, name="discard-bga"),
    path("take-back/", writing.take_back, name="take-back-bga"),
]
_project = [
    path("", projects.project_page, name="project"),
    path("proposal/", projects.redraw, name="redraw-proposal"),
    path("shape/", projects.shape, name="shape-project"),
    path("find/", projects.add_find, name="add-find"),
    path("invite/", projects.invite, name="invite-collaborator"),
    path("collaborators/<uuid:character_id>/", projects.consent, name="project-consent"),
]
_downtime: list[URLPattern | URLResolver] = [
    path("", writing.downtime, name="downtime"),
    path("queue/", queue.bga_queue, name="bga-queue"),
    path("release/", queue.release, name="release-answers"),
    path("answers/", queue.answers, name="bga-answers"),
    path("slots/", slots.slot_list, name="bga-slots"),
    path("slots/grant/", slots.grant, name="grant-bgas"),
    path("windows/<uuid:event_id>/", slots.extend, name="extend-window"),
    path("import/", imports.choose_file, name="import-bgas"),
    path("import/<uuid:upload_id>/", imports.preview, name="preview-bgas"),
    path("projects/", projects.project_list, name="projects"),
    path("projects/<uuid:project_id>/", include(_project)),
    path("of/<uuid:character_id>/", include(_character)),
    path("bgas/<uuid:bga_id>/", include(_bga)),
]

urlpatterns: list[URLPattern | URLResolver] = [path("c/<slug:slug>/downtime/", include(_downtime))]
