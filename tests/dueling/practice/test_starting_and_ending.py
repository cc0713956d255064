import pytest

from dueling.duels import services as duels
from dueling.engine import LEVELS
from dueling.practice import services
from dueling.practice.choices import Choices
from dueling.practice.models import Practice
from dueling.practice.partners import GISTS
from dueling.practice.table import table
from dueling.practice.usual import usual_choices
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.people.members import add_member
from tests.cast import Script, browser_of
from tests.dueling.practice.steps import number, play, start, tradition_of
from tests.helpers import form_values


def one_tap(cast, viewer):
    return browser_of(viewer).post(cast.url("practise-now"), follow=True)


@pytest.mark.parametrize(("bones", "pool"), [(None, 20), (1, 20), (14, 14)])
def test_one_tap_gives_a_newcomer_the_beginner_and_a_budget_to_play_with(cast, bones, pool):
    newcomer = Viewer.of(add_member(cast.staff, "Nell"))
    if bones:
        cast.character("Sprout", newcomer, bones=bones)
    client = browser_of(newcomer)
    page = client.get(cast.url("practice"))
    assert f"against the Beginner, in the arcane tradition, with a budget of {pool}." in page.text
    by_form = client.post(cast.url("practice"), form_values(page), follow=True)
    Practice.objects.update(status="resignation")
    for board in (by_form, one_tap(cast, newcomer)):
        state = board.context["state"]
        assert state["white"] == {"name": "Sprout" if bones else "Nell"} | dict.fromkeys(
            ("pool", "pool_left"), pool
        )
        assert (state["black"]["name"], state["warns"]) == ("The Beginner", True)


def test_the_last_choices_are_remembered_while_they_can_be_had(cast):
    way = tradition_of(cast, {"e1": "white wizard", "e8": "black wizard", "a2": "white pawn"})
    chosen = {"level": "adept", "colour": "black", "pool": 7, "partner_pool": 9, "warns": True}
    start(cast, draws_on="mana", tradition=str(way.uuid), **chosen)
    assert usual_choices(cast.player) == Choices(
        character=cast.ysolde.uuid, draws_on="mana", tradition=str(way.uuid), **chosen
    )
    cast.campaign.traditions.update(is_retired=True)
    Character.objects.filter(pk=cast.ysolde.pk).update(status=Character.Status.RETIRED)
    assert usual_choices(cast.player) == Choices(**chosen)
    assert one_tap(cast, cast.player).context["state"]["white"]["name"] == "The Adept"
    start(cast, cast.staff, formulas=("DRA",))
    assert usual_choices(cast.staff) == Choices()


def test_a_tap_that_cannot_start_says_why_on_the_practice_page(cast):
    duel = cast.duel()
    assert "no help during a real duel" in one_tap(cast, cast.player).text
    duels.resign(cast.player, duel, 0)
    for _ in range(services.MOST_RUNNING):
        start(cast)
    page = one_tap(cast, cast.player)
    assert "Finish or resign one first." in page.text
    assert "Carry on" in page.text


def test_warnings_follow_the_level_until_the_member_chooses(cast):
    practice = start(cast)
    assert practice.warns
    practice = services.start_again(cast.player, practice, "adept")
    assert not practice.warns
    url = cast.url("api-practice-settings", practice)
    assert Script(cast.player).post(url, {"warns": True}).json()["warns"]
    practice = services.start_again(cast.player, practice, "master")
    assert practice.warns
    services.set_warnings(cast.player, practice, False)
    assert not services.start_again(cast.player, practice, "beginner").warns


CORNERED = {"a8": "black wizard"}
MATE = {"b6": "white wizard", "c7": "white pawn", "h7": "black pawn"} | CORNERED, "c7c8=GAR"
STALEMATE = {"c5": "white wizard", "c7": "white pawn", "a7": "black wizard"}, "c5c6 a7a8 c6b6"
REPETITION = {"b6": "white wizard", "h2": "white pawn"} | CORNERED, "b6a6 a8b8 a6b6 b8a8 " * 2


@pytest.mark.parametrize(
    ("colour", "stalemate", "game", "headline", "why"),
    [
        ("white", "draw", MATE, "You won", "The Novice's wizard is attacked"),
        ("black", "draw", MATE, "You lost", "Your wizard is attacked"),
        ("white", "draw", REPETITION, "It is a draw", "three times"),
        ("white", "draw", STALEMATE, "It is a draw", "The Novice is not in check but cannot move"),
        ("black", "loss", STALEMATE, "You lost", "stalemate. In this tradition it decides"),
    ],
)
def test_the_end_is_told_to_the_member(cast, colour, stalemate, game, headline, why):
    pieces, actions = game
    way = tradition_of(cast, pieces, stalemate=stalemate)
    practice = start(cast, tradition=str(way.uuid), colour=colour)
    assert table(cast.player, practice)["ending"] is None
    play(cast, practice, *actions.split())
    ending = table(cast.player, practice)["ending"]
    assert ending["headline"] == headline
    assert why in ending["why"]


def test_the_end_offers_the_partners_on_either_side(cast):
    assert tuple(GISTS) == LEVELS
    client, practice = browser_of(cast.player), start(cast, level="beginner")
    services.resign(cast.player, practice, number(practice))
    page = client.get(cast.url("practice-board", practice))
    assert ("Stronger: the Dabbler" in page.text, "Gentler:" in page.text) == (True, False)
    page = client.post(cast.url("practise-again", practice), {"level": "master"}, follow=True)
    assert ("Stronger:" in page.text, "Gentler: the Expert" in page.text) == (False, True)
    page = client.post(cast.url("practise-again", practice), {"level": "god"}, follow=True)
    assert "Choose one of beginner, " in page.text
