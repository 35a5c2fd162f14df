"""These run on a clock that jumps to the next timer, so an hour of rate limits takes no time."""

import asyncio
import selectors
import time
from itertools import pairwise

import pytest
from msgspec.structs import replace

from bot.chat.connector import Faulted, SendError, TryLater
from bot.runtime import Outbox
from cards.elements import notice
from tests.support.tally import HERE, Chat


@pytest.fixture
def run(monkeypatch):
    now = [1_000_000.0]

    class Jumping(selectors.DefaultSelector):
        def select(self, timeout=None):
            now[0] += (timeout or 0) + 1e-6
            return super().select(0)

    def run(work):
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: now[0])
            patch.setattr(time, "monotonic", lambda: now[0])
            with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(Jumping())) as runner:
                return runner.run(work(chat := Chat(), Outbox(chat)))

    return run


def most_within(seconds, calls):
    times = [at for at, _, _ in calls]
    return max(sum(start <= at <= start + seconds for at in times[n:]) for n, start in enumerate(times))


async def post(outbox, words, place=HERE):
    """As the publisher does: it comes back when it is told to."""
    while True:
        try:
            return await outbox.send(place, "", notice(words), backlog=True)
        except TryLater as later:
            await asyncio.sleep(later.after)


def test_a_channel_keeps_to_every_limit_and_uses_most_of_it(run):
    async def work(chat, outbox):
        await asyncio.gather(*(outbox.send(HERE, "", notice("reply")) for _ in range(100)))
        for _ in range(1800):
            await post(outbox, "post")
        return chat.calls

    calls = run(work)
    assert [most_within(span, calls) for span in (1, 2, 30)] == [7, 8, 60]
    assert 1600 <= most_within(3600, calls) <= 1800


def test_a_tenant_keeps_to_fifty_a_second_and_a_reply_goes_ahead_of_its_backlog(run):
    async def work(chat, outbox):
        posts = asyncio.gather(*(post(outbox, "post", replace(HERE, channel=str(n))) for n in range(400)))
        await asyncio.sleep(0.5)
        await outbox.send(replace(HERE, channel="399"), "", notice("reply"))
        await posts
        return chat

    chat = run(work)
    assert most_within(1, chat.calls) <= 50
    assert chat.texts.index("reply") < 100


def test_a_reply_goes_ahead_of_a_channels_backlog(run):
    async def work(chat, outbox):
        async def backlog():
            for _ in range(20):
                await post(outbox, "post")

        posts = asyncio.create_task(backlog())
        await asyncio.sleep(0.5)
        sent_before = len(chat.calls)
        await outbox.send(HERE, "", notice("reply"))
        await posts
        return chat.texts.index("reply") - sent_before

    assert run(work) <= 1


def test_a_flood_of_replies_takes_only_every_other_send(run):
    async def work(chat, outbox):
        flood = asyncio.gather(*(outbox.send(HERE, "", notice("reply")) for _ in range(150)))
        await asyncio.sleep(20)
        sent_before = len(chat.calls)
        for _ in range(3):
            await post(outbox, "card")
        await flood
        return chat.texts[sent_before:][:7].count("card"), chat.calls

    cards, calls = run(work)
    assert cards == 3
    assert max(after[0] - call[0] for call, after in pairwise(calls)) < 1.2  # on the jumping clock


def test_retry_after_is_obeyed_by_the_whole_channel_and_no_other(run):
    async def work(chat, outbox):
        chat.fail(TryLater("429", after=20))
        await asyncio.gather(
            outbox.send(HERE, "", notice("first")),
            outbox.send(HERE, "", notice("second")),
            outbox.send(replace(HERE, channel="other"), "", notice("elsewhere")),
        )
        return [(text, round(at - chat.calls[0][0])) for at, _, text in chat.calls]

    assert run(work) == [("first", 0), ("elsewhere", 0), ("first", 20), ("second", 20)]


@pytest.mark.parametrize(("error", "attempts"), [(TryLater("502"), 5), (SendError("400"), 1)])
def test_only_a_passing_fault_is_retried_and_not_for_ever(run, error, attempts):
    async def work(chat, outbox):
        chat.fail(*[error] * 99)
        with pytest.raises(type(error)):
            await outbox.send(HERE, "", notice("reply"))
        return len(chat.calls)

    assert run(work) == attempts


def test_sends_handed_on_by_another_instance_count_once(run):
    async def work(chat, first):
        for _ in range(4):
            await first.send(HERE, "", notice("reply"))
        second = Outbox(chat)
        for _ in range(2):
            second.share_sends(HERE, first.share_sends(HERE))
        for _ in range(10):
            await second.send(HERE, "", notice("reply"))
        return chat.calls

    assert most_within(1, run(work)) == 7


@pytest.mark.parametrize("seconds", [-120, 120])
def test_a_step_of_the_clock_neither_stops_sends_nor_breaks_a_limit(run, seconds):
    async def work(chat, outbox):
        times = []
        for n in range(40):
            if n == 7:
                time.time = lambda: time.monotonic() + seconds  # `run` puts it back
            await post(outbox, "post")
            times.append((time.monotonic(), HERE, ""))
        return times

    calls = run(work)
    assert [most_within(span, calls) for span in (1, 2)] == [7, 8]
    assert calls[-1][0] - calls[0][0] < 20  # on the jumping clock


def test_a_reply_outlasts_a_few_faults(run):
    async def work(chat, outbox):
        chat.fail(*[Faulted("500")] * 3)
        await outbox.send(HERE, "", notice("reply"))
        return chat.texts

    assert run(work) == ["reply"]
