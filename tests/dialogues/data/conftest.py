import pytest

from content.own import EXAMPLE

LIFE = (
    "/plan labs mon wed 8pm",
    "/settings daily 8am",
    "/settings day 5am",
    "/done yesterday: =1+1",
    "/done yesterday: =1+1",
    '/done guitar \'quoted, "twice"\nÜbung on a second line',
    "/track youtube reviewer Ana",
)


@pytest.fixture
async def veteran(me):
    """On Thursday, with a little of everything."""
    await me.send("guitar.toml", EXAMPLE.read_bytes())
    await me.tap("Import")
    for line in LIFE:
        await me.say(line)
    await me.send("programs.csv", b"school,degree,tier,deadline\nUC Davis,MS,reach,2027-03-12\n")
    await me.tap("Import")
    await me.say("/quiz determinant")
    await me.say("1")
    await me.tap("Certain")
    await me.until("Mon 20:00")
    await me.tap("Start")
    await me.until("20:45")
    await me.tap("Done")
    await me.tap("Week 1 finished")
    await me.until("Thu 12:00")
    return me
