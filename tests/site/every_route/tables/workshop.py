from tests.site.every_route.route import ANYONE, MEMBER, STAFF, form, page, post

DESIGN = {
    "name": "Grave Moth",
    "movement": "(4,0)mR2",
    "type": "beast",
    "icon": "fairy",
    "flavour": "Dust on its wings.",
    "cost": 3,
    "limit": 2,
    "rarity": "rare",
}

ROUTES = [
    *page("workshop", MEMBER),
    *page("design-preview", MEMBER),
    *form("new-formula", STAFF, DESIGN | {"code": "MOTH"}),
    *form("edit-formula", STAFF, DESIGN | {"note": "Too strong"}),
    *post("api-appraise", ANYONE, {"movement": "(4,0)"}),
]
