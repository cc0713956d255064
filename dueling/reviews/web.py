from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.duels.blank_cards import BLANK_CARDS
from dueling.duels.table import shared_state
from dueling.reviews.graph import draw_graph
from dueling.reviews.models import review_topic
from dueling.reviews.queries import Subject, get_subject, study_board
from dueling.reviews.report import report
from dueling.study.web import study_context
from dueling.table import views
from dueling.table.sides import SIDES
from dueling.topics import DUELS, duel_topic
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.pages import campaign_page, page_url

_BOARDS = {"duel": "duel", "practice": "practice-board"}


@campaign_page(Role.PLAYER)
def review(request: HttpRequest, viewer: Viewer, **ids: UUID) -> HttpResponse:
    """The duel to step through. Its script asks for the review, if nobody has yet."""
    subject = get_subject(viewer, **ids)
    found, match_id = report(subject.known), subject.known.match.uuid
    context = {
        "state": _state(subject),
        "review": found,
        "graph": found["positions"] and draw_graph(found["positions"], found["mistakes"]),
        "mistakes_by_side": [
            (
                subject.names[side],
                side,
                [each for each in found["mistakes"] if each["side"] == side],
            )
            for side in sorted(SIDES, key=lambda side: side not in subject.own_sides)
        ],
        "closed_hands": [subject.names[side] for side in SIDES if side not in found["open_hands"]],
        "api_url": page_url(viewer, f"api-{subject.kind}-review", match_id),
        "board_url": page_url(viewer, _BOARDS[subject.kind], match_id),
        "topics": [review_topic(match_id), duel_topic(match_id), DUELS],
        "blank_cards": BLANK_CARDS,
    }
    return render(request, "reviews/review.html", context)


@campaign_page(Role.PLAYER)
def other_lines(request: HttpRequest, viewer: Viewer, after: int, **ids: UUID) -> HttpResponse:
    subject = get_subject(viewer, **ids)
    kind, match_id = subject.kind, subject.known.match.uuid
    api_url = page_url(viewer, f"api-{kind}-line", match_id, after)
    context = study_context(study_board(subject, after).state(), api_url) | {
        "review_url": f"{page_url(viewer, f'{kind}-review', match_id)}#{after}",
        "is_flipped": subject.own_sides == ("black",),
    }
    return render(request, "reviews/lines.html", context)


def _state(subject: Subject) -> views.Json:
    """The duel as any spectator sees it, with every step and card, so that none is fetched."""
    game = subject.known.game
    cards = views.known_cards(game, ())
    return {
        **shared_state(game),
        **{side: {"name": subject.names[side], **views.pool_state(game, side)} for side in SIDES},
        "own_sides": subject.own_sides,
        "acts_for": [],
        "steps": [views.past_state(step) for step in subject.known.steps],
        "cards": {code: views.drawn_card(card) for code, card in cards.items()},
    }
