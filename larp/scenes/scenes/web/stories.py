"""A scene's whole story, to read, print or keep."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.pages import campaign_page
from larp.scenes.scenes.access import may_referee
from larp.scenes.scenes.queries import get_scene
from larp.scenes.scenes.story import story_of, story_text


@campaign_page(Role.PLAYER)
def story(request: HttpRequest, viewer: Viewer, scene_id: UUID) -> HttpResponse:
    scene = get_scene(viewer, scene_id)
    is_referee = may_referee(viewer, scene)
    with_undone = is_referee and "undone" in request.GET
    context = {
        "scene": scene,
        "is_referee": is_referee,
        "with_undone": with_undone,
        "story": story_of(viewer, scene, with_undone=with_undone),
    }
    return render(request, "scenes/story.html", context)


@campaign_page(Role.PLAYER)
def download(request: HttpRequest, viewer: Viewer, scene_id: UUID) -> HttpResponse:
    scene = get_scene(viewer, scene_id)
    name = f"{slugify(scene.title, allow_unicode=True) or 'scene'}.txt"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(story_text(viewer, scene), "text/plain; charset=utf-8", headers=headers)
