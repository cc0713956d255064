import sqlite3
from contextlib import closing
from uuid import uuid4

from larp.base.names import sort_key
from larp.base.validation import name_key
from larp.campaign.backups import databases
from larp.campaign.campaigns.models import Member
from larp.campaign.characters.models import Cabal, Character
from larp.campaign.formulas.models import Formula
from larp.campaign.npcs.models import Template
from larp.campaign.rituals.models import Ritual
from tests.faults import releases

ALIKE = ["Eowyn", "Éowyn", "Mary Jane", "Mary-Jane", "Mueller", "Muller", "Müller", "Zed"]


def test_an_upgrade_sorts_every_stored_name_and_merges_nobody(db, tmp_path):
    backup, record = releases.unpack("0.1.0-ee9bceb", tmp_path)
    with closing(sqlite3.connect(backup)) as released, released:
        released.executemany(
            "INSERT INTO campaigns_member (uuid, campaign_id, name, name_key, role) "
            "SELECT ?, min(id), ?, ?, 'player' FROM campaigns_campaign",
            [(uuid4().hex, name, name_key(name)) for name in reversed(ALIKE)],
        )
    with databases.opened(backup):
        databases.migrate()
        assert [each.name for each in Member.objects.filter(name__in=ALIKE)] == ALIKE
        assert Member.objects.count() == record["campaigns_member"]["rows"] + len(ALIKE)
        for model in (Member, Cabal, Character, Formula, Ritual, Template):
            keys = dict(model.objects.values_list("name", "sort_key"))
            assert keys, model
            assert keys == {name: sort_key(name) for name in keys}
