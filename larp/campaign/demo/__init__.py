"""The demo campaign. It is built through the same services as a real one."""

from django.conf import settings
from django.utils.module_loading import import_string

from larp.base.transactions import writing
from larp.campaign.campaigns.models import AccessKey, Campaign, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.demo import (
    deaths,
    desk,
    downtime,
    fields,
    formulas,
    joining,
    learning,
    mail,
    merging,
    outbox,
    paper,
    play,
    pools,
    registrations,
    skills,
    spreadsheets,
)
from larp.campaign.demo.campaign import SLUG, build_campaign
from larp.campaign.games import games
from larp.campaign.notices.models import Notice
from larp.campaign.people import keys

_LINK_NAME = "Demo"


@writing()
def ensure_demo() -> None:
    """Make the demo, unless it is there already."""
    _require_demo_database()
    if Campaign.objects.filter(slug=SLUG).exists():
        return
    crew = build_campaign()
    play.add_to_demo(crew)
    for part in (pools, fields, learning, skills):
        part.add_to_demo(crew)
    spreadsheets.add_to_demo(crew)
    for game in games():
        if game.demo:
            import_string(game.demo)(crew)
    for part in (downtime, outbox, registrations, paper, desk, formulas, merging, joining, deaths):
        part.add_to_demo(crew)
    mail.add_to_demo(crew)
    # Or a first look at a sheet would be at the making of the demo.
    Notice.objects.exclude(kind="item.received").update(is_read=True)
    keys.issue_token(crew[Role.STAFF], "Scoreboard")
    for role, viewer in crew.items():
        keys.create_key(viewer.member, AccessKey.Kind.LINK, role, _LINK_NAME)


@writing()
def demo_secrets() -> dict[Role, str]:
    """A working sign-in secret for each role, the same each time unless it was revoked."""
    _require_demo_database()
    links = AccessKey.objects.filter(kind=AccessKey.Kind.LINK, name=_LINK_NAME)
    secrets = {}
    for role in reversed(Role):
        link = links.filter(role=role).latest("id")
        secret = keys.personal_secret_of(link)
        secrets[role] = secret if secret and not link.revoked_at else _replace(link.member, role)
    return secrets


def _replace(member: Member, role: Role) -> str:
    return (
        keys.personal_secret_of(keys.create_key(member, AccessKey.Kind.LINK, role, _LINK_NAME))
        or ""
    )


def _require_demo_database() -> None:
    # Only here does a link give more than a player's rights.
    if not settings.DEMO:
        raise RuntimeError("The demo belongs in the demo's own database.")
