from larp.campaign.backups.snapshots import write_backup
from larp.campaign.backups.verification import verify
from larp.campaign.ledger.services import spend
from larp.campaign.people.keys import issue_link
from larp.campaign.people.members import add_member
from tests.campaign.backups.test_revoking import restore, slip_works
from tests.campaign.merging.test_merging import delete, merge


def test_a_restore_undoes_merges_and_deletions_but_revives_no_slip(racing_cast, tmp_path):
    cast = racing_cast
    twin, stray = cast.character("Isolde", cast.player), add_member(cast.staff, "Stray")
    spend(cast.player, twin, "fatigue", 2)
    links = [issue_link(cast.staff, each) for each in (stray, cast.rival.member)]
    write_backup(before := tmp_path / "before.sqlite3")
    merge(cast.staff, cast.ysolde, twin)
    merge(cast.staff, cast.player.member, cast.rival.member, choices={"link": "stays"})
    delete(cast.staff, stray)
    write_backup(after := tmp_path / "after.sqlite3")
    for file, count in ((before, 3), (after, 2)):
        restore(file)
        assert (cast.campaign.characters.count(), verify().differences) == (count, [])
        assert not any(map(slip_works, links))
