"""The forms that make a challenge, and that set its terms."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.challenges import services
from dueling.challenges.progress import Progress
from dueling.challenges.queries import get_challenge
from dueling.challenges.services import require_terms_right
from dueling.challenges.web.forms import TermsForm, ranked_field
from dueling.duels.seats import possible_pools
from larp.base.refusals import NotFound
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import picker_labels
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of_all
from larp.campaign.matches.invitations import opponents
from larp.campaign.web.forms import LongSelect, Values, form_page, posted, uuid_choice_field
from larp.campaign.web.pages import FORM, campaign_page, go, write


class SeatField(forms.ChoiceField):
    """Cleans to a character and their pool. One who is both kinds of caster is listed twice."""

    def __init__(self, viewer: Viewer, characters: Iterable[Character], **options: Any) -> None:
        campaign, characters = viewer.campaign, list(characters)
        balances = balances_of_all(characters, current_day(campaign))
        words = {"bones": campaign.bones_term.lower(), "mana": campaign.mana_term.lower()}
        self.seats: dict[str, tuple[Character, str]] = {}
        choices = [("", "Choose one")] if options["widget"] is LongSelect else []
        for each, label in picker_labels(characters, mark_npcs=True).items():
            pools = possible_pools(each, balances[each.pk], campaign.mana_rate) or {"": 0}
            for kind in sorted(pools, key=pools.__getitem__, reverse=True):
                key = f"{each.uuid} {kind}".strip()
                self.seats[key] = each, kind
                size = f"{pools[kind]} from {words[kind]}" if kind else "no pool"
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
        self.own = self.fields["challenger"] = SeatField(
            viewer, own, label="Your dueling pool", widget=forms.RadioSelect
        )
        self.fields["is_ranked"] = ranked_field(
            help_text="In a ranked duel, whoever ranks higher sets the terms and plays White."
        )


class RecordForm(TermsForm):
    is_accepted = forms.BooleanField(
        label="Both have accepted these terms", initial=True, required=False
    )

    def __init__(self, viewer: Viewer, data: Any) -> None:
        super().__init__(viewer, data)
        others = list(opponents(viewer))
        for name, hint in (
            ("challenger", "Plays Black."),
            ("challenged", "Plays White, unless it is ranked and the challenger ranks higher."),
        ):
            self.fields[name] = SeatField(viewer, others, help_text=hint, widget=LongSelect)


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
