"""Four weeks of Gil on Telegram, who plays the guitar, and Bea on Discord, who joins in."""

import pytest

from tests.doubles.people import accept, buddy_code, code_in, owner_code

OLD_LOG = "Practice log\n\nDate;What;Mins\n13.1.2027;Blues scale;20\n14.1.2027;Übung;1h\n"


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"access": "invite"})


async def practise(person, when, note):
    nudge = await person.until(when)
    await person.tap("Start")
    await person.wait(minutes=20)
    await person.tap("Done")
    await person.say(note)
    return nudge


@pytest.mark.on("telegram")
async def test_four_weeks_with_a_track_of_ones_own(bot):
    await bot.start("discord")
    gil, laptop = bot.person("gil"), bot.person("laptop", "discord")
    owner, bea = bot.person("owner", "discord"), bot.person("bea", "discord")
    band = bot.room("band", "discord")
    await accept(owner, await owner_code(bot))

    # Week 1: a track, a plan and a first block.
    await accept(gil, code_in(await owner.say("/settings invite")))
    set_up = len(gil.history)
    await gil.tap("Make my own")
    for line in ("guitar", "scales", "learn wonderwall"):
        await gil.say(line)
    await gil.tap("Ladder")
    await gil.say("open chords, one song")
    await gil.tap("Plan it")
    await gil.say("berlin")
    await gil.say("mon 7pm for 20 min")
    assert (await practise(gil, "Mon 19:00", "private: F hurts")).text.startswith("Scales")
    assert "Guitar · Ladder: 0 of 2" in await gil.say("/track")

    # Week 2: a buddy, whom the owner admits, gets the track and one win.
    await practise(gil, "Mon 19:00", "private: still hurts")
    await accept(bea, await buddy_code(gil))
    await owner.say("/settings members")
    await owner.tap("Waiting")
    await owner.tap("Approve")
    await gil.say("/track guitar")
    await gil.tap("Share, copy")
    track = (await gil.tap("Download")).files["guitar.toml"]
    assert b"private" not in track
    assert "2 actions, 2 rungs" in await bea.send("guitar.toml", track)
    await bea.tap("Import")
    await bea.say("/settings zone Berlin")
    await gil.say("/done guitar first clean F chord")
    await gil.tap("Share with bea")
    assert "first clean F chord" in await bea.wait(minutes=2)
    await bea.tap("Cheer")
    assert "bea cheers you on" in await gil.wait()

    # Week 3: the band is on Discord, so Gil links a second account.
    await practise(gil, "Mon 19:00", "private: bored")
    await gil.until("Tue 19:00")
    await band.say(owner, "/group on Berlin")
    await laptop.say(f"/start {code_in(await gil.say('/settings link'))}")
    await laptop.tap("Confirm")
    await gil.wait()
    await gil.tap("Confirm")
    for person in (laptop, bea):
        await band.tap(person, "Join")
    await band.say(laptop, "/group work 20m")
    await band.tap(bea, "Join the block")
    await gil.wait(minutes=20)
    await gil.tap("Done")
    await gil.until("Sun 18:00")
    assert "1 win and 20 min, from laptop" in band.last

    # Week 4: old wins come in, everything goes out, and Gil leaves.
    await practise(gil, "Mon 19:00", "private: last one")
    await gil.send("log.csv", OLD_LOG.encode())
    assert "2 wins" in await gil.tap("Import")
    files = (await gil.say("/settings export")).files
    assert "2027-01-14,,60,Übung" in files["wins.csv"].decode()
    assert "first clean F chord" in files["journal.md"].decode()
    assert b"bea" not in files["margin.json"]
    await gil.say("/settings delete")
    await gil.tap("Delete everything")
    assert not await gil.until("Mon 20:00")
    assert "no buddy yet" in await bea.say("/settings buddy")
    assert await bot.query("SELECT name FROM named_members") == [("bea",)]
    assert await bot.query("SELECT * FROM wins") == []

    for others in (bea.history, owner.history, band.history):
        assert "private:" not in others
    assert "Guitar" not in band.history
    said = " ".join(each.text for each in gil.history[set_up:]).casefold()
    assert [word for word in ("algebra", "eigen", "matri") if word in said] == []
