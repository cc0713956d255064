from django.urls import include, path

from larp.base.web.routes import Routes
from larp.scenes.scenes import api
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
    path("", api.SceneDetail.as_view(), name="api-scene"),
    path("candidates/", api.SceneCandidates.as_view(), name="api-scene-candidates"),
    path("characters/", api.SceneCharacters.as_view(), name="api-scene-characters"),
    path("extras/", api.SceneExtras.as_view(), name="api-scene-extras"),
    path("participants/<slug:who>/", api.SceneParticipant.as_view(), name="api-participant"),
    path("actions/", api.SceneActions.as_view(), name="api-scene-actions"),
    path("odds/", api.SceneOdds.as_view(), name="api-scene-odds"),
    path("narration/", api.SceneNarration.as_view(), name="api-scene-narration"),
    path("undo/", api.SceneUndo.as_view(), name="api-scene-undo"),
    path("close/", api.SceneClosing.as_view(), name="api-scene-close"),
    path("story/", api.SceneStory.as_view(), name="api-scene-story"),
    path("text/", api.SceneText.as_view(), name="api-scene-text"),
]

api_routes: Routes = [
    path("scenes/", api.SceneList.as_view(), name="api-scenes"),
    path("scenes/systems/", api.SceneSystems.as_view(), name="api-scene-systems"),
    path("scenes/<uuid:scene_id>/", include(_scene_api)),
    path("bgas/<uuid:bga_id>/scenes/", api.BgaScenes.as_view(), name="api-bga-scenes"),
    path(
        "bgas/<uuid:bga_id>/scenes/<uuid:scene_id>/",
        api.BgaScene.as_view(),
        name="api-bga-scene",
    ),
]
