from tests.cast import browser_of


def test_crew_are_offered_a_characters_pages_once_they_have_one(cast):
    def offered(viewer):
        page = browser_of(viewer).get(cast.url("more")).text.partition("<main")[2]
        names = "my-sheet", "downtime", "my-bestiary"
        return [name for name in names if f'href="{cast.url(name)}"' in page]

    assert offered(cast.referee) == []
    # Staff read everyone's.
    assert offered(cast.staff) == ["my-bestiary"]
    # A player's sheet has a tab.
    assert offered(cast.player) == ["downtime", "my-bestiary"]
    cast.character("Hask", cast.referee)
    assert offered(cast.referee) == ["my-sheet", "downtime", "my-bestiary"]
