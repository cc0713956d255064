"""An export holds everything that an import reads, whatever things are called."""

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from larp.base.validation import name_key
from larp.campaign.campaigns.founding import found_campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.cabals import create_cabal
from larp.campaign.characters.roster import enrol_character
from larp.campaign.events.days import current_day
from larp.campaign.fields.definitions import create_field
from larp.campaign.fields.privacy import set_reader
from larp.campaign.fields.queries import Answers, fields_of
from larp.campaign.fields.values import fill_in
from larp.campaign.learning.catalogue import create_ability
from larp.campaign.learning.services import grant
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import set_total
from larp.campaign.ledger.stocks import give_items, held_by
from larp.campaign.ledger.totals import totals_of
from larp.campaign.people.members import add_players
from larp.campaign.rituals.models import Ritual
from larp.campaign.skills.models import Skill
from larp.campaign.skills.services import give_ranks
from larp.campaign.spreadsheets.roster.file import read_roster
from larp.campaign.spreadsheets.roster.plan import plan_import
from larp.campaign.spreadsheets.roster.saving import import_roster
from tests.files import export_table

AWKWARD = (
    *("None", "N/A", "-", "NPC", "Total", "(hidden)", "Ash", "Ash 2", "Ash x2", "2x Ash", "Ashe"),
    *("a; b", "a, b", '"a"', '6" nail', "=1+1", "007", "1.250", "O'Hara", "O\u2019Hara", "山田"),
    *("status", "id", "notes", "email", "Name", "Key (3 charges)", "[a]", "create", "TRUE"),
)
NAMES = st.sampled_from(AWKWARD) | st.text("aZé 1;,\"'()x=", min_size=1, max_size=6).map(
    lambda text: " ".join(text.split()) or "a"
)
TEXTS = st.just("") | NAMES
VALUES = {
    "text": TEXTS,
    "long_text": st.lists(NAMES, max_size=2).map("\n".join),
    "number": st.sampled_from(["", "0", "-4", "1.125", "1250", "0.0001"]),
    "yes_no": st.sampled_from(["", "yes", "no"]),
    "date": st.sampled_from(["", "2031-05-02"]),
}
ITEMS = st.fixed_dictionaries({"name": NAMES, "description": TEXTS}).flatmap(
    lambda item: st.sampled_from(
        [{}, {"quantity": 1}, {"quantity": 7}, {"capacity": 3, "left": 0, "opens_duels": True}]
    ).map(lambda sort: item | sort)
)


def names(most):
    return st.lists(NAMES, max_size=most, unique_by=name_key)


def some(things):
    return st.lists(st.sampled_from(things), unique=True, max_size=3) if things else st.just([])


def define(draw, viewers):
    """The same catalogues in each campaign."""
    fields = [
        {
            "name": name,
            "kind": (kind := draw(st.sampled_from([*VALUES, "choice", "choices"]))),
            "new_choices": [] if kind in VALUES else draw(names(3).filter(bool)),
            "belongs_to": draw(st.sampled_from(["player", "character"])),
            "is_private": draw(st.booleans()),
        }
        for name in draw(names(4))
    ]
    pools = {name: draw(st.sampled_from(["player", "character"])) for name in draw(names(2))}
    skills, rituals = draw(names(3)), draw(names(2))
    ranks = [{"cost": 1, "raises": "bones", "by": 1}, {"cost": 2}]
    for viewer in viewers:
        set_reader(viewer, viewer.member, True)
        for field in fields:
            create_field(viewer, field)
        for name, owner in pools.items():
            add_pool(viewer, name, "lasting", 3, belongs_to=owner)
        for name in skills:
            create_ability(viewer, Skill, {"name": name, "ranks": ranks})
        for name in rituals:
            terms = {"is_secret": True, "bones_needed": 1, "fatigue_cost": 1}
            create_ability(viewer, Ritual, {"name": name, **terms})


