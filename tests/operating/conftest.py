import discord
import pytest
import yarl

from tests.doubles.discord_gateway import gateway as open_gateway


@pytest.fixture
async def gateway(monkeypatch):
    async with open_gateway() as served:
        monkeypatch.setattr(discord.http.Route, "BASE", served.url)
        monkeypatch.setattr(
            discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(served.url)
        )
        yield served
