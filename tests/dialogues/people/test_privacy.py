"""Whatever either of them types or taps, a buddy who is also the owner learns only counts."""

import re

import pytest

from tests.doubles.dialogue import Heard
from tests.doubles.people import befriend

pytestmark = pytest.mark.on("terminal")
# These would end the tie, or share on purpose. Each has tests of its own.
_SPARED = re.compile(r"Share|End with|Remove$|Delete|Erase")


async def explore(person):
    """Every command, and every kind of button that can be reached from one."""
    seen = set()
    for name in person.bot.app.resources.registry.commands:
        waiting = await person.say(f"/{name}")
        while waiting:
            for button in waiting.pop(0).buttons:
                line = button.payload.partition(" ")[2]
                kind = line if line.startswith("/settings") else line.split()[0]
                if kind not in seen and not _SPARED.match(button.label):
                    seen.add(kind)
                    waiting += await person.press(button)
    return seen


async def test_nothing_private_reaches_a_buddy_or_the_owner(me, bot, monkeypatch):
    async def no_chart(review):
        return []

    monkeypatch.setattr("bot.nudges.summary.Review.chart", no_chart)
    await bot.query("UPDATE people SET owner = 1")
    ana = await befriend(me, "ana")
    await ana.say("/track new Zither")
    await ana.say("cancel")
    await ana.say("/plan labs daily 1pm")
    await ana.say("/done zebra crossing")
    await ana.until("Wed 12:00")

    before = len(me.history)
    assert len(await explore(ana)) > 30
    await ana.say("/done zebra again")
    await me.wait(hours=1)
    assert {each.text for each in me.history[before:]} <= {
        "Your buddy ana finished a block.",
        "Your buddy ana finished 2 blocks.",
        "Your buddy ana saved a win.",
    }

    assert "members.ask" in await explore(me)
    await me.say("/pause resume")
    assert "Your buddy ana:" in await me.until("Mon 12:00")
    heard = Heard(me.history)
    everything = f"{heard!r} {heard.files}".casefold()
    assert "zebra" not in everything
    assert "zither" not in everything
