import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from django.utils.html import format_html

CHOICES = [
    ("", "Choose one"),
    ('<"a">', "Tom & <Jerry>"),
    (2, format_html("<b>{}</b>", "Marked")),
    ('At "the <fen>" {0}', [("b", "Bram {}"), ("c", 3)]),
]


@pytest.mark.parametrize(
    "attrs", [{}, {"id": "id_who", "class": 'a"b', "required": True, "disabled": False}]
)
@pytest.mark.parametrize(
    "kind", [forms.Select, forms.SelectMultiple, forms.RadioSelect, forms.CheckboxSelectMultiple]
)
def test_options_are_drawn_as_django_draws_them(kind, attrs):
    widget = kind(choices=CHOICES)
    ours, stock = (widget.render("w<o", "b", attrs, each) for each in (None, DjangoTemplates()))
    assert ours.split() == stock.split()


@pytest.mark.parametrize("value", [None, "", 0, True, '<"a">'])
@pytest.mark.parametrize(
    "kind",
    [
        forms.TextInput,
        forms.HiddenInput,
        forms.NumberInput,
        forms.CheckboxInput,
        forms.EmailInput,
        forms.Textarea,
    ],
)
def test_inputs_are_drawn_as_django_draws_them(kind, value):
    widget = kind({"min": 0, "data-x": "<'>", "required": True, "disabled": False})
    ours, stock = (widget.render("w<o", value, {}, each) for each in (None, DjangoTemplates()))
    assert ours.split() == stock.split()


def test_a_tick_on_its_own_is_drawn_as_django_draws_it():
    class Form(forms.Form):
        who = forms.MultipleChoiceField(choices=CHOICES, widget=forms.CheckboxSelectMultiple)

    ours, stock = (
        [f"{tick} {tick.tag()}".split() for tick in Form({"who": ["b"]}, renderer=each)["who"]]
        for each in (None, DjangoTemplates())
    )
    assert (len(ours), ours) == (5, stock)
