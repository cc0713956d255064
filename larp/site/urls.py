from django.urls import include, path

from larp.web import errors

_FEATURES = {
    "larp": (
        *("arena", "backups", "catalogue", "days", "desk", "downtime", "odds", "paper"),
        *("phone", "scenes", "spreadsheets", "stables", "traits", "workshop"),
    ),
    "dueling": (
        *("boards", "challenges", "lab", "ladder"),
        *("practice", "records", "tournaments", "traditions"),
    ),
}


def _packages(face: str) -> list[str]:
    features = (f"{top}.{face}.{name}" for top, names in _FEATURES.items() for name in names)
    return [*(f"{top}.{face}" for top in _FEATURES), *features]


urlpatterns = [
    path("api/v1/", include([path("", include(f"{each}.urls")) for each in _packages("api")])),
    *(path("", include(f"{package}.urls")) for package in _packages("web")),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
