"""Defining a campaign's own fields and filling them in, by their words."""

from larp.base.edits import Edit
from larp.campaign.fields import kinds
from larp.campaign.fields.definitions import create_field
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import Answers
from larp.campaign.fields.values import Cell, change_values


def define(cast, name, **settings):
    return create_field(cast.staff, {"name": name} | settings)


def put(viewer, field, holder, words, **guard):
    """`seen=` says which value the viewer means to replace."""
    given = kinds.from_words(field, words) if field.has_choices else words
    seen = {"it": guard["seen"]} if guard else {}
    change_values(viewer, {"it": Cell(field, holder)}, Edit({"it": given}, seen))


def text_of(field, holder):
    field = Field.objects.get(pk=field.pk)
    return Answers([field], [holder]).text(field, holder)
