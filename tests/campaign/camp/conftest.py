import pytest

from larp.campaign.camp.laptop_keys import PAIRING_TRIES


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path / "data"
    settings.DATA_FOLDER.mkdir()
    PAIRING_TRIES.forget()
    return settings.DATA_FOLDER
