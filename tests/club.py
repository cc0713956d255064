"""A club's roster of any length, saved through the services for many."""

from larp.campaign.characters.roster import enrol_characters
from larp.campaign.fields.models import Field
from larp.campaign.fields.values import fill_in
from larp.campaign.learning.services import grant_all
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.stocks import give_items
from larp.campaign.people.members import add_players
from larp.campaign.skills.services import give_all
from tests.skills import POINTS, School


class Club:
    """Its skills raise a pool and give daily uses, and its favours belong to players."""

    def __init__(self, cast):
        self.cast, self.staff, self.school = cast, cast.staff, School(cast)
        add_pool(cast.staff, "Silver", "lasting", 5)
        add_pool(cast.staff, "Favours", "lasting", 2, belongs_to="player")
        self.elf = self.school.field()[0]
        self.culture = self.field("Culture")
        self.medical = self.field("Medical", belongs_to="player", is_private=True)
        self.lore = self.school.write("Lore", "1, 1, 1")
        self.hardy = self.school.write("Hardy", "1, 1")
        self.hardy.ranks = [{"cost": 1, "raises": "bones", "by": 2, "uses": 1}] * 2
        self.hardy.save()
        self.formulas = list(cast.campaign.formulas.filter(code__in=["SAL", "DRA"]))

    def field(self, name, **settings):
        return Field.objects.create(
            campaign=self.cast.campaign, name=name, name_key=name.lower(), **settings
        )

    def add_players(self, numbers):
        rows = {n: {"name": f"Player {n}", "email": f"p{n}@example.org"} for n in numbers}
        return add_players(self.staff, rows)

    def enrol(self, players):
        values = {"bones": 12, "totals": {POINTS: 9, "silver": 3, "favours": 4}}
        rows = {n: {"name": f"Hero {n}", "player": each, **values} for n, each in players.items()}
        return enrol_characters(self.staff, rows, reason="Imported")

    def equip(self, characters):
        def each_with(value):
            return {n: (character, value) for n, character in characters.items()}

        cells = {}
        for n, each in characters.items():
            cells[n, "race"] = self.elf.field, each, str(self.elf.uuid)
            cells[n, "culture"] = self.culture, each, "River"
            cells[n, "medical"] = self.medical, each.player, "Nut"
        fill_in(self.staff, cells)
        grant_all(self.staff, each_with(self.formulas), "Imported")
        give_all(self.staff, each_with({self.lore: 1, self.hardy: 2}), "Imported", raise_pools=True)
        items = [{"name": "Draught", "quantity": 2}, {"name": "Wand", "capacity": 5, "left": 3}]
        give_items(self.staff, each_with(items))

    def save(self, numbers):
        characters = self.enrol(self.add_players(numbers))
        self.equip(characters)
        return characters
