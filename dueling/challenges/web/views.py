"""Making a challenge, setting its terms, and its one page, with that page's buttons.

The page follows the challenge live, and leads to the board.
"""

from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.challenges import services
from dueling.challenges.models import Challenge
from dueling.challenges.praxis import Place, bones_in_words, circle_of, may_use_items
from dueling.challenges.progress import Progress
from dueling.challenges.queries import challenge_between, get_challenge
from dueling.challenges.services import require_terms_right
from dueling.challenges.web.forms import TermsForm, ranked_field
from dueling.duels.seats import DRAWS_ON, possible_pools
from dueling.lessons.queries import is_newcomer
from dueling.table.changes import LONGEST_REASON
from dueling.table.sides import SIDES
from dueling.tournaments.queries import tournament_behind
from dueling.traditions.descriptions import describe_tradition
from larp.base.refusals import Conflict, NotFound
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import picker_labels
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters, plays
from larp.campaign.characters.turnout import put_expected_first
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of_all
from larp.campaign.live.admission import MOST_TOPICS
from larp.campaign.matches.invitations import opponents
from larp.campaign.rituals.queries import ritualists
from larp.campaign.web.forms import Values, form_page, posted, submit, uuid_choice_field
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, go, write


class SeatField(forms.ChoiceField):
    """Cleans to a character and their pool. One who is both kinds of caster is listed twice."""

    def __init__(self, viewer: Viewer, characters: Iterable[Character], **options: Any) -> None:
        campaign, characters = viewer.campaign, list(characters)
        balances = balances_of_all(characters, current_day(campaign))
        words = {"bones": campaign.bones_term.lower(), "mana": campaign.mana_term.lower()}
        self.seats: dict[str, tuple[Character, str]] = {}
        choices = [("", "Choose one")] if options["widget"] is forms.Select else []
        for each, label in picker_labels(characters, mark_npcs=True).items():
            pools = possible_pools(each, balances[each.pk], campaign.mana_rate) or {"": 0}
            for kind in sorted(pools, key=pools.__getitem__, reverse=True):
                key = f"{each.uuid} {kind}".strip()
                self.seats[key] = each, kind
                size = f"{pools[kind]} from {words[kind]}" if kind else "no budget"
                choices.append((key, f"{label}: {size}"))
        super().__init__(choices=choices, initial=choices[0][0] if choices else None, **options)

    def clean(self, value: Any) -> tuple[Character, str]:
        return self.seats[super().clean(value)]


class ChallengeForm(forms.Form):
    def __init__(self, viewer: Viewer, data: Any, rival: str) -> None:
        super().__init__(data, initial={"challenged": rival})
        own = fellow_characters(viewer).filter(player=viewer.member)
        self.fields["challenged"] = uuid_choice_field(
            opponents(viewer), label="Whom do you challenge?"
        )
        put_expected_first(viewer, self.fields["challenged"])
        self.own = self.fields["challenger"] = SeatField(
            viewer, own, label="Your dueling budget", widget=forms.RadioSelect
        )
        self.fields["is_ranked"] = ranked_field(
            help_text="In a ranked duel, whoever ranks higher sets the terms and plays White."
        )


class FriendlyForm(forms.Form):
    """Each opponent is a button. Only one with a player can answer it."""

    def __init__(self, viewer: Viewer, data: Any, playing: str) -> None:
        super().__init__(data)
        own = list(fellow_characters(viewer).filter(player=viewer.member))
        own.sort(key=lambda each: str(each.uuid) != playing)
        self.own = self.fields["challenger"] = SeatField(
            viewer, own, label="Your dueling budget", widget=forms.RadioSelect
        )
        self.fields["challenged"] = uuid_choice_field(
            opponents(viewer).exclude(player=None), label="Opponent"
        )
        if own:
            put_expected_first(viewer, self.fields["challenged"])


class RecordForm(TermsForm):
    is_accepted = forms.BooleanField(
        label="Both have accepted these terms", initial=True, required=False
    )

    def __init__(self, viewer: Viewer, data: Any) -> None:
        super().__init__(viewer, data)
        seats = SeatField(viewer, opponents(viewer), widget=forms.Select)
        for name, hint in (
            ("challenger", "Plays Black."),
            ("challenged", "Plays White, unless it is ranked and the challenger ranks higher."),
        ):
            self.fields[name] = deepcopy(seats)
            self.fields[name].help_text = hint
        put_expected_first(viewer, self.fields["challenger"], self.fields["challenged"])


