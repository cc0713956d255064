from django.urls import URLPattern, URLResolver, include, path

from larp.web.scenes import bgas, opening, participants, stories, table

_scene = [
    path("", table.scene_page, name="scene"),
    path("odds/", table.odds, name="scene-odds"),
    path("say/", table.narrate, name="narrate"),
    path("undo/", table.undo, name="undo-scene"),
    path("close/", table.close, name="close-scene"),
    path("edit/", opening.edit_scene, name="edit-scene"),
    path("cast/", participants.participants_page, name="scene-cast"),
    path("cast/remove/", participants.remove, name="leave-scene"),
    path("story/", stories.story, name="scene-story"),
    path("story.txt", stories.download, name="scene-text"),
]
_bga = [
    path("new/", bgas.new_scene, name="new-bga-scene"),
    path("attach/", bgas.attach, name="attach-scene"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("c/<slug:slug>/scenes/", opening.scene_list, name="scenes"),
    path("c/<slug:slug>/scenes/new/", opening.new_scene, name="new-scene"),
    path("c/<slug:slug>/scenes/<uuid:scene_id>/", include(_scene)),
    path("c/<slug:slug>/downtime/bgas/<uuid:bga_id>/scenes/", include(_bga)),
]
