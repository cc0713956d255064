from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.fair_play import real_duel
from dueling.puzzles import queries, services, solving
from dueling.puzzles.descriptions import as_shown
from dueling.puzzles.finding.games import LONGEST_MATE
from dueling.study.web import study_context
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.pages import BUTTON, campaign_page, flash_result, go, page_url, write

_PAGE_SIZE = 50


@campaign_page(Role.PLAYER)
def puzzle_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    puzzles, daily = queries.visible_puzzles(viewer), queries.daily_puzzle(viewer.campaign)
    unfinished = sum(not each.is_finished for each in puzzles)
    context = {
        "real_duel": real_duel(viewer.member),
        "next": queries.next_puzzle(puzzles),
        "daily": daily and next((s for s in puzzles if s.puzzle.uuid == daily.puzzle.uuid), None),
        "lengths": [
            {
                "mate_in": length,
                "count": len(alike),
                "solved": sum(each.is_solved for each in alike),
                "next": queries.next_puzzle(alike),
            }
            for length in range(1, LONGEST_MATE + 1)
            if (alike := [each for each in puzzles if each.puzzle.mate_in == length])
        ],
        "search": queries.own_search(viewer),
        "may_search": unfinished < services.MOST_UNFINISHED,
        "page": Paginator(puzzles, _PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "puzzles/list.html", context)


@campaign_page(Role.PLAYER, BUTTON)
def find_more(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with flash_result(request):
        write(request, services.find_more, viewer)
    return go(viewer, "puzzles")


@campaign_page(Role.PLAYER)
def puzzle(request: HttpRequest, viewer: Viewer, puzzle_id: UUID) -> HttpResponse:
    board = solving.open_puzzle(viewer, puzzle_id)
    context = study_context(solving.state(board), page_url(viewer, "api-puzzle", puzzle_id))
    context |= as_shown(board.seen)
    return render(request, "puzzles/puzzle.html", context)


@campaign_page(Role.PLAYER)
def next_puzzle(request: HttpRequest, viewer: Viewer, puzzle_id: UUID) -> HttpResponse:
    queries.get_puzzle(viewer, puzzle_id)
    seen = queries.next_puzzle(queries.visible_puzzles(viewer), after=puzzle_id)
    return go(viewer, "puzzle", seen.puzzle.uuid) if seen else go(viewer, "puzzles")


@campaign_page(Role.STAFF)
def prop(request: HttpRequest, viewer: Viewer, puzzle_id: UUID) -> HttpResponse:
    seen = queries.get_puzzle(viewer, puzzle_id)
    secrets = [card["name"] for card in seen.cards.values() if card["rarity"] != "common"]
    return render(request, "puzzles/prop.html", as_shown(seen) | {"secrets": secrets})


@campaign_page(Role.STAFF)
def prop_solution(request: HttpRequest, viewer: Viewer, puzzle_id: UUID) -> HttpResponse:
    board = solving.open_puzzle(viewer, puzzle_id)
    context = as_shown(board.seen) | {"sentences": board.play_solution()}
    return render(request, "puzzles/solution.html", context)