@campaign_page(Role.PLAYER, FORM)
def new_challenge(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ChallengeForm(viewer, posted(request), request.GET.get("rival", ""))
    if form.is_bound and form.data.get("challenger") not in form.own.seats:
        raise NotFound("character")
    if not form.own.seats:
        if viewer.is_referee:
            return go(viewer, "record-challenge")
        return render(request, "challenges/new.html")

    def save(values: Values) -> HttpResponse:
        (own, pool), rival = values["challenger"], values["challenged"]
        is_ranked = bool(values["is_ranked"])
        challenge = write(request, services.issue, viewer, own, rival, is_ranked, pool)
        return go(viewer, "challenge", challenge.uuid)

    return form_page(request, form, save, "challenges/new.html")


@campaign_page(Role.PLAYER, FORM)
def offer_friendly(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = FriendlyForm(viewer, posted(request), request.GET.get("as", ""))
    if form.is_bound and form.data.get("challenger") not in form.own.seats:
        raise NotFound("character")

    def save(values: Values) -> HttpResponse:
        (own, pool), rival = values["challenger"], values["challenged"]
        # Two friends often tap each other at once.
        challenge = challenge_between(viewer, own, rival) or write(
            request, services.offer, viewer, own, rival, pool
        )
        return go(viewer, "challenge", challenge.uuid)

    widget: Any = form.fields["challenged"].widget
    choices = [each for each in widget.choices if each[0]] if form.own.seats else []
    # They come in groups only while an event says who is there.
    groups = choices if choices and isinstance(choices[0][1], list) else [("", choices)]
    return form_page(request, form, save, "challenges/friendly.html", groups=groups)


@campaign_page(Role.REFEREE, FORM)
def record_challenge(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = RecordForm(viewer, posted(request))

    def save(values: Values) -> HttpResponse:
        (black, black_pool), (white, white_pool) = values["challenger"], values["challenged"]
        details = (form.terms(), black_pool, white_pool, values["is_accepted"])
        challenge = write(request, services.record, viewer, black, white, *details)
        return go(viewer, "challenge", challenge.uuid)

    return form_page(request, form, save, "challenges/record.html")


@campaign_page(Role.PLAYER, FORM)
def set_terms(request: HttpRequest, viewer: Viewer, challenge_id: UUID) -> HttpResponse:
    challenge = get_challenge(viewer, challenge_id)
    if not challenge.is_pending:
        return go(viewer, "challenge", challenge.uuid)
    if request.method != "POST":
        require_terms_right(viewer, challenge)
    form = TermsForm(viewer, posted(request), challenge.terms)

    def save(_: Values) -> HttpResponse:
        write(request, services.set_terms, viewer, challenge, form.terms())
        return go(viewer, "challenge", challenge.uuid)

    context = {"challenge": challenge, "progress": Progress(viewer, challenge)}
    return form_page(request, form, save, "challenges/terms.html", **context)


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
        "is_newcomer": not progress.is_referee and progress.acts_for and is_newcomer(viewer),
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


class PoolForm(forms.Form):
    side = forms.ChoiceField(choices=[(side, side) for side in SIDES])
    draws_on = forms.ChoiceField(choices=[(kind, kind) for kind in DRAWS_ON])


class AcceptForm(forms.Form):
    version = forms.CharField(max_length=32)
    side = forms.ChoiceField(choices=[(side, side) for side in SIDES], required=False)


class ItemForm(forms.Form):
    item = forms.UUIDField()


class WaiverForm(forms.Form):
    reason = forms.CharField(max_length=LONGEST_REASON)


class CardsForm(forms.Form):
    game_day = forms.UUIDField()
    then_open = forms.BooleanField(required=False)

    def __init__(self, viewer: Viewer, challenge: Challenge, data: Any) -> None:
        super().__init__(data)
        # A refusal about anyone else would answer a guess at their Fatigue.
        self.seen = {place.character for place in Progress(viewer, challenge).own_places}
        places = {f"card-{place.character.uuid}": place for place in circle_of(challenge).places}
        self.places = {name: place for name, place in places.items() if name in data}
        for name, place in self.places.items():
            self.fields[name] = forms.IntegerField(label=place.character.name, min_value=0)

    def clean(self) -> None:
        """Refuse a figure left as offered if the sheet has changed, lest an undone spend return."""
        for name, place in self.places.items():
            offered = self.data.get(f"offered-{place.character.uuid}")
            is_stale = self.data[name] == offered != str(place.expected_on_card)
            if is_stale and place.character in self.seen:
                self.add_error(name, "The sheet changed after you looked. Check the card again.")


def _step(
    request: HttpRequest,
    viewer: Viewer,
    challenge_id: UUID,
    form: forms.Form,
    service: Callable[..., Challenge],
    arguments: Callable[[Values], Values] = dict,
    then: str = "",
) -> HttpResponse:
    """Run a button's service. Bad input is kept, and a late press leads to the live page."""
    challenge = get_challenge(viewer, challenge_id)

    def save(values: Values) -> HttpResponse:
        try:
            write(request, service, viewer, challenge, **arguments(values))
        except Conflict as refusal:
            messages.error(request, refusal.message)
        return go(viewer, then) if then else go(viewer, "challenge", challenge.uuid)

    outcome = submit(form, save)
    if isinstance(outcome, HttpResponse):
        return outcome
    return show(request, viewer, challenge, form, outcome)


@campaign_page(Role.PLAYER, BUTTON)
def choose_pool(request: HttpRequest, viewer: Viewer, challenge_id: UUID) -> HttpResponse:
    return _step(request, viewer, challenge_id, PoolForm(request.POST), services.choose_pool)


@campaign_page(Role.PLAYER, BUTTON)
def accept(request: HttpRequest, viewer: Viewer, challenge_id: UUID) -> HttpResponse:
    service = services.accept_and_open if request.POST.get("then_open") else services.accept
    return _step(request, viewer, challenge_id, AcceptForm(request.POST), service)


@campaign_page(Role.PLAYER, BUTTON)
def call_off(request: HttpRequest, viewer: Viewer, challenge_id: UUID) -> HttpResponse:
    return _step(request, viewer, challenge_id, forms.Form(request.POST), services.call_off)


@campaign_page(Role.PLAYER, BUTTON)
def ask(request: HttpRequest, viewer: Viewer, challenge_id: UUID) -> HttpResponse:
    form = forms.Form(request.POST)
    form.fields["character"] = uuid_choice_field(ritualists(viewer), label="Assistant")
    return _step(request, viewer, challenge_id, form, services.ask)


@campaign_page(Role.PLAYER, BUTTON)
def release(request: HttpRequest, viewer: Viewer, challenge_id: UUID) -> HttpResponse:
    challenge, form = get_challenge(viewer, challenge_id), forms.Form(request.POST)
    casters = viewer.campaign.characters.filter(pk__in=challenge.casters.values("character"))
    form.fields["character"] = uuid_choice_field(
        casters, label="Assistant", error_messages={"invalid_choice": "They have already left."}
    )
    # An assistant who leaves can no longer see the challenge.
    stays = viewer.is_referee or any(plays(viewer, each) for each in challenge.parties)
    return _step(
        request, viewer, challenge_id, form, services.release, then="" if stays else "duels"
    )


@campaign_page(Role.PLAYER, BUTTON)
def confirm(request: HttpRequest, viewer: Viewer, challenge_id: UUID) -> HttpResponse:
    form = CardsForm(viewer, get_challenge(viewer, challenge_id), request.POST)

    def arguments(values: Values) -> Values:
        cards = [(place.character, values[name]) for name, place in form.places.items()]
        return {"cards": cards, "game_day": values["game_day"]}

    service = services.confirm_and_perform if form["then_open"].data else services.confirm
    return _step(request, viewer, challenge_id, form, service, arguments)


@campaign_page(Role.PLAYER, BUTTON)
def perform(request: HttpRequest, viewer: Viewer, challenge_id: UUID) -> HttpResponse:
    return _step(request, viewer, challenge_id, forms.Form(request.POST), services.perform)


@campaign_page(Role.PLAYER, BUTTON)
def use_item(request: HttpRequest, viewer: Viewer, challenge_id: UUID) -> HttpResponse:
    return _step(request, viewer, challenge_id, ItemForm(request.POST), services.use_item)


@campaign_page(Role.REFEREE, BUTTON)
def waive(request: HttpRequest, viewer: Viewer, challenge_id: UUID) -> HttpResponse:
    return _step(request, viewer, challenge_id, WaiverForm(request.POST), services.waive)
