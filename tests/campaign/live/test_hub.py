"""What a listener is told, from this process's commits and from the feed."""

import asyncio

import pytest

from dueling.topics import BOARDS, DUELS
from larp.campaign.campaigns import feed
from larp.campaign.live import hub
from larp.campaign.live.hub import Hub, Listener

YSOLDE, MARROW = "ysolde", "marrow"
HER_TOTALS = YSOLDE + feed.TOTALS


@pytest.fixture
def hear(monkeypatch):
    """Commits topics after position 10. Only those at `nudged` positions are this process's."""

    def run(topics, nudged, listens_to=YSOLDE, since=10):
        news = [(position, 1, topic) for position, topic in enumerate(topics, 11)]
        stored = []
        monkeypatch.setattr(hub, "POLL_SECONDS", 60)
        monkeypatch.setattr(hub.signal, "signal", lambda *_: None)
        monkeypatch.setattr(feed, "nudges", [])
        monkeypatch.setattr(feed, "position", lambda: 10)
        monkeypatch.setattr(feed, "news_after", lambda seen: [n for n in stored if n[0] > seen])

        async def listen():
            listener, last = Listener(1, frozenset([listens_to])), Listener(2, frozenset())
            end = (11 + len(news), 2, feed.EVERYONE)
            both = Hub()
            async with both.listening(listener, since), both.listening(last, 10):
                stored.extend([*news, end])
                for each in [*(each for each in news if each[0] in nudged), end]:
                    feed.nudges[0]([each])
                await asyncio.wait_for(last.woken.wait(), 30)
            return listener.news

        return asyncio.run(listen())

    return run


@pytest.mark.parametrize("nudged", [(11, 12, 13), (12,), (13, 11), ()])
@pytest.mark.parametrize(
    ("topics", "news"),
    [
        ([HER_TOTALS, HER_TOTALS, MARROW], {"position": 12, "onlyTotals": True}),
        ([YSOLDE, HER_TOTALS, MARROW], {"position": 12, "onlyTotals": False}),
        ([HER_TOTALS, feed.EVERYONE, HER_TOTALS], {"position": 13, "onlyTotals": False}),
        ([MARROW, MARROW + feed.TOTALS, DUELS], None),
    ],
)
def test_no_change_is_missed_whichever_process_made_it(hear, topics, nudged, news):
    assert hear(topics, nudged) == news


def test_staff_hear_of_everyones_totals(hear):
    assert hear([HER_TOTALS, BOARDS], (11, 12), hub.ALL)["position"] == 11


def test_a_page_that_was_behind_already_looks_at_everything(hear):
    assert hear([HER_TOTALS], (11,), since=9) == {}
