import shutil

import pytest

from tests import postgres


@pytest.fixture
def data(pristine_demo, tmp_path):
    """A copy of the demo's data folder."""
    return shutil.copytree(pristine_demo, tmp_path / "data")


@pytest.fixture
def postgres_url():
    if postgres.find_programs() is None:
        pytest.skip("PostgreSQL is not installed.")
    with postgres.cluster() as url:
        yield f"{url}postgres"
