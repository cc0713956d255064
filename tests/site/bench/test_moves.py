from larp.site.bench import moves


def targets():
    figures = moves.measure_moves(positions=4, rounds=1)
    assert all(figure.value > 0 for figure in figures)
    return {figure.name: figure.target for figure in figures if figure.target}


AGAINST_PYTHON_CHESS = {
    "Legal moves: arcane, starters / python-chess": 1.0,
    "Legal moves: running, starters / python-chess": 1.0,
    "Legal moves: arcane, bending pieces / python-chess": 2.0,
    "Legal moves: running, bending pieces / python-chess": 2.0,
}


def test_each_tradition_is_held_to_both_rivals():
    assert targets() == AGAINST_PYTHON_CHESS | {
        "Legal moves: arcane, starters / pyffish": 0.1,
        "Legal moves: running, starters / pyffish": 0.1,
    }


def test_pyffish_is_left_out_when_it_is_not_installed(monkeypatch):
    monkeypatch.setattr(moves, "pyffish", None)

    assert targets() == AGAINST_PYTHON_CHESS
