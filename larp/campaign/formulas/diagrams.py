"""A movement as templates show it."""

from django.utils.safestring import SafeString, mark_safe

from dueling.rules import Movement
from dueling.rules.drawing import diagram_svg


def movement_in_words(text: str) -> str:
    return Movement.parse(text).describe()


def movement_diagram(text: str) -> SafeString:
    return mark_safe(diagram_svg(Movement.parse(text)))  # made of numbers alone
