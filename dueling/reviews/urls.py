from django.urls import include, path
from rest_framework.views import APIView

from dueling.reviews import api, web
from larp.base.web.routes import Routes


def _pages(kind: str) -> Routes:
    return [
        path("", web.review, name=f"{kind}-review"),
        path("lines/<int:after>/", web.other_lines, name=f"{kind}-lines"),
    ]


def _api(kind: str, review: type[APIView], line: type[APIView], opinion: type[APIView]) -> Routes:
    return [
        path("", review.as_view(), name=f"api-{kind}-review"),
        path("lines/<int:after>/", line.as_view(), name=f"api-{kind}-line"),
        path("lines/<int:after>/opinion/", opinion.as_view(), name=f"api-{kind}-opinion"),
    ]


_duel_api = _api("duel", api.DuelReview, api.DuelLine, api.DuelOpinion)
_practice_api = _api("practice", api.PracticeReview, api.PracticeLine, api.PracticeOpinion)

pages: Routes = [
    path("duels/<uuid:duel_id>/review/", include(_pages("duel"))),
    path("duels/practice/<uuid:practice_id>/review/", include(_pages("practice"))),
]

api_routes: Routes = [
    path("duels/<uuid:duel_id>/review/", include(_duel_api)),
    path("practice/<uuid:practice_id>/review/", include(_practice_api)),
]
