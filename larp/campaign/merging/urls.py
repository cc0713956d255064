from django.urls import path

from larp.base.web.routes import Routes
from larp.campaign.campaigns.models import Member
from larp.campaign.characters.models import Character
from larp.campaign.fields.models import Holder
from larp.campaign.merging import api, web

_MERGE = "<uuid:record_id>/merge/<uuid:twin_id>/"


def _pages_of(noun: str, model: type[Holder]) -> Routes:
    kind = {"model": model}
    return [
        path(f"{noun}s/<uuid:record_id>/merge/", web.choose_twin, kind, f"{noun}-twins"),
        path(f"{noun}s/{_MERGE}", web.merge, kind, f"merge-{noun}"),
        path(f"{noun}s/<uuid:record_id>/delete/", web.delete, kind, f"delete-{noun}"),
    ]


pages = [*_pages_of("character", Character), *_pages_of("player", Member)]

api_routes = [
    path(f"characters/{_MERGE}", api.CharacterMerge.as_view(), name="api-character-merge"),
    path(f"members/{_MERGE}", api.MemberMerge.as_view(), name="api-member-merge"),
    path(
        "characters/<uuid:record_id>/deletion/",
        api.CharacterDeletion.as_view(),
        name="api-character-deletion",
    ),
    path(
        "members/<uuid:record_id>/deletion/",
        api.MemberDeletion.as_view(),
        name="api-member-deletion",
    ),
]