def populate(draw, viewer):
    campaign = viewer.campaign
    rows = {
        at: {"name": name, "is_namesake": True, "email": draw(st.sampled_from(["", "a@b.org"]))}
        for at, name in enumerate(draw(st.lists(NAMES, max_size=3)))
    }
    players = list(add_players(viewer, rows).values())
    cabals = [create_cabal(viewer, name, draw(st.booleans())) for name in draw(names(2))]
    for player in (None, *players):
        for name in draw(names(2)):
            details = {
                "name": name,
                "player": player,
                "cabal": draw(st.sampled_from([None, *cabals])),
                "status": draw(st.sampled_from(["active", "retired", "dead"])),
                "may_lead": draw(st.booleans()),
                "staff_notes": draw(TEXTS),
                "player_notes": draw(TEXTS),
                "bones": draw(st.integers(0, 900)),
                "full_mana": 0,
            }
            furnish(draw, viewer, enrol_character(viewer, details | {"caster": "both"}))
    for field in fields_of(campaign):
        ids = [str(each.uuid) for each in field.options]
        values = VALUES.get(field.kind, some(ids) if field.kind == "choices" else some(ids[:1]))
        holders = players if field.belongs_to == "player" else campaign.characters.all()
        fill_in(viewer, {each: (field, each, draw(values)) for each in holders})


def furnish(draw, viewer, character):
    campaign = viewer.campaign
    for skill in draw(some(list(campaign.skills.all()))):
        if rank := draw(st.integers(0, 2)):
            give_ranks(viewer, character, skill, rank)
        grant(viewer, character, [skill])
    rare = campaign.formulas.exclude(rarity="common")[:2]
    grant(viewer, character, draw(some([*campaign.rituals.all(), *rare])))
    give_items(viewer, {0: (character, draw(st.lists(ITEMS, max_size=3)))})
    for pool in campaign.pools.filter(kind="lasting"):
        if character.player or not pool.belongs_to_player:
            set_total(viewer, character, pool.key, draw(st.sampled_from([0, 3, 1250])), "Drawn")


def sheets(campaign):
    """Everything on every sheet, read without the export's help."""
    characters, fields = list(campaign.characters.all()), fields_of(campaign)
    members = list(campaign.members.filter(role="player"))
    answers, day = Answers(fields, [*characters, *members]), current_day(campaign)
    totals = totals_of(characters, day)

    def sheet(who):
        return (
            *(who.name, who.caster, who.status, who.may_lead, who.staff_notes, who.player_notes),
            who.cabal and (who.cabal.name, who.cabal.is_secret),
            [answers.text(field, who) for field in fields],
            [(each.pool.name, each.total) for each in totals[who.pk].values()],
            sorted((x.subject.kind, x.subject.name, x.rank) for x in who.grants.all()),
            [
                (x.name, x.description, x.is_stack, x.capacity, x.left, x.opens_duels)
                for x in held_by(who, day)
            ],
        )

    def played_by(pk):
        return sorted(repr(sheet(each)) for each in characters if each.player_id == pk)

    people = [
        (
            x.name,
            x.email,
            [answers.text(f, x) for f in fields if f.belongs_to == "player"],
            played_by(x.pk),
        )
        for x in members
    ]
    return played_by(None), sorted(people)


@settings(max_examples=20, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data(), extension=st.sampled_from(["csv", "xlsx"]))
def test_an_export_changes_nothing_and_gives_the_same_sheets_elsewhere(cast, data, extension):
    with transaction.atomic():
        here = cast.outsider
        there = Viewer.of(found_campaign(cast.owner, "There", "Olive", "UTC"))
        define(data.draw, (here, there))
        populate(data.draw, here)
        for with_private in (False, True):
            file = export_table(here, "characters", extension, with_private=with_private)
            again = plan_import(here, read_roster(here, file))
            assert (again.problems, again.errors, again.changes, again.additions) == (
                [],
                {},
                [],
                {},
            )
        import_roster(there, read_roster(there, file))
        assert sheets(there.campaign) == sheets(here.campaign)
        transaction.set_rollback(True)
