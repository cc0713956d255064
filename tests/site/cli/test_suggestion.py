import json

from dueling import engine
from larp.site.cli import main

ROOK = {"movement": "R", "cost": 10, "limit": 1}
PIECES = {"g6": "white wizard", "a1": "white GAR", "g8": "black wizard", "c5": "black pawn"}
RECORD = {
    "tradition": "arcane",
    "white": {"pool": 10, "grimoire": {"GAR": ROOK}},
    "black": {"pool": 20, "grimoire": {"AA": ROOK, "BB": ROOK, "CC": ROOK}},
    "position": {"pieces": PIECES},
    "actions": [],
}


def judged(tmp_path, capsys, changes, *flags):
    file = tmp_path / "records"
    file.write_text("\n".join(json.dumps(RECORD | each) for each in changes))
    main(["judge", str(file), *flags])
    return capsys.readouterr().out


def test_it_is_for_the_position_that_the_verdict_describes(tmp_path, capsys):
    changes = [{}, {"actions": ["a1b2"]}, {"actions": ["a1a8"]}]
    changes.append({"result": {"ending": "agreement"}})
    lines = judged(tmp_path, capsys, changes, "--json", "--suggest").splitlines()
    assert [json.loads(line)["suggestion"] for line in lines] == ["a1a8", "a1a8", None, None]
    assert "suggestion" not in judged(tmp_path, capsys, [{}], "--json")
    words = judged(tmp_path, capsys, changes[1:3], "--suggest")
    assert "Suggestion: a1a8. White's" in words
    assert "Suggestion: none, since the duel is over." in words


def test_the_engine_is_told_only_what_the_record_has_shown(tmp_path, capsys, monkeypatch):
    told = []

    def choose(duel, level, known, patience):
        told.append((level, known))
        return duel.legal_actions()[0]

    monkeypatch.setattr(engine, "choose_action", choose)
    actions = [
        {"position": {"pieces": PIECES | {"b4": "black AA"}}},
        {"position": {"pieces": PIECES}},
    ]
    judged(tmp_path, capsys, [{"actions": actions}], "--suggest")
    assert told == [("master", {"AA"})]


def test_the_open_endpoint_gives_no_suggestion(client, db):
    reply = client.post("/api/v1/judge/?suggest=1", RECORD | {"suggest": True}, "application/json")
    assert reply.json()["status"] == "playing"
    assert "suggestion" not in reply.json()
