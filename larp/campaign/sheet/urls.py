from django.urls import path

from larp.campaign.sheet.web import sheet, shell, snapshot

pages = [
    path("me/", shell.my_sheet, name="my-sheet"),
    path("me/plain/", shell.my_plain_sheet, name="my-plain-sheet"),
    path("me/snapshot/", snapshot.snapshot, name="sheet-snapshot"),
    path("characters/<uuid:character_id>/", sheet.sheet, name="sheet"),
]

site_pages = [
    path("worker.js", shell.service_worker, name="service-worker"),
]
