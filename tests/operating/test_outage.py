"""A platform fails for an hour."""

import aiohttp
import pytest

from tests.doubles.discord_server import answered
from tests.doubles.telegram_api import Fault
from tests.doubles.telegram_rules import ApiError

pytestmark = pytest.mark.on("telegram")


async def plan(person, time):
    await person.say("/settings zone Berlin")
    await person.say(f"/plan labs mon {time} for 2h")
    return person


@pytest.mark.parametrize("error", [ApiError(502, "Bad Gateway"), aiohttp.SocketTimeoutError()])
async def test_an_hour_without_telegram_risks_one_nudge_and_delays_none_on_discord(bot, error):
    await bot.start("discord")
    first, second = await plan(bot.person("ana"), "20:00"), await plan(bot.person("ben"), "20:05")
    other = await plan(bot.person("cy", "discord"), "20:05")
    first.chat.api.faults.append(outage := Fault("*Me*", error, 1000))
    assert len(await other.until("20:05")) == 1
    assert not await second.until("21:00")
    assert 1000 - outage.times < 20
    outage.times = 0
    assert "this nudge is late" in await second.until("21:05")
    await second.until("23:00")
    assert [len(each.history.offering("Start")) for each in (first, second)] == [0, 1]


@pytest.mark.on("discord")
async def test_an_hour_without_discord_risks_one_nudge(bot, monkeypatch):
    first, second = await plan(bot.person("ana"), "20:00"), await plan(bot.person("ben"), "20:05")
    requests = []

    async def unavailable(route, **_):
        requests.append(route.method)
        raise answered(503)

    with monkeypatch.context() as outage:
        outage.setattr(first.chat.platform._client.http, "request", unavailable)
        await second.until("21:00")
    assert requests.count("POST") == 1
    assert len(requests) < 25
    await second.until("23:00")
    assert [len(each.history.offering("Start")) for each in (first, second)] == [0, 1]
