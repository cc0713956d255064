from typing import Any, cast

from django import forms

from dueling.challenges.queries import check_proposal, known_terms
from dueling.duels.terms import LONGEST_STAKE, RANGES, Terms
from dueling.rules.tradition import MOST_SUMMONS
from dueling.traditions.queries import all_traditions, tradition_choices
from larp.base.names import sort_key
from larp.base.refusals import Invalid
from larp.base.validation import name_key
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.queries import formulas_as_seen

CUSTOM = "custom"
# Seconds each, and seconds added a move.
CLOCKS = {
    f"{seconds // 60}+{increment}": (seconds, increment)
    for seconds, increment in ((0, 0), (300, 3), (600, 5), (900, 10), (1800, 20))
}
# Where the form asks for a term under another name.
_ASKED_AS = {"clock_seconds": "minutes"}


def ranked_field(**options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label="Does it count?",
        choices=[("no", "Friendly"), ("yes", "Ranked: it counts on the ladder")],
        coerce=lambda answer: answer == "yes",
        required=False,
        initial="no",
        widget=forms.RadioSelect,
        **options,
    )


def _number(term: str, **options: Any) -> forms.IntegerField:
    least, most = RANGES[term]
    return forms.IntegerField(min_value=least, max_value=most, required=False, **options)


def _ticks(label: str) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple({"class": "bans"})
    return forms.MultipleChoiceField(label=label, required=False, widget=widget)


class TermsForm(forms.Form):
    """A duel's terms, shown by `challenges/terms_fields.html`. Only the tradition is required."""

    tradition = forms.ChoiceField(widget=forms.RadioSelect)
    is_ranked = ranked_field()
    clock = forms.ChoiceField(required=False, widget=forms.RadioSelect)
    minutes = forms.DecimalField(
        label="Minutes each",
        min_value=0,
        max_value=RANGES["clock_seconds"][1] // 60,
        required=False,
    )
    increment_seconds = _number("increment_seconds", label="Seconds added a move")
    level_pools = forms.BooleanField(label="Level both budgets to the lower", required=False)
    max_summons = _number("max_summons", label="Most summons a side")
    banned_types = _ticks("Banned types")
    banned_codes = _ticks("Banned formulas")
    stake_story = forms.CharField(
        label="A line of story",
        max_length=LONGEST_STAKE,
        required=False,
        help_text="Such as “The loser carries the winner's lantern until dawn”.",
    )
    stake_amount = _number("stake_amount", label="Or an amount that the loser burns")

    def __init__(self, viewer: Viewer, data: Any, terms: Terms | None = None) -> None:
        terms = terms or Terms()
        shown = known_terms(viewer, terms)
        super().__init__(data, initial=_initial(shown))
        self.viewer, self.has_unknown_bans = viewer, shown != terms
        campaign = viewer.campaign
        known = sorted(formulas_as_seen(viewer), key=lambda each: sort_key(each.name))
        types = {name_key(formula.type): formula.type for formula in known}
        clocks = [
            (key, f"{seconds // 60} min, plus {increment} s a move" if seconds else "No clock")
            for key, (seconds, increment) in CLOCKS.items()
        ]
        traditions = tradition_choices(campaign)
        if terms.tradition not in dict(traditions):
            kept = (each for each in all_traditions(campaign) if each.key == terms.tradition)
            traditions += [(each.key, f"{each.name} (retired)") for each in kept]
        for name, choices in {
            "tradition": traditions,
            "clock": [*clocks, (CUSTOM, "Another clock")],
            "banned_types": [
                (each, each.capitalize()) for each in sorted(types.values(), key=sort_key)
            ],
            "banned_codes": [(formula.code, formula.name) for formula in known],
        }.items():
            cast(forms.ChoiceField, self.fields[name]).choices = choices
        self.fields["stake_amount"].help_text = (
            f"Real {campaign.fatigue_term} or {campaign.mana_term}, whichever they dueled with. "
            "The winner gains none of it."
        )

    @property
    def shows_limits(self) -> bool:
        is_capped = str(self["max_summons"].value()) != str(MOST_SUMMONS)
        return is_capped or self.has_unknown_bans or self._holds("banned_types", "banned_codes")

    @property
    def shows_stake(self) -> bool:
        return self._holds("stake_story", "stake_amount")

    def clean(self) -> None:
        if self.errors:
            return
        if self.cleaned_data["clock"] == CUSTOM and not self.terms().clock_seconds:
            self.add_error("minutes", "Say how many minutes each side has.")
            return
        try:
            check_proposal(self.viewer, self.terms())
        except Invalid as refusal:
            for term, messages in refusal.fields.items():
                self.add_error(_ASKED_AS.get(term, term), list(messages))

    def terms(self) -> Terms:
        """The terms that a valid form holds."""
        values = self.cleaned_data
        seconds, increment = CLOCKS.get(values["clock"], (0, 0))
        if values["clock"] == CUSTOM:
            seconds = round((values["minutes"] or 0) * 60)
            increment = values["increment_seconds"] or 0
        return Terms(
            tradition=values["tradition"],
            max_summons=MOST_SUMMONS if values["max_summons"] is None else values["max_summons"],
            banned_types=tuple(sorted(set(values["banned_types"]))),
            banned_codes=tuple(sorted(set(values["banned_codes"]))),
            level_pools=values["level_pools"],
            clock_seconds=seconds,
            increment_seconds=increment,
            is_ranked=bool(values.get("is_ranked")),
            stake_story=values.get("stake_story", ""),
            stake_amount=values.get("stake_amount") or 0,
        )

    def _holds(self, *names: str) -> bool:
        return any(self[name].value() for name in names if name in self.fields)


def _initial(terms: Terms) -> dict[str, Any]:
    clock = terms.clock_seconds, terms.increment_seconds
    return terms.to_json() | {
        "is_ranked": "yes" if terms.is_ranked else "no",
        "clock": next((key for key, preset in CLOCKS.items() if preset == clock), CUSTOM),
        "minutes": f"{terms.clock_seconds / 60:g}" if terms.clock_seconds else None,
        "stake_amount": terms.stake_amount or None,
    }
