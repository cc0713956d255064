from django.urls import include, path

from larp.web.backups import views

_backups = [
    path("", views.backups, name="backups"),
    path("now/", views.back_up_now, name="back-up-now"),
    path("download/", views.download, name="download-backup"),
    path("camp/", views.send_to_camp, name="send-to-camp"),
    path("reopen/", views.reopen, name="reopen-site"),
]

urlpatterns = [path("c/<slug:slug>/backups/", include(_backups))]
