from django.urls import path

from dueling.api.boards.views import LiveBoardList

urlpatterns = [path("campaigns/<slug:slug>/boards/", LiveBoardList.as_view(), name="api-boards")]
