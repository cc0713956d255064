from django.urls import include, path

from larp.base.web.routes import Routes
from larp.scenes.scenes.api import bgas as bgas_api
from larp.scenes.scenes.api import playing, scenes
from larp.scenes.scenes.web import bgas, participants, scene_list, stories, table

_scene = [
    path("", table.scene_page, name="scene"),
    path("odds/", table.odds, name="scene-odds"),
    path("say/", table.narrate, name="narrate"),
    path("undo/", table.undo, name="undo-scene"),
    path("close/", table.close, name="close-scene"),
    path("edit/", scene_list.edit_scene, name="edit-scene"),
    path("cast/", participants.participants_page, name="scene-cast"),
    path("cast/remove/", participants.remove, name="leave-scene"),
    path("story/", stories.story, name="scene-story"),
    path("story.txt", stories.download, name="scene-text"),
]

pages: Routes = [
    path("scenes/", scene_list.scene_list, name="scenes"),
    path("scenes/new/", scene_list.new_scene, name="new-scene"),
    path("scenes/<uuid:scene_id>/", include(_scene)),
    path("downtime/bgas/<uuid:bga_id>/scenes/new/", bgas.new_scene, name="new-bga-scene"),
    path("downtime/bgas/<uuid:bga_id>/scenes/attach/", bgas.attach, name="attach-scene"),
]

_scene_api = [
    path("", scenes.SceneDetail.as_view(), name="api-scene"),
    path("candidates/", scenes.SceneCandidates.as_view(), name="api-scene-candidates"),
    path("characters/", scenes.SceneCharacters.as_view(), name="api-scene-characters"),
    path("extras/", scenes.SceneExtras.as_view(), name="api-scene-extras"),
    path("participants/<slug:who>/", scenes.SceneParticipant.as_view(), name="api-participant"),
    path("actions/", playing.SceneActions.as_view(), name="api-scene-actions"),
    path("odds/", playing.SceneOdds.as_view(), name="api-scene-odds"),
    path("narration/", playing.SceneNarration.as_view(), name="api-scene-narration"),
    path("undo/", playing.SceneUndo.as_view(), name="api-scene-undo"),
    path("close/", playing.SceneClosing.as_view(), name="api-scene-close"),
    path("story/", scenes.SceneStory.as_view(), name="api-scene-story"),
    path("text/", scenes.SceneText.as_view(), name="api-scene-text"),
]

api_routes: Routes = [
    path("scenes/", scenes.SceneList.as_view(), name="api-scenes"),
    path("scenes/systems/", scenes.SceneSystems.as_view(), name="api-scene-systems"),
    path("scenes/<uuid:scene_id>/", include(_scene_api)),
    path("bgas/<uuid:bga_id>/scenes/", bgas_api.BgaScenes.as_view(), name="api-bga-scenes"),
    path(
        "bgas/<uuid:bga_id>/scenes/<uuid:scene_id>/",
        bgas_api.BgaScene.as_view(),
        name="api-bga-scene",
    ),
]
