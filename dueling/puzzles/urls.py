from django.urls import include, path

from dueling.puzzles import api, web
from larp.base.web.routes import Routes

_puzzle = [
    path("", web.puzzle, name="puzzle"),
    path("next/", web.next_puzzle, name="next-puzzle"),
    path("prop/", web.prop, name="puzzle-prop"),
    path("solution/", web.prop_solution, name="puzzle-solution"),
]

pages: Routes = [
    path("duels/puzzles/", web.puzzle_list, name="puzzles"),
    path("duels/puzzles/search/", web.find_more, name="find-puzzles"),
    path("duels/puzzles/<uuid:puzzle_id>/", include(_puzzle)),
]

_puzzle_api = [
    path("", api.PuzzleDetail.as_view(), name="api-puzzle"),
    path("hint/", api.PuzzleHint.as_view(), name="api-puzzle-hint"),
    path("solution/", api.PuzzleSolution.as_view(), name="api-puzzle-solution"),
]

api_routes: Routes = [
    path("puzzles/", api.PuzzleList.as_view(), name="api-puzzles"),
    path("puzzles/next/", api.NextPuzzle.as_view(), name="api-next-puzzle"),
    path("puzzles/daily/", api.DailyPuzzle.as_view(), name="api-daily-puzzle"),
    path("puzzles/search/", api.PuzzleSearch.as_view(), name="api-puzzle-search"),
    path("puzzles/<uuid:puzzle_id>/", include(_puzzle_api)),
]
