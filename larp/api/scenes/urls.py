from django.urls import URLPattern, URLResolver, include, path

from larp.api.scenes import bgas, playing, scenes

_scene = [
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
_campaign: list[URLPattern | URLResolver] = [
    path("scenes/", scenes.SceneList.as_view(), name="api-scenes"),
    path("scenes/systems/", scenes.SceneSystems.as_view(), name="api-scene-systems"),
    path("scenes/<uuid:scene_id>/", include(_scene)),
    path("bgas/<uuid:bga_id>/scenes/", bgas.BgaScenes.as_view(), name="api-bga-scenes"),
    path(
        "bgas/<uuid:bga_id>/scenes/<uuid:scene_id>/", bgas.BgaScene.as_view(), name="api-bga-scene"
    ),
]

urlpatterns: list[URLPattern | URLResolver] = [path("campaigns/<slug:slug>/", include(_campaign))]
