import pytest

from larp.campaign.characters.models import Character
from larp.campaign.characters.roster import edit_character
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger.models import Pool
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import spend
from larp.campaign.paper.usage import usage_key
from tests.cast import browser_of
from tests.helpers import form_values


class Grid:
    def __init__(self, cast):
        self.client = browser_of(cast.staff)
        self.url = cast.url("day-tallies", current_day(cast.campaign))
        self.page = self.client.get(self.url)

    def save(self, typed=()):
        self.page = self.client.post(self.url, form_values(self.page) | dict(typed), follow=True)
        return self.page


@pytest.fixture
def cells(cast):
    events.open_event(cast.staff, cast.event())
    return usage_key(cast.ysolde, "fatigue"), usage_key(cast.marrow, "fatigue")


def test_two_staff_share_a_pile_and_are_told_of_a_clash(cast, cells):
    ysolde, marrow = cells
    first, second, third = Grid(cast), Grid(cast), Grid(cast)
    first.save({ysolde: "7"})
    second.save({marrow: "4"})
    assert (cast.total("fatigue"), cast.total("fatigue", cast.marrow)) == (7, 4)
    assert "Someone else has just entered 7" in third.save({ysolde: "1"}).text
    assert cast.total("fatigue") == 7
    third.save()
    assert (cast.total("fatigue"), cast.total("fatigue", cast.marrow)) == (1, 4)


@pytest.mark.parametrize("typo", ["x", "-1", "2.5", "29", "9" * 5000, "\0"], ids=lambda t: t[:4])
def test_a_typo_saves_nothing_and_keeps_what_was_typed(cast, cells, typo):
    typed = dict(zip(cells, ("7", typo), strict=True))
    page = Grid(cast).save(typed)
    assert (page.status_code, cast.total("fatigue")) == (400, 0)
    assert typed.items() <= form_values(page).items()
    assert page.text.count('aria-invalid="true"') == 1


def test_a_disagreement_is_shown_until_it_is_settled(cast, cells):
    spend(cast.player, cast.ysolde, "fatigue", 5)
    grid = Grid(cast)
    assert "Phone and paper disagree" in grid.save({cells[0]: " ٣ "}).text
    assert "Phone and paper disagree" not in grid.save({f"{cells[0]}.stands": "paper"}).text
    assert cast.total("fatigue") == 3


def test_a_character_who_retires_meanwhile_does_not_lose_the_others(cast, cells):
    grid = Grid(cast)
    edit_character(cast.staff, cast.marrow, {"status": "retired"})
    assert "Left out" in grid.save(dict.fromkeys(cells, "2")).text
    assert cast.total("fatigue") == 2


def test_a_hundred_characters_are_saved_at_once_and_more_pools_make_pages(cast, cells):
    Character.objects.bulk_create(
        Character(campaign=cast.campaign, name=f"Extra {n}", caster="both") for n in range(98)
    )
    grid = Grid(cast)
    fields = [name for name in form_values(grid.page) if "." in name]
    everything = dict.fromkeys(fields, "0") | {f"{name}.stands": "paper" for name in fields}
    assert "Saved 199 tallies" in grid.save(everything).text
    for name in ("Luck", "Grace", "Rage"):
        add_pool(cast.staff, name, Pool.Kind.DRAINING, 1)
    grid = Grid(cast)
    assert "Page 1 of 2" in grid.page.text
    assert "Ysolde" not in grid.page.text
    grid.page = grid.client.get(grid.url, {"q": "ysol"})
    assert "Ysolde" in grid.page.text
    assert "Extra 1" not in grid.page.text
    assert "Nobody matches" in grid.client.get(grid.url, {"q": "Zebedee"}).text
