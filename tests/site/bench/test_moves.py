from larp.site.bench import moves


def targets():
    figures = moves.measure_moves(positions=4, rounds=1)
    assert all(figure.value > 0 for figure in figures)
    return {figure.name: figure.target for figure in figures if figure.target}


def test_each_tradition_is_held_to_both_rivals():
    assert targets() == {
        "Legal moves: arcane / python-chess": 1.5,
        "Legal moves: arcane / pyffish": 0.1,
        "Legal moves: running / python-chess": 2.5,
        "Legal moves: running / pyffish": 0.1,
    }


def test_pyffish_is_left_out_when_it_is_not_installed(monkeypatch):
    monkeypatch.setattr(moves, "pyffish", None)

    assert list(targets()) == [
        "Legal moves: arcane / python-chess",
        "Legal moves: running / python-chess",
    ]
