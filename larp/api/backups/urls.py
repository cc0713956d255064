from django.urls import path

from larp.api.backups.views import BackupStatus

urlpatterns = [path("campaigns/<slug:slug>/backups/", BackupStatus.as_view(), name="api-backups")]
