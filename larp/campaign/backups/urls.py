from django.urls import path

from larp.campaign.backups import api
from larp.campaign.backups.web import views

pages = [
    path("backups/", views.backups, name="backups"),
    path("backups/now/", views.back_up_now, name="back-up-now"),
    path("backups/download/", views.download, name="download-backup"),
]

api_routes = [
    path("backups/", api.BackupStatus.as_view(), name="api-backups"),
]
