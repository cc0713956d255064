"""The standing cast: one campaign with every role in it, and a second campaign beside it."""

from datetime import date

from django.test import Client
from django.urls import reverse

from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.seats import seat
from larp.arena.stables.house import switch_arena
from larp.base.transactions import writing
from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.accounts.services import create_account
from larp.campaign.campaigns.founding import found_campaign
from larp.campaign.campaigns.models import AccessKey, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.roster import enrol_character
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.learning.services import DEFAULT_SOURCE, learn
from larp.campaign.ledger.balances import balances_of
from larp.campaign.people import keys
from larp.campaign.people.members import add_member

PASSWORD = "nine lanterns burning"


class Cast:
    """Ysolde is `player`'s and knows the Salamander. Marrow is `rival`'s and knows the Dragon."""

    def __init__(self):
        password = NewPassword.choose(PASSWORD)
        self.owner = create_account("organiser", password, is_site_owner=True)
        self.organiser = Viewer.of(found_campaign(self.owner, "Camp", "Olive", "Europe/London"))
        self.campaign = self.organiser.campaign
        switch_arena(self.organiser, True)
        self.campaign.refresh_from_db()
        self.staff = Viewer.of(add_member(self.organiser, "Stan", Role.STAFF, "staff", password))
        self.referee = Viewer.of(
            add_member(self.organiser, "Remy", Role.REFEREE, "referee", password)
        )
        self.player = Viewer.of(add_member(self.staff, "Pat"))
        self.rival = Viewer.of(add_member(self.staff, "Riley"))
        self.ysolde = self.character("Ysolde", self.player, "SAL", caster="both", full_mana=8)
        self.marrow = self.character("Marrow", self.rival, "DRA", bones=28)

        elsewhere = Viewer.of(found_campaign(self.owner, "Elsewhere", "Olive", "UTC"))
        self.outsider = Viewer.of(add_member(elsewhere, "Otto", Role.ORGANISER, "otto", password))

    def character(self, name, player=None, *codes, **details):
        bones = 0 if details.get("caster") in ("mana", "none") else 20
        values = {"name": name, "player": player and player.member, "bones": bones, "full_mana": 0}
        values |= details
        character = enrol_character(self.staff, values)
        with writing():
            for code in codes:
                learn(self.staff, character, self.campaign.formulas.get(code=code), DEFAULT_SOURCE)
        return character

    def event(self, first=date(2031, 5, 2), last=date(2031, 5, 4), **details):
        values = {"name": "Spring", "starts_on": first, "ends_on": last} | details
        return events.create_event(self.staff, values)

    def duel(self, *actions, tradition="arcane", white=None, black=None):
        white, black = white or self.ysolde, black or self.marrow
        return self.play(duels.start_duel(self.referee, white, black, tradition), *actions)

    def duel_on(self, terms, white=None, black=None):
        """On these terms, with no challenge and no opening ritual."""
        seats = seat(white or self.ysolde), seat(black or self.marrow)
        with writing():
            return duels.begin_duel(self.referee, *seats, terms)

    def play(self, duel, *actions):
        for action in actions:
            duel = duels.play(self.referee, duel, LoadedDuel(duel).log.number, action)
        return duel

    def total(self, pool, character=None):
        return balances_of(character or self.ysolde, current_day(self.campaign))[pool].total

    def url(self, name, *args):
        return reverse(name, args=["camp", *(getattr(each, "uuid", each) for each in args)])


def browser_of(viewer, **options):
    """Signed in as they would be: by password if they have one, else by link."""
    client = Client(**options)
    member = Member.objects.get(pk=viewer.member.pk)
    if member.user:
        client.force_login(member.user, "django.contrib.auth.backends.ModelBackend")
    else:
        follow(client, keys.create_key(member, AccessKey.Kind.LINK, Role.PLAYER))
    return client


def follow(client, link):
    return client.post("/in/", {"secret": keys.secret_of(link)})


class Script(Client):
    """A script with a token, which sends JSON."""

    def __init__(self, viewer):
        self.token = keys.create_key(viewer.member, AccessKey.Kind.TOKEN, viewer.role, "test")
        super().__init__(headers={"authorization": f"Bearer {keys.secret_of(self.token)}"})

    def post(self, path, data=None, content_type="application/json", **options):
        return super().post(path, data, content_type, **options)

    def patch(self, path, data=None, content_type="application/json", **options):
        return super().patch(path, data, content_type, **options)
