"""What every game in the calculator must keep to."""

from fractions import Fraction

import pytest

from larp.base.tabletop.fields import Number, clean
from larp.base.tabletop.illegal import Illegal
from larp.site.odds.calculator.games import GAMES

every_question = pytest.mark.parametrize(
    ("game", "question"),
    [(game, question) for game in GAMES.values() for question in game.questions],
    ids=lambda each: each.key,
)


def ask(key, question_key, values, **settings):
    question = next(each for each in GAMES[key].questions if each.key == question_key)
    return question.ask(values, clean(GAMES[key].settings, settings))


@every_question
def test_an_example_holds_just_what_must_be_given(game, question):
    for name in question.example:
        with pytest.raises(Illegal) as refused:
            clean(question.fields, {**question.example, name: None})
        assert refused.value.field == name


@every_question
def test_a_chart_is_whole_or_says_what_it_leaves_out(game, question):
    for chart in ask(game.key, question.key, question.example).charts:
        total = sum(outcome.odds for outcome in chart.outcomes)
        assert total == 1 or (0 < total < 1 and chart.note), chart.title


@every_question
def test_the_ends_of_every_range_give_odds(game, question):
    refusals = []
    # A race to its last round is slow, so it is run only once.
    usual = {**question.example, **({"rolls": 2} if question.key == "race" else {})}
    for field in (each for each in question.fields if isinstance(each, Number)):
        for value in (field.least, field.most):
            try:
                answer = ask(game.key, question.key, {**usual, field.name: value})
            except Illegal as illegal:
                refusals.append((field.name, illegal.field, field.is_advanced))
                continue
            assert all(0 <= chance.odds <= 1 for chance in answer.chances), (field.name, value)
    # Only an option that needs another may be refused, and then by its own name.
    assert all(name == blamed and is_advanced for name, blamed, is_advanced in refusals)


@pytest.mark.parametrize(
    ("key", "question", "values"),
    [
        ("mage-blade", "strike", {"tn": 14, "vs": 12, "by": 5}),
        ("ripples", "roll", {"dice": 7, "reach": 30, "modifier": 5}),
        ("ripples", "attack", {"dice": 7, "vs": 5}),
        ("ripples", "medicine", {"dice": 7, "treat": 15}),
        ("cortex", "action", {"pool": "3d8", "vs": "2d6"}),
        ("cortex", "reaction", {"pool": "3d8", "stop": 12}),
    ],
)
def test_the_counted_bars_add_up_to_the_answer(key, question, values):
    answer = ask(key, question, values)
    counted = [each.odds for each in answer.charts[0].outcomes if each.is_counted]
    assert sum(counted) == answer.chances[0].odds


def test_a_complex_task_is_graded_by_the_house_numbers():
    def grades(**settings):
        chart = ask("mage-blade", "complex", {"tns": "12", "reach": 0}, **settings).charts[1]
        return [each.odds * 20 for each in chart.outcomes]

    assert grades() == [8, 2, 2, 1, 7]
    assert grades(grade_factor=1, grade_width=3) == [8, 3, 3, 3, 3]


def test_fortune_saves_only_one_of_two_attacks():
    hit, miss = Fraction(5, 12), Fraction(7, 12)
    answer = ask("arena", "attack", {"dice": 1, "vs": 1, "fortune": True}, roll_ups=0)
    neither, _, both = (each.odds for each in answer.charts[0].outcomes)
    assert (neither, both) == (miss**3, hit**2 + 2 * miss * hit**2)


def test_an_even_race_is_even():
    own, rival = ask("mage-blade", "race", {"tn": 14, "vs": 14, "goal": 10, "rolls": 4}).chances
    assert 0 < own.odds == rival.odds < Fraction(1, 2)
