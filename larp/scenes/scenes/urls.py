from django.urls import include, path

from larp.base.web.routes import Routes
from larp.scenes.scenes.api import views
from larp.scenes.scenes.web import scene_list, table

_scene = [
    path("", table.scene_page, name="scene"),
    path("odds/", table.odds, name="scene-odds"),
    path("say/", table.narrate, name="narrate"),
    path("undo/", table.undo, name="undo-scene"),
    path("close/", table.close, name="close-scene"),
    path("edit/", scene_list.edit_scene, name="edit-scene"),
    path("cast/", scene_list.participants_page, name="scene-cast"),
    path("cast/remove/", scene_list.remove, name="leave-scene"),
    path("story/", table.story, name="scene-story"),
    path("story.txt", table.download, name="scene-text"),
]

pages: Routes = [
    path("scenes/", scene_list.scene_list, name="scenes"),
    path("scenes/new/", scene_list.new_scene, name="new-scene"),
    path("scenes/<uuid:scene_id>/", include(_scene)),
    path("downtime/bgas/<uuid:bga_id>/scenes/new/", scene_list.new_bga_scene, name="new-bga-scene"),
    path("downtime/bgas/<uuid:bga_id>/scenes/attach/", scene_list.attach, name="attach-scene"),
]

_scene_api = [
    path("", views.SceneDetail.as_view(), name="api-scene"),
    path("candidates/", views.SceneCandidates.as_view(), name="api-scene-candidates"),
    path("characters/", views.SceneCharacters.as_view(), name="api-scene-characters"),
    path("extras/", views.SceneExtras.as_view(), name="api-scene-extras"),
    path("participants/<slug:who>/", views.SceneParticipant.as_view(), name="api-participant"),
    path("actions/", views.SceneActions.as_view(), name="api-scene-actions"),
    path("odds/", views.SceneOdds.as_view(), name="api-scene-odds"),
    path("narration/", views.SceneNarration.as_view(), name="api-scene-narration"),
    path("undo/", views.SceneUndo.as_view(), name="api-scene-undo"),
    path("close/", views.SceneClosing.as_view(), name="api-scene-close"),
    path("story/", views.SceneStory.as_view(), name="api-scene-story"),
    path("text/", views.SceneText.as_view(), name="api-scene-text"),
]

api_routes: Routes = [
    path("scenes/", views.SceneList.as_view(), name="api-scenes"),
    path("scenes/systems/", views.SceneSystems.as_view(), name="api-scene-systems"),
    path("scenes/<uuid:scene_id>/", include(_scene_api)),
    path("bgas/<uuid:bga_id>/scenes/", views.BgaScenes.as_view(), name="api-bga-scenes"),
    path(
        "bgas/<uuid:bga_id>/scenes/<uuid:scene_id>/",
        views.BgaScene.as_view(),
        name="api-bga-scene",
    ),
]
