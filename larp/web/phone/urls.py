from django.urls import include, path

from larp.web.phone import refused, shell, snapshot

_campaign = [
    path("me/", shell.my_sheet, name="my-sheet"),
    path("me/snapshot/", snapshot.snapshot, name="sheet-snapshot"),
    path("refused-spends/", refused.refused_list, name="refused-spends"),
    path("refused-spends/<uuid:spend_id>/record/", refused.record, name="record-refused"),
    path("refused-spends/<uuid:spend_id>/dismiss/", refused.dismiss, name="dismiss-refused"),
]

urlpatterns = [
    path("worker.js", shell.service_worker, name="service-worker"),
    path("c/<slug:slug>/", include(_campaign)),
]
