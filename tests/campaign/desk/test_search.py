import pytest

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.desk.search import find_people, scanned_character_id
from larp.campaign.people.members import add_member
from tests.helpers import refused

SEARCHES = {
    "zoe": ["Zoë O'Brien-Łęcka"],
    "ZOË": ["Zoë O'Brien-Łęcka"],
    "obr": ["Zoë O'Brien-Łęcka"],
    "lec": ["Zoë O'Brien-Łęcka"],
    "sor": ["Zoë O'Brien-Łęcka"],
    "strauss zoe": ["Zoë O'Brien-Łęcka"],
    "ειρ": ["Ειρήνη"],
    "ειρην".upper(): ["Ειρήνη"],
    " yso ": ["Pat"],
    "row": ["Rowan", "Riley"],
    "otto": [],
    "%": [],
    "": [],
}


def test_a_few_letters_of_either_name_find_a_person_whatever_their_accents(cast):
    cast.character("Søren Strauß", Viewer.of(add_member(cast.staff, "Zoë O'Brien-Łęcka")))
    for name in ("Ειρήνη", "Rowan"):
        add_member(cast.staff, name)
    found = {text: [each.name for each in find_people(cast.staff, text)] for text in SEARCHES}
    assert found == SEARCHES
    with refused("forbidden"):
        find_people(cast.referee, "pat")


@pytest.mark.parametrize(
    "scan",
    [
        "http://192.168.8.2:8000/b/0a1b2c3d-1111-4222-8333-abcdefabcdef/",
        "HTTP://CAMP/B/0A1B2C3D-1111-4222-8333-ABCDEFABCDEF/",
        "httpÖ--camp-b-0a1b2c3dß1111ß4222ß8333ßabcdefabcdef-",
    ],
    ids=["plain", "caps lock", "another keyboard layout"],
)
def test_a_scan_is_read(scan):
    assert str(scanned_character_id(scan)) == "0a1b2c3d-1111-4222-8333-abcdefabcdef"
