"""Private and staff-only values are planted, then every page and reply is searched for them."""

import pytest
from django.test import Client

from larp.campaign.campaigns.models import AccessKey, AuditRecord
from larp.campaign.campaigns.roles import Role
from larp.campaign.fields.privacy import set_email, set_reader
from larp.campaign.fields.queries import waiting_proposals
from larp.campaign.fields.values import approve, refuse
from larp.campaign.notices.models import Notice
from larp.campaign.people import keys
from tests.cast import Script, browser_of
from tests.fields import define, put
from tests.registrations import ask
from tests.site.every_route.searching import READS, everything_seen_by, where

pytestmark = pytest.mark.any_database
PRIVATE = ("ASTHMA", "OLDWOUND", "UNWANTED", "SEEADOCTOR", "PENDING", "hidden@example.org")
STAFF_ONLY = ("TRAITOR", "SECRETHOOK", "ONCELOYAL")


@pytest.fixture
def planted(cast, scene):
    """Stored, past, refused and waiting values. Olive reads private fields, and Stan does not."""
    set_reader(cast.organiser, cast.staff.member, False)
    settings, fields = {"is_private": True, "changed_by": "approval", "at_desk": "alert"}, []
    for owner, holder in (("player", cast.player.member), ("character", cast.ysolde)):
        for last in ("PENDING", "UNWANTED"):
            field = define(cast, f"Health {len(fields)}", belongs_to=owner, **settings)
            fields.append(field)
            waiting = waiting_proposals(cast.organiser).filter(field=field)
            put(cast.organiser, field, holder, "OLDWOUND")
            put(cast.player, field, holder, "ASTHMA")
            approve(cast.organiser, waiting.get())
            put(cast.player, field, holder, last)
            if last == "UNWANTED":
                refuse(cast.organiser, waiting.get(), "SEEADOCTOR")
    registration = cast.player.member.registrations.get(uuid=scene.registration_id)
    medicines = ask(cast, "Medicines", is_private=True, at_desk="alert")
    for text in ("OLDWOUND", "ASTHMA"):
        put(cast.player, medicines, registration, text)
    put(cast.staff, ask(cast, "Plot", seen_by="staff", changed_by="staff"), registration, "TRAITOR")
    set_email(cast.player, cast.player.member, {"email": "hidden@example.org"})
    hook = define(cast, "SECRETHOOK", kind="choice", new_choices=["ONCELOYAL", "TRAITOR"])
    for choice in hook.options:
        put(cast.staff, hook, cast.ysolde, choice.name)
    return [*fields, hook]


def seen_by(viewer, scene, fields, client=None):
    """Every page, and then again with a query that asks for these fields by their ids."""
    client, ids = client or browser_of(viewer), [field.uuid for field in fields]
    seen = everything_seen_by(viewer, scene, client=client)
    query = {"show": ids, "sort": ids[0], "private": "1"} | {f"where.{each}": "*" for each in ids}
    for route in READS:
        if route.name in ("characters", "people") or "field" in route.name:
            seen[route.name] += scene.send(client, route, query).text
    return seen


@pytest.mark.parametrize("role", ["rival", "referee", "player"])
def test_players_and_referees_see_neither(cast, scene, planted, role):
    """The player is signed in by the link that any member of staff can see."""
    assert where(seen_by(getattr(cast, role), scene, planted), *PRIVATE, *STAFF_ONLY) == []


def test_unnamed_staff_see_nothing_private_by_password_or_by_token(cast, scene, planted):
    for client in (browser_of(cast.staff), Script(cast.staff)):
        seen = seen_by(cast.staff, scene, planted, client)
        assert where(seen, *PRIVATE) == []
        assert "api-character-fields" in where(seen, str(planted[-1].options[1].uuid))


def test_a_player_reads_their_own_on_pages_that_their_phone_does_not_store(cast, scene, planted):
    link, phone = keys.create_key(cast.player.member, AccessKey.Kind.LINK, Role.PLAYER), Client()
    phone.post("/in/", {"secret": keys.personal_secret_of(link)})
    seen = seen_by(cast.player, scene, planted, phone)
    assert where(seen, *STAFF_ONLY) == []
    assert where(seen, *PRIVATE) == [
        *("api-character-field-history", "api-character-fields", "api-email"),
        *("api-player-field-history", "api-player-fields", "api-registration"),
        *("character-field-history", "character-private-fields", "edit-email", "edit-registration"),
        *("my-details", "player", "player-field-history", "player-private-fields"),
    ]


def test_a_reader_meets_them_only_where_they_asked(cast, scene, planted):
    assert where(everything_seen_by(cast.organiser, scene), *PRIVATE) == [
        *("api-character-field-history", "api-character-fields", "api-desk-fields"),
        *("api-desk-screen", "api-email", "api-field-approvals", "api-player-field-history"),
        *("api-player-fields", "api-registration", "character-private-fields", "desk-person"),
        *("edit-email", "edit-registration", "field-approvals", "player", "player-private-fields"),
    ]


def test_the_log_and_notices_hold_no_value(planted):
    told = {
        "log": str(list(AuditRecord.objects.values_list("summary"))),
        "notices": str(list(Notice.objects.values_list("text"))),
    }
    assert where(told, *PRIVATE, "TRAITOR", "ONCELOYAL") == []
    assert where(told, "a private field") == ["log", "notices"]
