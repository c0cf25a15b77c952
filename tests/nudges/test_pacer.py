import time

from bot.nudges.pacer import Pacer


def test_no_second_holds_more_than_the_rate_and_little_of_it_is_wasted():
    pacer = Pacer(30)
    moments = [pacer.book() for _ in range(300)]
    assert min(later - first for first, later in zip(moments, moments[30:], strict=False)) > 1
    assert Pacer.SHARE > 0.9


def test_a_flood_warning_holds_everything_back():
    pacer, before = Pacer(30), time.monotonic()
    pacer.hold(7)
    assert pacer.book() >= before + 7
