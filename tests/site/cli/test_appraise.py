import json

from larp.site.cli import main


def test_it_prints_a_heat_map_and_needs_no_data_folder(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("BONECASTER_DATA", str(tmp_path / "data"))
    assert main(["appraise", "(5,0)"]) == 0
    text = capsys.readouterr().out
    assert "4    2.   2.   2.   1x   1x   2.   2.   2." in text.splitlines()
    assert "Warning (few_squares)" in text
    assert "Remedy: (5,0)mR2." in text
    assert not (tmp_path / "data").exists()


def test_json(capsys):
    assert main(["appraise", "B", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert list(report) == ["reach", "warnings", "suggested_cost"]
    assert (len(report["reach"]), report["reach"]["a2"]) == (64, 32)
    assert [set(each) for each in report["warnings"]] == [{"code", "message"}]


def test_a_bad_movement_exits_2_with_its_position_and_cause(capsys):
    assert main(["appraise", "NL", "--json"]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert "at position 2, dialects disagree about L" in err
