from larp.campaign.camp.models import Laptop, Trip
from tests.site.every_route.route import ANYONE, ORGANISER, RANKS, STAFF, page, post

# These need a hosted site, a paired laptop or a laptop's key, and have tests of their own.
_NOT_HERE = ("take-to-camp", "bring-home", "carry-on-at-camp", "unpair-laptop", "reopen-site")
_STEPS = ("pair", "take", "download", "return", "upload", "finish")
_FOR_NOBODY = (*_NOT_HERE, "camp-setup", *(f"laptop-{step}" for step in _STEPS))

ROUTES = [
    *page("camp", ORGANISER),
    *post("camp", ORGANISER, but_not=[ORGANISER]),
    *post("revoke-laptop", ORGANISER),
    *page("api-camp", STAFF),
    *page("camp-setup", ANYONE),
    *page("camp-progress", ANYONE),
    *page("pairing-link", ANYONE),
    *(route for name in _FOR_NOBODY for route in post(name, ANYONE, but_not=RANKS)),
]


def furnish(cast, scene):
    laptop = Laptop.objects.create(name="Old laptop", owner="organiser", secret_hash="0" * 64)
    Trip.objects.create(laptop=laptop, state=Trip.State.HOME)
    scene.laptop_id = laptop.uuid
