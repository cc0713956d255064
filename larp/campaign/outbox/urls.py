from django.urls import path

from larp.campaign.outbox import api, web

pages = [
    path("refused-spends/", web.refused_list, name="refused-spends"),
    path("refused-spends/<uuid:spend_id>/record/", web.record, name="record-refused"),
    path("refused-spends/<uuid:spend_id>/dismiss/", web.dismiss, name="dismiss-refused"),
]

api_routes = [
    path("queued-spends/", api.Outbox.as_view(), name="api-queued-spend"),
    path("refused-spends/", api.RefusedSpendList.as_view(), name="api-refused-spends"),
    path(
        "refused-spends/<uuid:spend_id>/record/", api.Recording.as_view(), name="api-record-refused"
    ),
    path(
        "refused-spends/<uuid:spend_id>/dismiss/",
        api.Dismissal.as_view(),
        name="api-dismiss-refused",
    ),
]
