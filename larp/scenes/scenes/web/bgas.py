"""Scenes that settle a BGA, and their stories in its answer."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from larp.base.refusals import Forbidden, Refusal
from larp.base.tabletop.fields import Values
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.access import get_bga, may_judge
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, page_url, write
from larp.scenes.scenes import bgas
from larp.scenes.scenes.models import LONGEST_TITLE, Scene
from larp.scenes.scenes.queries import get_scene
from larp.scenes.scenes.web.scene_list import opening_page


@campaign_page(Role.STAFF, FORM)
def new_scene(request: HttpRequest, viewer: Viewer, bga_id: UUID) -> HttpResponse:
    bga = get_bga(viewer, bga_id)
    if not may_judge(bga):
        raise Forbidden("Only staff answer, and never for their own characters.", "own_bga")

    def open_scene(asked: Values) -> Scene:
        return write(request, bgas.open_scene_for, viewer, bga, **asked)

    # Others in the scene read its title, so none of the BGA's words go into it.
    title = f"{bga.character.name} between games"[:LONGEST_TITLE]
    back = page_url(viewer, "bga", bga.uuid)
    return opening_page(request, viewer, open_scene, {"title": title}, bga=bga, back=back)


@campaign_page(Role.STAFF, BUTTON)
def attach(request: HttpRequest, viewer: Viewer, bga_id: UUID) -> HttpResponse:
    bga = get_bga(viewer, bga_id)
    try:
        scene = get_scene(viewer, UUID(request.POST.get("scene", "")))
    except ValueError:
        raise Refusal("invalid", "Choose a scene.") from None
    is_attached = "detach" not in request.POST
    with flash_result(
        request, f"Its story is {'now' if is_attached else 'no longer'} in the answer."
    ):
        write(request, bgas.attach_scene, viewer, bga, scene, is_attached)
    return go(viewer, "bga", bga.uuid)
