"""A challenge's one page. It follows the challenge live, and leads to the board."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.challenges.models import Challenge
from dueling.challenges.praxis import Place, bones_in_words, may_use_items
from dueling.challenges.progress import Progress
from dueling.challenges.queries import get_challenge
from dueling.tournaments.queries import tournament_behind
from dueling.traditions.descriptions import describe_tradition
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import picker_labels
from larp.campaign.characters.queries import plays
from larp.campaign.live.admission import MOST_TOPICS
from larp.campaign.rituals.queries import ritualists
from larp.campaign.web.pages import campaign_page, go


@campaign_page(Role.PLAYER)
def challenge_page(request: HttpRequest, viewer: Viewer, challenge_id: UUID) -> HttpResponse:
    return show(request, viewer, get_challenge(viewer, challenge_id))


def show(
    request: HttpRequest,
    viewer: Viewer,
    challenge: Challenge,
    failed: forms.Form | None = None,
    status: int = 200,
) -> HttpResponse:
    if challenge.duel:
        return go(viewer, "duel", challenge.duel.uuid)
    context: dict[str, object] = {"challenge": challenge, "form": failed}
    context["tournament"] = challenge.is_arranged and tournament_behind(challenge)
    if not challenge.is_pending:
        return render(request, "challenges/off.html", context, status=status)
    progress = Progress(viewer, challenge)
    tradition = progress.standing.tradition
    everyone = dict.fromkeys([*challenge.parties, *(p.character for p in progress.own_places)])
    own = [str(each.uuid) for each in everyone if plays(viewer, each)]
    context |= {
        "progress": progress,
        "tradition": tradition,
        "tradition_rules": tradition and describe_tradition(tradition),
        # A spend or an award changes what the page shows.
        "topics": ",".join([challenge.topic, *own][:MOST_TOPICS]),
    }
    context |= _praxis_context(request, viewer, progress)
    return render(request, "challenges/challenge.html", context, status=status)


def _praxis_context(request: HttpRequest, viewer: Viewer, progress: Progress) -> dict[str, object]:
    circle, campaign, own = progress.circle, viewer.campaign, progress.own_places
    if circle is None:
        return {}
    duelists = [progress.challenge.duelist(side) for side in progress.acts_for]
    is_gathering = 0 < len(circle.awaited) < len(circle.places) and not progress.is_stuck
    return {
        "circle": circle,
        "needed": bones_in_words(campaign, circle.requirement.bones),
        "short_so_far": is_gathering and circle.shortfall.words(campaign),
        "places": [(place, place in own, _typed(request, place)) for place in circle.places],
        "has_cards": any(not place.is_confirmed for place in own),
        "helpers": picker_labels(
            ritualists(viewer).exclude(pk__in=[p.character.pk for p in circle.places])
        ),
        "items_are_barred": not any(may_use_items(campaign, each) for each in duelists),
        "event": circle.today.running_event,
    }


def _typed(request: HttpRequest, place: Place) -> str | None:
    """The figure typed for a card, or None if it was left as the page offered it."""
    card, offered = (request.POST.get(f"{k}-{place.character.uuid}") for k in ("card", "offered"))
    return None if card == offered else card
