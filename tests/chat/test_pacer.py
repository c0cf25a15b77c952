import asyncio
import selectors
import time
from functools import partial
from itertools import pairwise
from random import Random
from statistics import quantiles

import pytest

from bot.chat.pacer import Pacer
from bot.chat.platform import NotSentError, Sent

RATE = 30


class Skipping(selectors.SelectSelector):
    """Moves the clock on instead of waiting."""

    now = 0.0

    def select(self, timeout=None):
        self.now += timeout
        return []


class Evening:
    """Nudges without end, as the dispatcher sends them, and whatever replies a test adds."""

    def __init__(self, parts=lambda: 1, upload=0):
        self.parts, self.upload = parts, upload
        self.pacer, self.nudges, self.replies, self.waits = Pacer(RATE), [], [], []
        self.given_back, self.claimed_for = 0, []

    async def nudge(self, tasks):
        async def send(moment):
            claimed = time.monotonic()
            try:
                await self.pacer.keep(moment)
            except NotSentError:
                self.given_back += 1
            else:
                self.nudges.append(time.monotonic())
                for _ in range(1, self.parts()):
                    await asyncio.sleep(self.upload)
                    await self.pacer.further_part()
                    self.nudges.append(time.monotonic())
            self.claimed_for.append(time.monotonic() - claimed)

        while True:
            await self.pacer.nearly_free(0.05)
            await asyncio.sleep(0.002)
            tasks += [asyncio.create_task(send(self.pacer.book())) for _ in range(2)]

    async def reply(self, at, parts=1, on_its_way=0):
        async def send():
            self.waits.append(time.monotonic() - at)
            await asyncio.sleep(on_its_way)
            self.replies += [time.monotonic()] * parts
            return Sent("chat", ["id"] * parts)

        await asyncio.sleep(at)
        await self.pacer.reply(send, parts)

    async def run(self, seconds, replies_at):
        tasks = [asyncio.create_task(self.reply(at)) for at in replies_at]
        tasks.append(asyncio.create_task(self.nudge(tasks)))
        await asyncio.sleep(seconds)

    @property
    def overfull(self):
        moments = sorted(self.nudges + self.replies)
        return any(last - first < 1 for first, last in zip(moments, moments[RATE:], strict=False))


@pytest.fixture
def run(monkeypatch):
    clock = Skipping()
    monkeypatch.setattr(time, "monotonic", lambda: clock.now)
    with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(clock)) as runner:
        yield runner.run


def test_no_second_holds_more_than_the_rate_and_little_of_it_is_wasted(run):
    run((evening := Evening()).run(20, []))
    assert not evening.overfull
    assert len(evening.nudges) > 0.9 * RATE * 20


@pytest.mark.parametrize("a_second", [1, 5, 12])
def test_replies_at_random_are_never_refused_and_hardly_ever_wait(run, a_second):
    dice = Random(a_second)
    run((evening := Evening()).run(120, [dice.uniform(0, 120) for _ in range(120 * a_second)]))
    assert not evening.overfull
    assert quantiles(evening.waits, n=100)[-1] < 0.05
    assert len(evening.nudges) > 120 * 6
    assert evening.given_back < 0.02 * len(evening.nudges)


def test_a_sudden_burst_of_replies_waits_for_places_ahead_of_the_nudges(run):
    run((evening := Evening()).run(8, [5] * 20))
    assert not evening.overfull
    assert max(evening.replies) < 6
    assert not any(5 < at < max(evening.replies) for at in evening.nudges)
    assert evening.nudges[-1] > 7


def test_a_backlog_of_replies_leaves_as_fast_as_the_platform_takes_it(run):
    async def replies():
        # The first ones each need a connection.
        slow = (evening.reply(0, on_its_way=0.3 * (n < RATE)) for n in range(10 * RATE))
        await asyncio.gather(*slow)

    evening = Evening()
    run(replies())
    assert not evening.overfull
    assert max(evening.waits[:RATE]) == 0
    assert max(evening.waits) < 9.5


def test_a_reply_in_two_parts_waits_until_both_have_a_place(run):
    evening = Evening()
    for parts in [1] + [2] * RATE:
        run(evening.reply(0, parts))
    assert not evening.overfull
    assert evening.replies.count(0) == RATE - 1


def test_slow_uploads_keep_a_place_for_each_of_their_parts(run):
    async def uploads():
        await asyncio.gather(*(evening.reply(0, parts=4, on_its_way=0.3) for _ in range(RATE)))

    evening = Evening()
    run(uploads())
    assert not evening.overfull


def test_a_flood_of_replies_holds_nudges_back_only_while_it_lasts(run):
    run((evening := Evening()).run(15, [2 + each / 100 for each in range(150)]))
    assert not evening.overfull
    assert not any(2.1 < at < max(evening.replies) for at in evening.nudges)
    assert any(max(evening.replies) < at < 9 for at in evening.nudges)


def test_a_flood_of_replies_keeps_no_nudge_claimed_for_longer_than_a_stop_waits(run):
    run((evening := Evening()).run(40, [2 + each / 25 for each in range(750)]))
    assert max(evening.claimed_for) < 1.3
    assert 0 < evening.given_back <= 6


def test_nothing_is_claimed_after_a_flood_warning_that_came_during_the_wait(run):
    async def warned_meanwhile():
        pacer = Pacer(RATE)
        pacer.hold(1)
        asyncio.get_running_loop().call_later(0.5, pacer.hold, 30)
        await pacer.nearly_free(0.05)
        return time.monotonic()

    assert run(warned_meanwhile()) == pytest.approx(30.45)


def test_a_flood_warning_holds_everything_back(run):
    (evening := Evening()).pacer.hold(7)
    run(evening.run(8, []))
    assert evening.nudges[0] == pytest.approx(7)


@pytest.mark.parametrize("upload", [0, 0.3, 2])
@pytest.mark.parametrize("sizes", [(1, 1, 1, 2), (2,), (1, 4)])
def test_messages_in_several_parts_fill_the_rate_and_no_more(run, sizes, upload):
    run((evening := Evening(partial(Random(0).choice, sizes), upload)).run(60, []))
    assert not evening.overfull
    assert len(evening.nudges) > 0.9 * RATE * 60


def test_replies_hardly_ever_wait_for_messages_in_two_parts(run):
    dice = Random(0)
    evening = Evening(partial(dice.choice, (1, 2)), upload=0.3)
    run(evening.run(120, [dice.uniform(0, 120) for _ in range(120 * 5)]))
    assert not evening.overfull
    assert quantiles(evening.waits, n=100)[-1] < 0.05


def test_the_rest_of_a_message_goes_ahead_of_a_flood_of_replies(run):
    run((evening := Evening(lambda: 2, upload=0.3)).run(20, [2] * 10 * RATE))
    assert not evening.overfull
    assert max(evening.claimed_for) < 2


def test_messages_that_left_late_count_for_a_second_from_then(run):
    async def after_a_stall():
        pacer, left = Pacer(RATE), []
        moments = [pacer.book() for _ in range(RATE + 1)]
        await asyncio.sleep(5)
        for moment in moments:
            await pacer.keep(moment)
            left.append(time.monotonic())
        return left

    assert max(later - first for first, later in pairwise(run(after_a_stall()))) > 1.05
