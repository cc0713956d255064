from django.urls import path

from dueling.web.boards import views

_ROOT = "c/<slug:slug>/duels/"

urlpatterns = [
    path(f"{_ROOT}boards/", views.all_boards, name="boards"),
    path(f"{_ROOT}<uuid:duel_id>/calls/<int:stamp>/answer/", views.answer, name="answer-call"),
]
