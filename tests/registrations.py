"""Registering, and reading an event's registrations by their players' names."""

from larp.campaign.registrations.services import register, update_registration
from tests.fields import define


def ask(cast, name, **settings):
    """Define a field that players fill in as they register."""
    usual = {"belongs_to": "registration", "seen_by": "player", "changed_by": "player"}
    return define(cast, name, **usual | settings)


def come(viewer, event, **changes):
    return register(viewer, event, viewer.member, changes)


def withdraw(viewer, registration):
    return update_registration(viewer, registration, {"state": "withdrawn"})


def states(event):
    return dict(event.registrations.values_list("player__name", "state"))
