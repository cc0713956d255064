"""What people are in the middle of when the database stops taking writes."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from tests.faults.client import Client
from tests.helpers import form_values

NEW_CHARACTER, BACKUPS = "/c/demo/characters/new/", "/c/demo/backups/"


def unique(name):
    """Some tests share a site."""
    return f"{name} {uuid4().hex[:6]}"


class Camp:
    """A desk with a form filled in, a script with a spend to make, and someone about to scan."""

    def __init__(self, server):
        self.server, self.key = server, str(uuid4())
        self.desk, self.newcomer = Client.signed_in(server, "organiser"), Client(server)
        character = self.desk.create("characters/", name=unique("Al"), bones=9)
        self.character = f"characters/{character['id']}/"
        blank = form_values(self.desk.request("GET", NEW_CHARACTER))
        self.notes = unique('Owes <b>"Pell"</b> a favour')
        self.form = blank | {
            "name": unique("Wren the late"),
            "bones": "9",
            "staff_notes": self.notes,
        }

    def save_form(self):
        return self.desk.send_form(NEW_CHARACTER, self.form)

    def spend(self):
        spend = {"pool": "fatigue", "amount": 2}
        return self.desk.post(f"{self.character}spends/", spend, self.key)

    def scan(self):
        return self.newcomer.follow(self.server.demo_link("staff"))

    def back_up(self):
        """Returns what went wrong."""
        assert self.desk.send_form(f"{BACKUPS}now/", {}).status == 302
        return self.desk.get("backups/")["problem"]

    def is_refused(self, saying, spends=1, *, scans=True):
        """All at once. The form is then as the refusal's page would send it again."""
        attempts = [self.save_form, *[self.scan] * scans, *[self.spend] * spends]
        with ThreadPoolExecutor(len(attempts)) as pool:
            replies = list(pool.map(lambda attempt: attempt(), attempts))
        for reply in replies:
            assert (reply.status, saying in reply.text) == (503, True), reply.text
        assert replies[-1].json["code"] == "storage_unavailable"
        self.form = form_values(replies[0])
        assert self.form["staff_notes"] == self.notes

    def has_recovered(self):
        assert self.desk.get(self.character)["pools"]["fatigue"]["total"] == 0
        for _ in range(2):
            assert (self.save_form().status, self.spend().status) == (302, 201)
        assert self.scan().status == 302
        characters = self.newcomer.get("characters/?q=Wren")["results"]
        assert [each["staff_notes"] for each in characters].count(self.notes) == 1
        assert self.desk.get(self.character)["pools"]["fatigue"]["total"] == 2


def clocked_duel(staff):
    one, other = (
        staff.create("characters/", name=unique(name), bones=9)["id"] for name in ("Bo", "Cy")
    )
    challenge = staff.create("challenges/", challenger=one, challenged=other)
    path = f"challenges/{challenge['id']}/"
    terms = staff.create(f"{path}terms/", clock_seconds=600)
    staff.create(f"{path}acceptance/", version=terms["progress"]["version"])
    duel = f"duels/{staff.create(f'{path}opening/', waiver='A test')['duel']}/"
    staff.create(f"{duel}actions/", action="done", after=staff.get(duel)["number"])
    return duel
