from django.urls import path

from larp.campaign.notices import api, web

pages = [
    path("characters/<uuid:character_id>/notices/", web.notice_list, name="notices"),
    path("notices/<uuid:notice_id>/read/", web.mark_read, name="read-notices"),
]

api_routes = [
    path("notices/", api.NoticeList.as_view(), name="api-notices"),
    path("notices/<uuid:notice_id>/read/", api.NoticeReading.as_view(), name="api-read-notices"),
]
