"""Template tags for stables, built in to every template."""

from django import template

from larp.arena.stables.figures import figures_of

register = template.Library()
register.filter(figures_of)
