from django.urls import include, path

from dueling.reviews import api, web
from larp.base.web.routes import Routes


def _pages(kind: str) -> Routes:
    return [
        path("", web.review, name=f"{kind}-review"),
        path("lines/<int:after>/", web.other_lines, name=f"{kind}-lines"),
    ]


def _api(kind: str) -> Routes:
    return [
        path("", api.DuelReview.as_view(), name=f"api-{kind}-review"),
        path("lines/<int:after>/", api.OtherLine.as_view(), name=f"api-{kind}-line"),
        path("lines/<int:after>/opinion/", api.LineOpinion.as_view(), name=f"api-{kind}-opinion"),
    ]


pages: Routes = [
    path("duels/<uuid:duel_id>/review/", include(_pages("duel"))),
    path("duels/practice/<uuid:practice_id>/review/", include(_pages("practice"))),
]

api_routes: Routes = [
    path("duels/<uuid:duel_id>/review/", include(_api("duel"))),
    path("practice/<uuid:practice_id>/review/", include(_api("practice"))),
]
