"""The list of scenes, opening one, changing how it is run, who is in it, and its BGA."""

from collections.abc import Callable, Sequence
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import Forbidden, NotFound, Refusal
from larp.base.tabletop.fields import Choice, Field, Flag, Number, Option, Text, Values, clean
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.dice_forms.questions import PREFIX, Questions
from larp.campaign.dice_forms.revisions import Stored, revising_page
from larp.campaign.downtime.access import get_bga, may_judge
from larp.campaign.web.forms import posted
from larp.campaign.web.pages import (
    BUTTON,
    FORM,
    campaign_page,
    flash_result,
    go,
    page_url,
    paged,
    write,
)
from larp.scenes.scenes import bgas, services
from larp.scenes.scenes.models import LONGEST_NAME, LONGEST_TITLE, MOST_PRESENT, Scene
from larp.scenes.scenes.queries import (
    get_scene,
    possible_characters,
    require_referee,
    visible_scenes,
)
from larp.scenes.scenes.view import SceneView, view_scene
from larp.scenes.topics import SCENES
from larp.scenes.traits.pending_rulings import awaited_rulings
from larp.scenes.traits.rulesets import Rules, get_rules, systems_on
from larp.scenes.traits.templates import templates_with_traits

_TITLE = Text("title", "Title", is_required=True, longest=LONGEST_TITLE)
_DICE = Choice(
    "dice",
    "Dice",
    [
        Option(Scene.DiceMode.SERVER.value, "Bonecaster rolls", help="One tap, and it is done."),
        Option(Scene.DiceMode.REAL.value, "Real dice", help="Whoever rolls enters the faces."),
    ],
    help="The referee can do either for any roll.",
)
_HIDDEN = Flag(
    "is_hidden",
    "Hide it from players",
    help="You then make every choice. Its effects on their sheets still show.",
)

_COUNT = Number("count", "How many", 1, MOST_PRESENT, 1, help="Several are numbered.")


def rules_in_use(viewer: Viewer) -> list[Rules]:
    """The systems that are on. With none, raise NotFound."""
    if systems := systems_on(viewer.campaign):
        return systems
    raise NotFound("page")


@campaign_page(Role.PLAYER)
def scene_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {
        "systems": rules_in_use(viewer),
        "open_scenes": visible_scenes(viewer, is_open=True),
        "page": paged(request, visible_scenes(viewer, is_open=False)),
        "topic": SCENES,
        "awaited": awaited_rulings(viewer) if viewer.is_referee else (),
    }
    return render(request, "scenes/list.html", context)


@campaign_page(Role.REFEREE, FORM)
def new_scene(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def open_scene(asked: Values) -> Scene:
        return write(request, services.open_scene, viewer, **asked)

    return opening_page(request, viewer, open_scene, {}, back=page_url(viewer, "scenes"))


def opening_page(
    request: HttpRequest,
    viewer: Viewer,
    open_scene: Callable[[Values], Scene],
    initial: Values,
    **context: object,
) -> HttpResponse:
    systems, data = rules_in_use(viewer), posted(request)
    options = [Option(each.key, each.name, help=each.system.summary) for each in systems]
    fields = [_TITLE, Choice("system", "Rules", options), _DICE, _HIDDEN]
    common = Questions(fields, data, initial, prefix="")
    by_system = {
        each.key: Questions(each.system.opening_fields(each.settings), data, prefix=f"{each.key}-")
        for each in systems
    }
    chosen = common.values.get("system", systems[0].key)
    status = 400 if data is not None else 200
    if common.is_valid() and by_system[chosen].is_valid():
        own = by_system[chosen]
        try:
            scene = open_scene(clean(fields, common.values) | {"values": own.values})
            return go(viewer, "scene-cast", scene.uuid)
        except Refusal as refusal:
            is_own = any(field.name in refusal.fields for field in own.fields)
            status = (own if is_own else common).refuse(refusal)
    context |= {"common": common, "by_system": by_system, "chosen": chosen}
    return render(request, "scenes/new.html", context, status=status)


@campaign_page(Role.REFEREE, FORM)
def edit_scene(request: HttpRequest, viewer: Viewer, scene_id: UUID) -> HttpResponse:
    scene = get_scene(viewer, scene_id)
    require_referee(viewer, scene)
    fields = [_TITLE, _DICE, _HIDDEN]
    initial = {field.name: getattr(scene, field.name) for field in fields}

    def save(changes: Values, revision: int | None) -> HttpResponse:
        write(request, services.change_scene, viewer, scene, changes)
        return go(viewer, "scene", scene.uuid)

    back = page_url(viewer, "scene", scene.uuid)
    stored = Stored(fields, initial, revision=0)
    return revising_page(request, stored, save, title="Change the scene", back=back)


@campaign_page(Role.STAFF, FORM)
def new_bga_scene(request: HttpRequest, viewer: Viewer, bga_id: UUID) -> HttpResponse:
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
