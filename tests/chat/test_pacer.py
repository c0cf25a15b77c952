import time

from bot.chat.pacer import Pacer
from bot.chat.platform import Sent


def test_no_second_holds_more_than_the_rate_and_little_of_it_is_wasted():
    pacer = Pacer(30)
    moments = [pacer.book() for _ in range(300)]
    assert min(later - first for first, later in zip(moments, moments[30:], strict=False)) > 1
    assert Pacer.SHARE > 0.9


def test_a_flood_warning_holds_everything_back():
    pacer, before = Pacer(30), time.monotonic()
    pacer.hold(7)
    assert pacer.book() >= before + 7


def test_replies_take_their_places_from_the_nudges_and_keep_more_free():
    pacer, before = Pacer(30), time.monotonic()
    for _ in range(8):
        pacer.make_way()
    assert sum(pacer.book() < before + 1 for _ in range(30)) == 30 - 8 - 8


def test_a_message_in_two_parts_takes_two_places():
    pacer = Pacer(30)
    first = pacer.book()
    pacer.count_rest(Sent("chat", ["picture", "words"]))
    assert pacer.book() - first > 2 / 30


def test_a_flood_of_replies_holds_a_nudge_back_for_only_a_second():
    pacer, before = Pacer(30), time.monotonic()
    for _ in range(1000):
        pacer.make_way()
    assert before + 1 <= pacer.book() <= time.monotonic() + 1.1


async def test_a_message_that_left_late_counts_for_a_second_from_then(monkeypatch):
    pacer = Pacer(30)
    moments = [pacer.book() for _ in range(30)]
    with monkeypatch.context() as stalled:
        stalled.setattr(time, "monotonic", lambda: moments[-1])
        for moment in moments:
            await pacer.keep(moment)
    assert pacer.book() > moments[-1] + 1
