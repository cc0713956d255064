from functools import cached_property

from larp.campaign.merging.queries import plan_deletion, plan_merge
from larp.campaign.people.members import add_member
from tests.site.every_route.route import STAFF, form, page

ROUTES = []
for noun, in_api in (("character", "character"), ("player", "member")):
    merging, deleting = ({"previewed": f"{{{noun}_{deed}}}"} for deed in ("merge", "deletion"))
    ROUTES += [
        *page(f"{noun}-twins", STAFF),
        *form(f"merge-{noun}", STAFF, merging),
        *form(f"delete-{noun}", STAFF, deleting),
        *form(f"api-{in_api}-merge", STAFF, merging | {"choices": {"name": "goes"}, "totals": {}}),
        *form(f"api-{in_api}-deletion", STAFF, deleting),
    ]


class Fingerprint:
    """Taken when it is first sent, since later tables add pools, which change a plan."""

    def __init__(self, planner, *arguments):
        self.planner, self.arguments = planner, arguments

    @cached_property
    def text(self):
        return self.planner(*self.arguments).fingerprint

    def __str__(self):
        return self.text


def furnish(cast, scene):
    twins = {
        "character": [cast.character(name) for name in ("Sir Reginald", "Sir Reginal")],
        "player": [add_member(cast.staff, name) for name in ("Zoë Müller", "Zoe Muller")],
    }
    scene.record_id = scene.twin_id = None
    for noun, (stays, goes) in twins.items():
        setattr(scene, f"{noun}_merge", Fingerprint(plan_merge, cast.staff, stays, goes))
        setattr(scene, f"{noun}_deletion", Fingerprint(plan_deletion, cast.staff, stays))
        for route in ROUTES:
            if ("character" in route.name) == (noun == "character"):
                twin = {"twin_id": goes.uuid} if "merge" in route.name else {}
                scene.overrides[route.name] = {"record_id": stays.uuid} | twin
