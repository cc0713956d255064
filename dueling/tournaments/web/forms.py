import re
from typing import Any

from django import forms

from dueling.challenges.web.forms import TermsForm
from dueling.duels.terms import Terms
from dueling.table.changes import LONGEST_REASON
from dueling.tournaments.models import MOST_ROUNDS, Pairing, Tournament
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import picker_labels
from larp.campaign.characters.pickers import CharactersField
from larp.campaign.characters.queries import fellow_characters, plays
from larp.campaign.characters.turnout import turnout_for
from larp.campaign.web.forms import form_field

FORMATS = [
    (Tournament.Format.SWISS, "Swiss: a few rounds, each against someone with a like score"),
    (Tournament.Format.ROUND_ROBIN, "Round robin: everyone meets everyone"),
    (Tournament.Format.KNOCKOUT, "Knockout: lose, and you are out"),
]


class DetailsForm(forms.Form):
    """What can still be changed after the start."""

    name = form_field(Tournament, "name")
    rounds = forms.IntegerField(
        label="Rounds of a Swiss",
        min_value=1,
        max_value=MOST_ROUNDS,
        required=False,
        help_text="Leave it empty for as many as the field needs.",
    )


class FloorsField(forms.CharField):
    def clean(self, value: Any) -> list[int]:
        words = super().clean(value).replace(",", " ").split()
        if not all(re.fullmatch("[0-9]+", word) for word in words):
            raise forms.ValidationError("Give whole numbers with commas between, such as 15, 25.")
        return [int(word) for word in words]


class TournamentForm(DetailsForm, TermsForm):
    format = forms.ChoiceField(choices=FORMATS, widget=forms.RadioSelect)
    division_floors = FloorsField(label="Divisions begin at", max_length=40, required=False)

    def __init__(self, viewer: Viewer, data: Any, tournament: Tournament | None = None) -> None:
        terms = tournament.terms if tournament else Terms(is_ranked=True)
        TermsForm.__init__(self, viewer, data, terms)
        del self.fields["stake_amount"], self.fields["stake_story"]
        self.initial = {**self.initial, "format": Tournament.Format.SWISS}
        if tournament:
            self.initial |= {
                name: getattr(tournament, name) for name in ("name", "format", "rounds")
            }
            self.initial["division_floors"] = ", ".join(
                map(str, sorted(tournament.division_floors))
            )
        self.fields["division_floors"].help_text = (
            f"Leave it empty for one field. “15, 25” makes three divisions by dueling budget "
            f"({viewer.campaign.bones_term.lower()}): under 15, 15 to 24, and 25 and over. "
            "Each has its own winner."
        )


class EntryForm(forms.Form):
    def __init__(self, viewer: Viewer, data: Any, entered: list[int]) -> None:
        super().__init__(data)
        field = self.fields["characters"] = CharactersField(
            fellow_characters(viewer), label="Who enters?"
        )
        # Only these are offered. Of anyone else, the service says why not.
        offered = [
            each
            for each in fellow_characters(viewer).exclude(pk__in=entered)
            if viewer.is_referee or plays(viewer, each)
        ]
        field.widget.choices = [(each.uuid, name) for each, name in picker_labels(offered).items()]
        self.has_choices = bool(field.widget.choices)
        # A player is offered only their own.
        self.turnout = turnout_for(viewer) if viewer.is_referee else None

    def ticks(self) -> dict[str, list[Any]]:
        """The tick-boxes of those who are `there`, and of the `others`."""
        groups: dict[str, list[Any]] = {"there": [], "others": []}
        for tick in self["characters"]:
            is_there = self.turnout and self.turnout.includes(tick.data["value"])
            groups["there" if is_there else "others"].append(tick)
        return groups


class VersionForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)


class PairForm(VersionForm):
    preview = forms.CharField(required=False)


class PairAgainForm(VersionForm):
    division = forms.IntegerField()
    even_played = forms.BooleanField(required=False)


class WaiverForm(VersionForm):
    reason = forms.CharField(max_length=LONGEST_REASON, help_text="It goes in each duel's log.")


class ResultForm(forms.Form):
    result = forms.ChoiceField(choices=[(each, each) for each in ("white", "draw", "black")])


class AwardForm(forms.Form):
    def __init__(self, data: Any, pairing: Pairing) -> None:
        super().__init__(data)
        is_decision = pairing.has_duel and not pairing.is_untouched
        verb = "goes through" if is_decision else "wins by forfeit"
        duelists = [each.character for each in (pairing.white, pairing.black) if each]
        white, black, *_ = [*picker_labels(duelists).values(), "Nobody"]
        self.fields["result"] = forms.ChoiceField(
            label="Decide the tie" if is_decision else "A forfeit",
            choices=[
                ("white_awarded", f"{white} {verb}"),
                ("black_awarded", f"{black} {verb}"),
                ("double_forfeit", "Neither goes through" if is_decision else "Both forfeit"),
            ],
            widget=forms.RadioSelect,
        )
        self.fields["reason"] = forms.CharField(
            max_length=LONGEST_REASON, required=is_decision, help_text="Everyone can read it."
        )
