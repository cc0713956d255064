import shutil

import pytest

from tests.cast import Cast
from tests.server import Server, bonecaster


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def racing_cast(transactional_db):
    """The cast, committed, so that other threads can see it."""
    return Cast()


@pytest.fixture(scope="session")
def pristine_demo(tmp_path_factory):
    data = tmp_path_factory.mktemp("pristine")
    assert bonecaster(data, "demo").returncode == 0
    return data


@pytest.fixture
def demo(pristine_demo, tmp_path):
    with Server(shutil.copytree(pristine_demo, tmp_path / "data"), "--demo") as server:
        yield server
