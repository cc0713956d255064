import json

import pytest

from larp.arena.rules import balance as studies
from larp.arena.stables.house import set_house_numbers
from larp.arena.stables.unlockables import add_type
from larp.site.cli import balance, main
from larp.site.cli import with_campaign as balance_campaign
from larp.site.cli.arguments import build_parser


@pytest.fixture(autouse=True)
def played(monkeypatch):
    """The bouts. Side 0 wins each, unplayed."""
    bouts, measure = [], balance.measure
    monkeypatch.setattr(studies, "winner", lambda bout: bouts.append(bout) or 0)
    monkeypatch.setattr(balance, "measure", lambda each, **how: measure(each, workers=1, **how))
    return bouts


def test_it_reports_types_and_levels_with_a_progress_bar(capsys):
    assert main(["balance", "--battles", "30", "--seed", "4"]) == 0
    output = capsys.readouterr()
    for text in ("Gnash", "Level 3", "24% to 76%", "60 battles", "--seed 4", "More --battles"):
        assert text in output.out
    assert "30/30" in output.err


def test_json_is_one_line_and_names_the_seed_that_was_drawn(capsys, played):
    assert main(["balance", "classic", "--battles", "1", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert played[0].seed == f"{answer['seed']} classic 0"
    assert answer["rates"]["classic"][0] == {
        "name": "Human Soldier",
        "battles": 40,
        "score": {"value": 0.5, "low": 0.352, "high": 0.648},
    }


@pytest.mark.parametrize("battles", ["0", "-3", "many", "100001"])
def test_a_bad_number_of_battles_is_explained(capsys, battles):
    with pytest.raises(SystemExit):
        main(["balance", "--battles", battles])
    assert "is not a number from 1 to 100000" in capsys.readouterr().err


def test_the_verdict_claims_only_what_an_interval_shows():
    spans = {"Fair": (0.4, 0.6), "Ogre": (0.61, 0.8), "Mouse": (0.1, 0.39), "Wisp": (0.5, 0.7)}
    rates = [
        studies.Rate(name, 9, {"low": low, "high": high}) for name, (low, high) in spans.items()
    ]
    assert balance.verdict(rates[:1]) == "Every type scores 40% to 60%."
    assert "Too strong: Ogre. Too weak: Mouse. Too close to call: Wisp." in balance.verdict(rates)


def test_a_campaign_brings_its_types_and_numbers(cast, capsys, monkeypatch, played):
    monkeypatch.setattr(balance_campaign.connection, "close", lambda: None)
    add_type(cast.staff, {"name": "[b]Wisp"})
    set_house_numbers(cast.organiser, {"budget": 1, "thump_hp_1": 2})
    arguments = ["balance", "types", "--battles", "1", "--campaign", "camp"]
    assert balance_campaign.run(build_parser().parse_args(arguments)) == 0
    assert "[b]Wisp" in capsys.readouterr().out
    assert [card.hp for card in played[0].setup.teams[0].cards] == [2]
