"""Who is in a scene: adding characters and extras, and taking them out."""

from collections.abc import Sequence
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import NotFound, Refusal
from larp.base.tabletop.fields import Choice, Field, Number, Option, Text, Values, clean
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.dice_forms.questions import PREFIX, Questions
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, write
from larp.scenes.scenes import services
from larp.scenes.scenes.access import require_referee
from larp.scenes.scenes.models import LONGEST_NAME, MOST_PRESENT
from larp.scenes.scenes.queries import get_scene, possible_characters
from larp.scenes.scenes.view import SceneView, view_scene
from larp.scenes.traits.rulesets import get_rules
from larp.scenes.traits.templates import templates_with_traits

_COUNT = Number("count", "How many", 1, MOST_PRESENT, 1, help="Several are numbered.")


class ParticipantForms:
    """The three ways to add people. The `adding` input says which form was sent."""

    def __init__(self, request: HttpRequest, viewer: Viewer, view: SceneView) -> None:
        self._request, self._viewer, self._scene = request, viewer, view.scene
        self.adding = request.POST.get("adding")
        self.characters = list(possible_characters(viewer, view.scene))
        self.ticked = request.POST.getlist("character")
        rules = get_rules(viewer.campaign, view.scene.system)
        self._templates = {str(each.uuid): each for each, _ in templates_with_traits(viewer, rules)}
        sources = [
            *(Option(key, each.name, group="Templates") for key, each in self._templates.items()),
            *(Option(name, name, group="Ready-made") for name in view.system.stock_npcs),
        ]
        name = Text("name", "Name", longest=LONGEST_NAME, help="Empty for the kind's own.")
        needed_name = Text("name", "Name", is_required=True, longest=LONGEST_NAME)
        self.npcs = self._questions("npcs", [Choice("source", "Kind", sources), name, _COUNT])
        self.extra = self._questions("extra", [needed_name, _COUNT])
        traits = view.system.trait_fields(view.scene.settings)
        self.traits = self._questions("extra", traits, PREFIX)
        self.error = ""

    def _questions(self, form: str, fields: Sequence[Field], prefix: str = "") -> Questions:
        data = self._request.POST if self.adding == form else None
        return Questions(fields, data, prefix=prefix, scope=form)

    def save(self) -> int | None:
        """Add those whom the form names. If it is refused, return the status for the page."""
        if self.adding == "npcs":
            return self._add_npcs()
        if self.adding == "extra":
            return self._add_extra()
        return self._add_characters()

    def _add_characters(self) -> int | None:
        # Not only the free, so that the service can name whoever has stopped being so.
        everyone = self._viewer.campaign.characters.all()
        chosen = [each for each in everyone if str(each.uuid) in self.ticked]
        try:
            if not self.ticked:
                raise Refusal("invalid", "Tick at least one character.")
            if len(chosen) < len(set(self.ticked)):
                raise NotFound("character")
            write(self._request, services.add_characters, self._viewer, self._scene, chosen)
        except Refusal as refusal:
            self.error = refusal.message
            return refusal.status
        return None

    def _add_npcs(self) -> int | None:
        if not self.npcs.is_valid():
            return 400
        values = clean(self.npcs.fields, self.npcs.values)
        source = values.pop("source")
        template = self._templates.get(source)
        origin = {"template": template} if template else {"stock": source}
        return self._add_extras(self.npcs, values | origin)

    def _add_extra(self) -> int | None:
        if not all([self.extra.is_valid(), self.traits.is_valid()]):
            return 400
        values = clean(self.extra.fields, self.extra.values)
        return self._add_extras(self.traits, values | {"traits": self.traits.values})

    def _add_extras(self, blamed: Questions, values: Values) -> int | None:
        try:
            write(self._request, services.add_extras, self._viewer, self._scene, **values)
        except Refusal as refusal:
            return blamed.refuse(refusal)
        return None


@campaign_page(Role.REFEREE, FORM)
def participants_page(request: HttpRequest, viewer: Viewer, scene_id: UUID) -> HttpResponse:
    scene = get_scene(viewer, scene_id)
    require_referee(viewer, scene)
    view = view_scene(viewer, scene)
    forms = ParticipantForms(request, viewer, view)
    status = forms.save() if request.method == "POST" else 200
    if status is None:
        return go(viewer, "scene-cast", scene.uuid)
    context = {"scene": scene, "view": view, "forms": forms}
    return render(request, "scenes/participants.html", context, status=status)


@campaign_page(Role.REFEREE, BUTTON)
def remove(request: HttpRequest, viewer: Viewer, scene_id: UUID) -> HttpResponse:
    scene = get_scene(viewer, scene_id)
    require_referee(viewer, scene)
    who = request.POST.get("who", "")
    names = {each.who: each.name for each in scene.participants.all()}
    if who not in names:
        raise NotFound("participant")
    with flash_result(request, f"{names[who]} has left the scene."):
        write(request, services.remove_participant, viewer, scene, who)
    return go(viewer, "scene-cast", scene.uuid)
