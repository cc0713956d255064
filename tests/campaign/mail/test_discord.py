import re
from datetime import timedelta

import pytest
from django.utils import timezone

from larp.campaign.mail import discord as webhooks
from larp.campaign.mail.models import Message
from larp.campaign.mail.queue import queue_news
from larp.campaign.mail.sender import BACKOFF
from tests.campaign.mail.steps import send
from tests.dueling.tournaments.running import Running
from tests.helpers import refused
from tests.mail_servers import TOKEN, Discord


def test_a_name_mentions_nobody_and_is_no_markup_or_link(cast, discord):
    name = "@everyone <@&1> [a](https://x.example) discord.gg/x **b** ||c|| `d` # e"
    cast.event(name=name)
    queue_news(cast.campaign, "*\n" * 3000)
    send()
    post, _ = discord.posts
    assert discord.said[0].startswith(f"{name} is coming")
    assert re.fullmatch(r"([\w ]|\\\W)+", post["content"])
    assert (post["allowed_mentions"], post["flags"]) == ({"parse": []}, 4)


@pytest.mark.parametrize("by_header", [False, True])
def test_all_news_waits_as_long_as_discord_asks(cast, discord, time_machine, by_header):
    time_machine.move_to(timezone.now(), tick=False)
    if by_header:
        discord.replies.append((429, {"Retry-After": "8"}, "<html>"))
    else:
        discord.limit_rate(7.5)
    for text in ("One", "Two"):
        queue_news(cast.campaign, text)
    for seconds, calls in ((0, 1), (7, 1), (1, 3)):
        time_machine.shift(timedelta(seconds=seconds))
        send()
        assert discord.calls == calls
    assert discord.said == ["One", "Two"]


@pytest.mark.parametrize(
    ("reply", "problem", "is_retried"),
    [
        ((404, {}, '{"code": 10015}'), "does not know this webhook", False),
        ((400, {}, TOKEN), "the code 400", False),
        ((307, {"Location": "/elsewhere"}, ""), "the code 307", False),
        ((502, {}, "<html>"), "the code 502", True),
        ((429, {}, '{"retry_after": NaN}'), "fewer posts", True),
        (Discord.HANG, "did not answer in time", True),
    ],
)
def test_a_refusal_is_explained(
    cast, discord, monkeypatch, time_machine, reply, problem, is_retried
):
    monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", 0.5)
    discord.replies.append(reply)
    queue_news(cast.campaign, "One")
    send()
    said = Message.objects.get().problem
    assert (problem in said, TOKEN in said, discord.calls) == (True, False, 1)
    time_machine.move_to(timezone.now() + BACKOFF[0])
    send()
    assert discord.said == ["One"] * is_retried


def test_another_campaigns_news_is_not_posted(cast, discord):
    queue_news(cast.outsider.campaign, "Theirs")
    assert not Message.objects.exists()


def test_a_tournaments_result_is_posted_once_and_again_if_it_is_overturned(cast, discord):
    cup = Running(cast, "knockout", 4)
    cup.play_out()
    cup.rule(cup.game("AB"), "A")
    send()
    assert discord.said == ["Cup is over. A has won."]
    cup.rule(cup.game("AB"), "B")
    send()
    assert discord.said[1:] == ["The result of Cup has changed. B has won."]


def test_a_final_that_is_forfeited_is_posted_too(cast, discord):
    cup = Running(cast, "knockout", 4)
    cup.play_round()
    cup.pair()
    cup.withdraw("A")
    send()
    assert discord.said == ["Cup is over. B has won."]


def test_only_a_webhooks_address_is_taken():
    """The addresses are only read. Nothing is sent to them."""
    assert (
        webhooks.posting_address("https://discord.com/api/webhooks/1/a-b?thread_id=2")
        == "https://discord.com/api/v10/webhooks/1/a-b?wait=true&thread_id=2"
    )
    for origin in (
        "http://discord.com",
        "https://discord.com.example",
        "https://discord.com@x.example",
    ):
        with refused("invalid"):
            webhooks.posting_address(f"{origin}/api/webhooks/1/a")
