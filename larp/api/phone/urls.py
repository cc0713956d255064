from django.urls import include, path

from larp.api.phone import spends

_refused = [
    path("", spends.RefusedSpendList.as_view(), name="api-refused-spends"),
    path("<uuid:spend_id>/record/", spends.Recording.as_view(), name="api-record-refused"),
    path("<uuid:spend_id>/dismiss/", spends.Dismissal.as_view(), name="api-dismiss-refused"),
]

urlpatterns = [
    path("campaigns/<slug:slug>/queued-spends/", spends.Outbox.as_view(), name="api-queued-spend"),
    path("campaigns/<slug:slug>/refused-spends/", include(_refused)),
]
