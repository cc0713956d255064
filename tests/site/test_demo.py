import pytest

from dueling.duels.models import Duel
from larp.arena.battles.models import Battle, BattleChallenge
from larp.campaign.accounts.models import User
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.demo import demo_secrets, ensure_demo
from larp.campaign.events.days import current_day
from larp.campaign.people.keys import find_link, revoke_links


def holder(secret):
    return Viewer.holding(find_link(secret)[0])


def test_the_demo_is_lively_and_has_a_link_but_no_password_for_each_role(db, settings):
    settings.DEMO = True
    ensure_demo()
    characters = Character.objects.all()
    assert 30 <= len(characters) <= 40
    assert {each.caster for each in characters} == set(Character.Caster.values)
    assert {each.status for each in characters} == set(Character.Status.values)
    assert current_day(Campaign.objects.get(slug="demo")).event.state == "open"
    statuses = set(Duel.objects.values_list("status", flat=True))
    assert statuses >= {"muster", "playing", "checkmate", "resignation", "ruling"}
    assert [battle.is_over for battle in Battle.objects.all()] == [False, True]
    assert BattleChallenge.objects.get().challenged.name == "Ysolde Varrow"
    assert not any(user.has_usable_password() for user in User.objects.all())

    secrets = demo_secrets()
    assert [holder(secrets[role]).role for role in Role] == list(Role)
    player = holder(secrets[Role.PLAYER])
    revoke_links(holder(secrets[Role.STAFF]), player.member)
    assert holder(demo_secrets()[Role.PLAYER]) == player


def test_the_demo_is_never_made_in_a_real_database(db):
    with pytest.raises(RuntimeError, match="own database"):
        ensure_demo()
