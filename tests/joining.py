"""Applying to the cast's campaign."""

from django.test import Client
from django.urls import reverse

from larp.campaign.fields import kinds
from larp.campaign.joining import applying, links
from larp.campaign.joining.contents import as_given
from larp.campaign.joining.models import Application


def join_secret(cast):
    return links.secret_of(links.current_link(cast.campaign) or links.open_link(cast.organiser))


def draft(cast, name="Nia", answers=None, skills=None, **details):
    """`answers` are in words, by field, and `skills` are ranks, by skill."""
    application = applying.start(join_secret(cast), {"player_name": name}, None, name)
    values = {
        str(field.uuid): as_given(field, kinds.from_words(field, text))
        for field, text in (answers or {}).items()
    }
    applying.change(application, {"character_name": "Wren", **details, **values})
    ranks = {skill.reference: rank for skill, rank in (skills or {}).items()}
    return applying.choose_skills(application, ranks)


def sent(cast, *args, **kwargs):
    return applying.send(draft(cast, *args, **kwargs))


def again(application):
    return Application.objects.get(uuid=application.uuid)


def open_link(secret, phone=None):
    return (phone or Client()).post(reverse("join"), {"secret": secret}, follow=True)


def own_page(application):
    return open_link(links.secret_of(application))
