import pytest


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    """Backups, their status and the chosen folder all live here, and must not outlast a test."""
    settings.DATA_FOLDER = tmp_path / "data"
    settings.DATA_FOLDER.mkdir()
    return settings.DATA_FOLDER


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"
