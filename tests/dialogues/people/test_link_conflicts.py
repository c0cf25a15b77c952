import pytest

from tests.doubles.people import code_in


@pytest.mark.on("telegram")
async def test_a_link_keeps_both_of_whatever_differs(me, bot):
    await bot.start("discord")
    desk = bot.person("desk", "discord")
    await desk.say("/settings zone Berlin")
    for number, (person, word) in enumerate([(me, "Ana"), (desk, "Ben")], 1):
        await person.say(f"/track youtube reviewer {word}")
        await person.send("programs.csv", f"school,faculty\nDavis,Prof {word}\n".encode())
        await person.tap("Import")
        sql = "INSERT INTO steps (person_id, step, record) VALUES (?, 'trial', ?)"
        await bot.query(sql, number, f'{{"finding": "{word} saw it"}}')
    await desk.say("/done removed by a slip")
    await desk.tap("Undo")
    await desk.say(f"/start {code_in(await me.say('/settings link'))}")
    await desk.tap("Confirm")
    await me.wait()
    await me.tap("Confirm")

    assert "Saved" in await desk.tap("Bring it back")
    assert "removed by a slip" in await me.say("/week")
    assert "Ana / Ben" in await me.say("/track youtube reviewer")
    assert "Davis (other account)" in "".join((await me.say("/track grad programs")).labels)
    files = (await me.say("/settings export")).files
    for word in (b"Ana", b"Ben"):
        assert b"Prof " + word in files["programs.csv"]
        assert word + b" saw it" in files["journal.md"]
