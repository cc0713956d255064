from datetime import date

import pytest

from larp.campaign.campaigns.models import Event
from larp.campaign.learning.queries import knows
from larp.campaign.ledger.pools import add_pool
from larp.campaign.spreadsheets.importers import IMPORTERS
from tests.files import export_table
from tests.helpers import refused

FILES = {
    "fields": """name,belongs to,type,choices,seen by,changed by,private,at desk,group
Race,character,One choice,"Elf; Half-orc, tall",player,approval,no,shown,Background
Allergies,player,long text,,player,player,yes,alert,
""",
    "rituals": """Ritual,Secret,Bones,Fatigue,Activations,Cooperative,Full text
Ward of Ash,no,6,2,3,N,"=Two
lines"
The Widow's Knot,yes,12,4,,x,
""",
    "spells": "spell,cost,pool,summary\nSpark,1,,A light\nBribe,3,silver,\n",
    "skills": """skill,costs,prerequisites,price changes
Master Alchemy,"6 (+1 Bones), 8 (2 uses a day)",Alchemy 3 or teacher; Race: Elf,Race: Elf -1
Alchemy,"2, 3, 4",,
""",
}


def plan(viewer, table, data):
    importer = IMPORTERS[table]
    return importer.plan(viewer, importer.read(viewer, data.encode()))


def load(viewer, table, data, **options):
    importer = IMPORTERS[table]
    file = importer.read(viewer, data if isinstance(data, bytes) else data.encode())
    return importer.commit(viewer, file, **options).summary


def exported(viewer, table):
    return export_table(viewer, table, "csv").decode()


@pytest.fixture
def staff(cast):
    add_pool(cast.staff, "Silver", "lasting")
    for table, text in FILES.items():
        assert load(cast.staff, table, text).endswith("2 new, 0 changed, 0 unchanged")
    return cast.staff


def test_each_cell_lands_where_it_should(staff):
    campaign = staff.campaign
    ward, knot = campaign.rituals.all()
    assert (ward.is_secret, ward.activations, ward.text) == (False, 3, "=Two\nlines")
    assert (knot.is_secret, knot.is_cooperative, knot.fatigue_cost) == (True, True, 4)
    spells = campaign.spells.values_list("name", "pool__key", "is_secret")
    assert list(spells) == [("Spark", "mana", True), ("Bribe", "silver", True)]
    alchemy, master = campaign.skills.all()
    assert master.ranks == [{"cost": 6, "raises": "bones", "by": 1}, {"cost": 8, "uses": 2}]
    assert master.prerequisites[0]["any_of"][0] == {"skill": str(alchemy.uuid), "rank": 3}
    race, allergies = campaign.fields.all()
    assert [each.name for each in race.choices.all()] == ["Elf", "Half-orc, tall"]
    assert (allergies.is_private, allergies.at_desk) == (True, "alert")


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_export_changes_nothing_here_and_gives_the_same_elsewhere(cast, staff, extension):
    add_pool(cast.outsider, "Silver", "lasting")
    for table in FILES:
        data = export_table(staff, table, extension)
        assert load(staff, table, data).endswith("0 new, 0 changed, 2 unchanged")
        load(cast.outsider, table, data)
        here, there = (exported(each, table).split("\r\n") for each in (staff, cast.outsider))
        # All but the ids.
        assert [row[:-36] for row in here] == [row[:-36] for row in there]


def test_an_edited_export_renames_and_issues_an_erratum(staff):
    text = exported(staff, "skills").replace("Alchemy", "Brewing")
    assert load(staff, "skills", text).endswith("0 new, 2 changed, 0 unchanged")
    assert [each.name for each in staff.campaign.skills.all()] == ["Brewing", "Master Brewing"]
    assert staff.campaign.skills.first().versions.first().note == "From a spreadsheet"


@pytest.mark.parametrize(
    ("table", "text", "loss"),
    [
        ("rituals", "name,text\nWard of Ash,\n", "erased"),
        ("rituals", "name,secret\nThe Widow's Knot,no\n", "shown to everyone"),
        ("fields", "name,seen by\nRace,referees\n", "shown to more people"),
    ],
)
def test_erasing_or_revealing_needs_the_tick(staff, table, text, loss):
    assert [change.losses for change in plan(staff, table, text).changes] == [[loss]]
    with refused("losses_unconfirmed"):
        load(staff, table, text)


def test_what_becomes_secret_is_taken_from_those_who_never_learned_it(cast, staff):
    load(staff, "rituals", "name,secret\nWard of Ash,yes\n", allow_losses=True)
    assert not knows(cast.ysolde, staff.campaign.rituals.first())


@pytest.mark.parametrize(
    ("table", "text", "error"),
    [
        ("rituals", "name,bones\nNew,4\n", "fatigue: This field is required."),
        ("rituals", "name,bones\nWard of Ash,many\n", "bones needed: “many” is not a whole"),
        ("spells", "name,cost,pool\nNew,1,Bones\n", "pool: “Bones” is not a pool that players"),
        ("spells", "name,cost\nSpark,1\nSPARK,2\n", "name: This spell is also in row 2."),
        ("spells", "name,cost\n,1\n", "name: Give the spell's name."),
        ("skills", "name\nNew\n", "ranks: A skill needs at least one rank"),
        ("skills", "name,cost,needs\nA,1,B\nB,1,A\n", "prerequisites: That would make a circle"),
        ("fields", "name,kind\nNew,choice\n", "choices: Give at least one choice."),
        ("fields", "name,private,on card\nNew,yes,yes\n", "on card: A private field is never"),
    ],
)
def test_a_bad_row_names_its_column_and_its_cause(staff, table, text, error):
    errors = plan(staff, table, text).errors
    assert errors[max(errors)][0].startswith(error)


def test_a_sum_is_left_out_and_a_broken_summary_is_joined(staff):
    read = plan(staff, "spells", 'name,cost,pool,summary\nZap,2,Mana.,"It\nstings"\nTotal,2,,')
    assert [(x.name, x.draft.description) for x in read.changes] == [("Zap", "It stings")]
    assert read.notices == ["Row 3 is left out, as the other rows seem to be added up there."]


def test_a_question_keeps_the_events_that_ask_it(cast):
    def moot(year):
        day = date(year, 5, 2)
        return Event.objects.create(
            campaign=cast.campaign, name="Moot, in May", starts_on=day, ends_on=day, time_zone="UTC"
        )

    first, text = moot(2031), 'name,belongs to,asked only at\nCabin,registration,"moot, in may;"\n'
    load(cast.staff, "fields", text)
    assert cast.campaign.fields.get().only_at == [first]
    moot(2032)
    assert load(cast.staff, "fields", exported(cast.staff, "fields")).endswith("1 unchanged")
    assert "More than one event" in str(plan(cast.staff, "fields", text))
    assert "There is no event" in str(plan(cast.outsider, "fields", text))
    wrong = 'name,asked only at\nRace,"Moot, in May (2031-05-02);"\n'
    assert "Only a field of registrations" in str(plan(cast.staff, "fields", wrong))
