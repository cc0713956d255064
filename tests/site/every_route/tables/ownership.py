from dataclasses import replace

from larp.campaign.accounts.models import User
from larp.campaign.campaigns.roles import Role
from tests.site.every_route.route import ORGANISER, form, post

HEIR = {"heir": "{heir_id}"}
ROUTES = [
    *form("hand-over-site", ORGANISER, HEIR | {"is_sure": "on"}),
    *(replace(each, takes_tokens=False) for each in post("api-site-owner", ORGANISER, HEIR)),
]


def furnish(cast, scene):
    account = User.objects.create(username="hana")
    members = cast.campaign.members
    heir = members.create(name="Hana", name_key="hana", role=Role.ORGANISER, user=account)
    scene.heir_id = heir.uuid
