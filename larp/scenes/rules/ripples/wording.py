"""The wording of an Imbalance, and the moves that change it in a scene or on a sheet."""

from collections.abc import Sequence
from dataclasses import replace

from larp.base.bidi import without_controls
from larp.base.tabletop.fields import Choice, Field, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import quoted
from larp.scenes.rules.ripples.bearers import Bearer, Personal, imbalance_field
from larp.scenes.rules.ripples.flow import IMBALANCES
from larp.scenes.rules.ripples.imbalances import Draft, Imbalance, Wording
from larp.scenes.rules.ripples.kinds import FACULTIES, READY_WORDING


def wording_fields(choices: dict[str, Imbalance]) -> list[Field]:
    """The fields that word whichever of these is picked in a field named "imbalance"."""
    if len(choices) == 1:
        return _fields_for(*choices.values())
    return [
        replace(field, name=_name(field.name, key), shown_if=("imbalance", (key,)))
        for key, imbalance in choices.items()
        for field in _fields_for(imbalance)
    ]


def _name(field: str, key: str) -> str:
    return f"{field}_{key.replace(':', '_')}"


def _fields_for(imbalance: Imbalance) -> list[Field]:
    proposal = imbalance.draft if imbalance.draft and imbalance.draft.wording else None
    old = proposal.wording if proposal else imbalance.wording
    faculties = FACULTIES[imbalance.kind]
    usual = old.faculty if old else next(each for each in faculties if each != imbalance.declined)
    ready = {each: READY_WORDING[each][imbalance.rank - 1] for each in faculties}
    options = [
        Option(each, f"{each.title()}: {name}", help=acting_out)
        for each, (name, acting_out) in ready.items()
    ]
    # Words written for another rank are not offered again.
    kept = old if old and old.rank == imbalance.rank else Wording(imbalance.rank, usual)
    story = proposal or imbalance
    # Cutting it short must not part a name from its closing mark.
    cause = story.cause if len(story.cause) <= 200 else without_controls(story.cause)[:200]
    return [
        Choice("faculty", "Faculty that it limits", options, usual),
        Text("name", "Your own name for it", kept.name, longest=80, help="Or keep the one above."),
        Text("payoff", "Hoped-for payoff", story.payoff, help="A scene that might end it."),
        Text(
            "acting_out",
            "What acting it out looks like",
            kept.acting_out,
            help="Or keep the faculty's own.",
            is_advanced=True,
        ),
        Text("cause", "Cause", cause, is_advanced=True),
    ]


def read_draft(imbalance: Imbalance, values: Values) -> Draft:
    def said(field: str) -> str:
        return str(values[field if field in values else _name(field, values["imbalance"])])

    wording = Wording(imbalance.rank, said("faculty"), said("name"), said("acting_out"))
    return Draft(wording=wording, cause=said("cause"), payoff=said("payoff"))


def summary(wording: Wording) -> str:
    name, acting_out = wording.name_at(wording.rank), wording.acting_out_at(wording.rank)
    return f"{quoted(name)} ({wording.faculty}). {acting_out}"


def adopt(name: str, imbalance: Imbalance, values: Values, play: Play) -> None:
    draft = read_draft(imbalance, values)
    assert draft.wording
    imbalance.wording, imbalance.draft = draft.wording, None
    imbalance.cause, imbalance.payoff = draft.cause, draft.payoff
    play.tell(f"{name} now bears {summary(draft.wording)}", imbalance.severity)


class Reword(Personal):
    kind = "reword"
    label = "Reword an Imbalance"
    help = "The rank stays as it is."
    group = IMBALANCES
    needs_referee = True

    def fields(self, bearer: Bearer) -> Sequence[Field]:
        imbalances = sorted(bearer.condition.imbalances, key=lambda each: not each.needs_wording)
        choices = {str(each.number): each for each in imbalances}
        return [imbalance_field(imbalances), *wording_fields(choices)]

    def perform(self, bearer: Bearer, values: Values, play: Play) -> None:
        adopt(bearer.name, bearer.condition.numbered(values["imbalance"]), values, play)


class AskForOther(Personal):
    kind = "other_wording"
    label = "Ask for other wording"
    help = "If you would rather not portray it. You need give no reason, and the rank stays."
    group = IMBALANCES

    def check(self, bearer: Bearer) -> None:
        bearer.require_imbalance()
        if not self._worded(bearer):
            raise Illegal("not_worded", f"{bearer.name}'s Imbalance has no wording yet.")

    def fields(self, bearer: Bearer) -> Sequence[Field]:
        return [imbalance_field(self._worded(bearer))]

    def perform(self, bearer: Bearer, values: Values, play: Play) -> None:
        imbalance = bearer.condition.numbered(values["imbalance"])
        declined = (imbalance.draft and imbalance.draft.wording) or imbalance.wording
        assert declined
        imbalance.wording, imbalance.declined = None, declined.faculty
        if bearer.scene is not None:
            imbalance.draft = Draft("The player asked for other wording.")
        play.tell(f"{bearer.name}'s {imbalance.kind} Imbalance is to have other wording.")

    def _worded(self, bearer: Bearer) -> list[Imbalance]:
        imbalances = bearer.condition.imbalances
        return [each for each in imbalances if each.wording or (each.draft and each.draft.wording)]
