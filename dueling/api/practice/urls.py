from django.urls import include, path

from dueling.api.practice import views

_one = [
    path("", views.PracticeDetail.as_view(), name="api-practice"),
    path("hands/<slug:side>/", views.PracticeHand.as_view(), name="api-practice-hand"),
    path("history/", views.PracticeHistory.as_view(), name="api-practice-history"),
    path("record/", views.PracticeRecord.as_view(), name="api-practice-record"),
    path("actions/", views.PracticeAction.as_view(), name="api-practice-play"),
    path("take-back/", views.PracticeTakeBack.as_view(), name="api-practice-take-back"),
    path("resignation/", views.PracticeResignation.as_view(), name="api-practice-resign"),
]

urlpatterns = [
    path("campaigns/<slug:slug>/practice/", views.PracticeList.as_view(), name="api-practices"),
    path("campaigns/<slug:slug>/practice/<uuid:practice_id>/", include(_one)),
]
