from larp.campaign.matches.log import Log
from larp.campaign.matches.models import Match


def test_a_log_reads_back_as_it_was_written_and_parses_only_what_is_asked_for(cast):
    match = Match.objects.create(campaign=cast.campaign, format_version=1, settings={})
    written = Log(match)
    for text in ("null", "12", 'A "quote" 🦴'):
        written.append(cast.referee, "move", {"n": 1}, {"text": text}, state={"zz": 1, "a": text})
    written.undo(cast.staff, {})

    log = Log(match)
    assert log.actions[0].text == "null"
    assert [step.text for step in log.actions] == [step.text for step in written.actions]
    assert [step.actor_name for step in log.actions] == ["Remy", "Remy", "Remy", "Stan"]
    assert log.undone_by(log.actions[3]) is log.actions[2]
    assert list(log.state_after(log.standing[-1]).items()) == [("zz", 1), ("a", "12")]
    assert not any("effects" in vars(step) for step in log.actions)
    assert log.actions[2].effects == {"text": 'A "quote" 🦴'}
    assert Log(match, through=2).standing[-1].number == 2
