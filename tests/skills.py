"""A campaign that sells skills, for the tests of them."""

from larp.campaign.fields.models import Choice, Field, Value
from larp.campaign.learning.catalogue import create_ability, revise_ability
from larp.campaign.ledger.services import set_total
from larp.campaign.skills import services
from larp.campaign.skills.models import Skill
from larp.campaign.skills.names import Names
from larp.campaign.skills.notation import COLUMNS
from larp.campaign.skills.offers import Shop

POINTS = "character-points"


class School:
    """Ysolde has 20 points. Terms are written in the notation, and she is the one who buys."""

    def __init__(self, cast):
        self.cast = cast
        if not cast.campaign.pools.filter(key=POINTS).exists():
            services.change_settings(cast.staff, {}, make_pool=True)
        self.set_points(20)

    def set_points(self, total, character=None):
        set_total(self.cast.staff, character or self.cast.ysolde, POINTS, total, "Earned")

    @property
    def points(self):
        return self.cast.total(POINTS)

    def require_approval(self, needs_approval=True):
        services.change_settings(self.cast.staff, {"needs_approval": needs_approval})

    def write(self, name, ranks="2, 4, 6", prerequisites="", **values):
        values |= {"name": name, "ranks": ranks, "prerequisites": prerequisites}
        return create_ability(self.cast.staff, Skill, self._read(values))

    def revise(self, skill, **values):
        return revise_ability(self.cast.staff, skill, self._read(values))

    def offer(self, skill, viewer=None):
        skill = Skill.objects.get(pk=skill.pk)
        return Shop(viewer or self.cast.player, self.cast.ysolde).offer(skill)

    def buy(self, skill, viewer=None):
        offer, viewer = self.offer(skill, viewer), viewer or self.cast.player
        return services.buy(viewer, self.cast.ysolde, skill, offer.rank or 1, offer.price or 0)

    def ranks(self):
        grants = self.cast.ysolde.grants.filter(skill__isnull=False)
        return dict(grants.values_list("skill__name", "rank"))

    def field(self, name="Race", choices=("Elf", "Dwarf"), **settings):
        """Returns its choices."""
        settings = {"kind": Field.Kind.CHOICES, "seen_by": Field.SeenBy.PLAYER} | settings
        field = self.cast.campaign.fields.create(name=name, name_key=name.lower(), **settings)
        return [
            Choice.objects.create(field=field, name=each, name_key=each.lower()) for each in choices
        ]

    def choose(self, choice):
        Value.objects.create(field=choice.field, character=self.cast.ysolde, choice=choice)

    def _read(self, values):
        names = Names(self.cast.staff)
        return values | {
            field: COLUMNS[field].read(text, names)
            for field, text in values.items()
            if field in COLUMNS and isinstance(text, str)
        }
