from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import NotFound, Refusal
from larp.base.tabletop.display import Fact
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.dice_forms.questions import Questions
from larp.campaign.web.pages import campaign_page, go
from larp.site.odds.services import Calculator, calculators_for, get_calculator
from larp.site.odds.web.chart import bar_chart


@campaign_page(Role.PLAYER)
def first_question(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    calculators = calculators_for(viewer)
    if not calculators:
        raise NotFound("dice system")
    game = calculators[0].game
    return go(viewer, "odds-question", game.key, game.questions[0].key)


@campaign_page(Role.PLAYER)
def answer(request: HttpRequest, viewer: Viewer, game: str, question: str) -> HttpResponse:
    """Answer an odds question. The address holds all of it, so it can be shared."""
    calculators = calculators_for(viewer)
    calculator = get_calculator(calculators, game)
    asked = calculator.get_question(question)
    form = Questions(asked.fields, request.GET, asked.example, prefix="")
    context = {
        "games": [each.game for each in calculators],
        "game": calculator.game,
        "question": asked,
        "form": form,
        "house_rules": _house_rules(calculator),
    }
    status = 400
    try:
        found = calculator.ask(viewer, asked, form.values) if form.is_valid() else None
    except Refusal as refusal:
        status = form.refuse(refusal)
        found = None
    if found is None:
        form.general_errors = form.general_errors or ["Mend what is marked below."]
    else:
        context |= {"answer": found, "charts": list(filter(None, map(bar_chart, found.charts)))}
    return render(request, "odds/calculator.html", context, status=200 if found else status)


def _house_rules(calculator: Calculator) -> list[Fact]:
    facts = []
    for field in calculator.game.settings:
        value = calculator.settings[field.name]
        words = {option.value: option.label for option in getattr(field, "options", ())}
        text = ("Yes" if value else "No") if isinstance(value, bool) else words.get(value, value)
        facts.append(Fact(field.label, str(text)))
    return facts
