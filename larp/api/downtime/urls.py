from django.urls import URLPattern, URLResolver, include, path

from larp.api.downtime import bgas, projects

_project = [
    path("", projects.ProjectDetail.as_view(), name="api-project"),
    path("finds/", projects.ProjectFinds.as_view(), name="api-finds"),
    path("invitations/", projects.ProjectInvitations.as_view(), name="api-invitations"),
    path("consent/", projects.ProjectConsent.as_view(), name="api-project-consent"),
]
_campaign: list[URLPattern | URLResolver] = [
    path("characters/<uuid:character_id>/bga-slots/", bgas.BgaSlots.as_view(), name="api-slots"),
    path("events/<uuid:event_id>/bga-window/", bgas.BgaWindow.as_view(), name="api-window"),
    path("bgas/", bgas.BgaList.as_view(), name="api-bgas"),
    path("bgas/import/", bgas.BgaImport.as_view(), name="api-import-bgas"),
    path("bgas/release/", bgas.BgaRelease.as_view(), name="api-release"),
    path("bgas/<uuid:bga_id>/", bgas.BgaDetail.as_view(), name="api-bga"),
    path("bgas/<uuid:bga_id>/answer/", bgas.BgaAnswer.as_view(), name="api-answer-bga"),
    path("projects/", projects.ProjectList.as_view(), name="api-projects"),
    path("projects/<uuid:project_id>/", include(_project)),
]

urlpatterns: list[URLPattern | URLResolver] = [path("campaigns/<slug:slug>/", include(_campaign))]
