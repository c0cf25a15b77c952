import json
import re
from unittest.mock import patch

import pytest

from bot import store
from bot.archive.snapshot import ROWS
from bot.commands.settings import joining
from bot.commands.settings.data import merging
from bot.script import play
from content import own
from tests.doubles.people import accept, befriend, code_in, owner_code

pytestmark = pytest.mark.on("telegram")


@pytest.fixture
async def desk(bot):
    """The same human's Discord account."""
    await bot.start("discord")
    return bot.person("desk", "discord")


async def ask_to_link(maker, other):
    offer = await other.say(f"/start {code_in(await maker.say('/settings link'))}")
    await other.tap("Confirm link")
    return offer, await maker.wait()


async def link(maker, other):
    previews = await ask_to_link(maker, other)
    await maker.tap("Confirm link")
    await other.wait()
    return previews


async def test_both_sides_confirm_and_then_share_a_block_and_one_place_for_nudges(desk, me):
    await me.say("/plan labs daily 8pm")
    offer, question = await link(me, desk)
    for heard, other in ((offer, "me on Telegram"), (question, "desk on Discord")):
        assert f"Link this account with {other}?" in heard
        assert "will see everything" in heard
        assert "Accept" not in heard.labels
    assert "one history" in desk.history
    assert "has been answered" in await me.tap("Confirm link")

    assert not await desk.until("20:00")
    await me.tap("Start")
    await me.wait(minutes=30)
    assert "30 min" in await desk.say("/done on the other side")
    await desk.tap("Nudge desk")
    assert not await me.until("Tue 20:00")
    assert "on the other side" in desk.history[-1].text


async def test_a_link_needs_its_maker_its_ten_minutes_and_the_other_platform(desk, me, bot):
    await me.say("/done secret")
    await me.say("stop")
    code = code_in(await me.say("/settings link"))
    assert "own code" in await me.say(f"/start {code}")
    assert "on the other" in await bot.person("ana").say(f"/start {code}")
    await desk.say(f"/start {code}")
    await desk.tap("Confirm link")
    assert "desk on Discord" in await me.wait()
    assert "sees nothing" in await me.tap("Refuse")
    assert "has been answered" in await me.tap("Confirm link")
    code = code_in(await me.say("/settings link"))
    await me.wait(minutes=10)
    assert "used or expired" in await desk.say(f"/start {code}")
    assert "secret" not in await desk.say("/week")


async def test_a_merge_is_previewed_and_loses_nothing(desk, me, bot):
    await accept(desk, await owner_code(bot))
    await desk.say("/settings zone Berlin")
    ana = await befriend(desk, "ana", "discord")
    for side in (me, desk):
        await side.say("/plan labs daily 8pm")
        await side.say(f"/done a note by {side.name}")
    undo = desk.history.button("Undo")
    await desk.say("/plan grad daily 7am")
    await desk.say("/now youtube")

    for heard in await link(me, desk):
        assert "From desk on Discord: 1 win, 1 block, 1 plan." in heard
    assert "45 min of YouTube" in await me.wait(minutes=45)
    await me.tap("Done")
    assert len((await me.until("20:00")).offering("Start")) == 1
    assert "Grad" in await me.until("Tue 07:00")
    week = await me.say("/week")
    assert "a note by me" in week
    assert "a note by desk" in week
    assert "Your buddy ana" in await me.say("/settings buddy")
    assert "Your buddy me" in await ana.say("/settings buddy")
    assert "2 members" in await me.say("/settings members")
    assert "a note by desk" in await desk.press(undo)


async def test_a_merge_drops_no_table_that_names_a_person(desk, me, bot):
    await desk.say("/done typed before I had a city")
    await bot.query("CREATE TABLE later (who INTEGER REFERENCES people ON DELETE CASCADE)")
    await bot.query("INSERT INTO later VALUES (2)")
    for person, place in ((1, "page 1"), (2, "page 2")):
        await bot.query("INSERT INTO marks VALUES (?, 'grad', 'books', 'a', ?)", person, place)
    await link(me, desk)
    assert await bot.query("SELECT who FROM later") == [(1,)]
    assert b"page 2" in me.history.files["other-account.json"]
    assert "typed before I had a city" in me.history.having("Saved")

    # Rows that hang from anything else that the merge copies would go with the originals.
    parents = await bot.query(
        "SELECT DISTINCT k.[table] FROM sqlite_schema t, pragma_foreign_key_list(t.name) k"
    )
    assert {table for (table,) in parents} & ROWS.keys() == {"wins", "blocks"}


async def test_a_block_nudged_on_both_sides_keeps_running_through_a_link(desk, me):
    await desk.say("/settings zone Berlin")
    for side in (me, desk):
        await side.say("/plan labs daily 8pm")
    await me.until("20:00")
    done = (await desk.tap("Start")).button("Done")
    await link(me, desk)
    assert "Time." in await me.wait(minutes=45)
    assert "45 min" in await desk.press(done)


async def test_a_group_stays_through_a_link_and_is_left_by_the_account_that_goes(desk, me, bot):
    room = bot.room("study")
    await room.say(me, "/group on Berlin")
    await room.tap(me, "Join")
    await link(desk, me)
    assert await bot.query("SELECT person_id FROM named_members") == [(2,)]
    await desk.tap("Unlink")
    await desk.tap("Unlink")
    assert await bot.query("SELECT * FROM members") == []


async def test_unlinking_leaves_everything_with_the_account_that_asks(desk, me):
    await me.say("/plan labs daily 8pm")
    await link(me, desk)
    await me.say(f"/done zebra {'stripes ' * 10}")
    await me.say("/done")
    await me.tap("Edit")
    await me.tap("Note")
    old, seen = [b for shown in me.history for b in shown.buttons], len(me.history)
    prompt = me.history[-1]

    await desk.tap("Unlink")
    await me.say("/help")
    assert "Unlinked" in await desk.tap("Unlink")
    assert "has ended" in await desk.tap("Unlink")
    assert "begins afresh" in await me.wait()
    await me.reply(prompt, "overwritten")
    await me.say("/settings zone Berlin")
    for button in old:
        await me.press(button)
    await me.say("/week")
    assert "zebra" not in "".join(shown.text for shown in me.history[seen:])
    assert "zebra" in await desk.until("20:00")


async def test_a_member_cannot_admit_anybody_by_linking_and_unlinking(desk, me, bot):
    await bot.restart(access="invite")
    await link(me, desk)
    assert "needs an invite" in await me.tap("Unlink")
    await me.tap("Unlink")
    assert "by invitation only" in await desk.say("/start")


async def test_two_people_in_a_replay_can_link_and_the_first_is_the_owner(settings, tmp_path):
    async def run(script):
        printed = []
        await play(script, settings, tmp_path, printed.append, as_json=True)
        return [json.loads(each) for each in printed]

    at = ":at 2027-03-01T12:0{}:00Z\n".format
    first = await run(at(0) + "/settings zone Berlin\n/plan labs daily 8pm\n/settings link")
    code = re.search(r"/start \w+", first[-1]["text"])[0]
    *_, members, nudge = await run(
        f"{at(1)}:as phone\n{code}\n:tap Confirm\n:as me\n:tap Confirm\n:tap Nudge phone\n"
        "/settings members\n:at 2027-03-01T19:00:00Z"
    )
    assert members["text"].startswith("1 member")
    assert (nudge["to"], nudge["kind"]) == ("phone", "nudge")


@pytest.mark.on("terminal")
async def test_the_terminal_says_where_a_link_is_made(me):
    assert "Discord and Telegram" in await me.say("/settings link")


async def test_an_old_button_never_acts_on_the_other_accounts_track(desk, me):
    await desk.say("/settings zone Berlin")
    for person in (me, desk):
        await person.say("/track new guitar")
    mine, theirs = [(await each.say("/track guitar"))[-1].buttons for each in (me, desk)]
    await link(me, desk)
    assert "out of date" in await desk.press(theirs[0])
    assert "out of date" not in await me.press(mine[0])
    fresh = await desk.say("/track guitar")
    assert "out of date" not in await desk.press(fresh[-1].buttons[0])


async def test_a_win_is_found_by_the_id_that_a_link_gave_its_track(desk, me, bot):
    await desk.say("/settings zone Berlin")
    await me.send("guitar.toml", own.EXAMPLE.read_bytes())
    await me.tap("Import")
    await desk.say("/track new guitar")
    await desk.say("/done guitar scales")
    await link(me, desk)
    ((track,),) = await bot.query("SELECT track FROM wins")
    assert track != "guitar"
    async with bot.app.resources.database.transaction() as db:
        _, found = await store.search.wins(db, 1, track, {}, 0, 8)
    assert found == 1


@pytest.mark.logs_errors
async def test_a_link_cut_short_during_its_merge_can_be_confirmed_again(desk, me, bot):
    await desk.say("/settings zone Berlin")
    await desk.say("/done at the desk")
    with patch("bot.store.snapshots.add", side_effect=OSError):
        await link(me, desk)
    assert "it was not saved" in me.history
    assert "one history" in await me.tap("Confirm link")
    assert await bot.query("SELECT person_id, note FROM wins") == [(1, "at the desk")]


async def with_many_wins(person):
    await person.move_to("Asia/Tokyo")
    rows = "".join(f"2026-05-01,win {n}\n" for n in range(joining.LEAD + 1))
    await person.send("wins.csv", f"day,note\n{rows}".encode())
    await person.tap("Import")


async def test_a_much_longer_history_stays_as_it_is_whoever_made_the_code(desk, me, bot):
    await with_many_wins(desk)
    await desk.say("/track new guitar")
    old = (await desk.say("/track guitar"))[-1].buttons[0]
    await me.say("/plan labs daily 8pm")
    undo = (await me.say("/done on the phone")).button("Undo")
    for heard in await link(me, desk):
        assert "all of desk on Discord stays" in heard
        assert "its time zone, Asia/Tokyo" in heard
        assert "From me on Telegram: 1 win, 1 plan." in heard
    assert "Nudges go to me on Telegram" in me.history[-1].text
    assert await bot.query("SELECT id, zone FROM people") == [(2, "Asia/Tokyo")]
    assert "out of date" not in await desk.press(old)
    assert "21 wins with" in await me.say("/week search win")
    assert "on the phone" in await me.press(undo)
    me.zone = desk.zone
    assert len((await me.until("20:00")).offering("Start")) == 1
    await me.tap("Unlink")
    assert "Unlinked" in await me.tap("Unlink")
    assert "21 wins with" in await me.say("/week search win")


async def test_a_merge_refused_by_the_longer_history_leaves_both_as_they_were(desk, me, bot):
    await with_many_wins(desk)
    await me.say("/done on the phone")
    await ask_to_link(me, desk)
    with patch("bot.commands.settings.data.merging.MAX_ROWS", joining.LEAD + 1):
        assert "I have added nothing" in await me.tap("Confirm link")
    assert await bot.query("SELECT count(*) FROM wins GROUP BY person_id") == [(1,), (21,)]
    assert "one history" in await me.tap("Confirm link")


@pytest.mark.parametrize(("stopped", "nudges"), [("me", 0), ("desk", 1)])
async def test_the_makers_nudges_stay_on_or_off_beside_a_longer_history(desk, me, stopped, nudges):
    await with_many_wins(desk)
    await me.say("/plan labs daily 8pm")
    await {"me": me, "desk": desk}[stopped].say("stop")
    await link(me, desk)
    assert len((await me.wait(days=1)).offering("Start")) == nudges


async def test_an_old_delete_button_does_not_call_a_linked_history_deleted(desk, me):
    await with_many_wins(desk)
    await me.say("/settings delete")
    await link(me, desk)
    assert "What is here now stays" in await me.tap("Delete everything")


def during_the_merge(*steps):
    """Each step comes while one attempt at it has let others be served."""
    merge, waiting = merging.merge, list(steps)

    async def interrupted(turn, *given, **options):
        if waiting:
            async with turn.db.set_aside():
                await waiting.pop(0)()
        return await merge(turn, *given, **options)

    return patch.object(merging, "merge", interrupted)


async def test_a_history_deleted_during_a_link_goes_to_nobody(desk, me, bot):
    await desk.say("/settings zone Berlin")
    await desk.say("/done zebra")
    await ask_to_link(me, desk)
    await desk.say("/settings delete")
    with during_the_merge(lambda: desk.say("/done more"), lambda: desk.tap("Delete everything")):
        assert "has just been deleted" in await me.tap("Confirm link")
    await me.wait()
    assert await bot.query("SELECT * FROM wins") == []


async def test_a_link_refused_during_its_merge_touches_neither_person(desk, me, bot):
    await with_many_wins(desk)
    await ask_to_link(me, desk)
    await bot.query("UPDATE people SET quiet = 1 WHERE id = 2")
    with during_the_merge(lambda: bot.query("DELETE FROM requests")):
        (refusal,) = await me.tap("Confirm link")
    assert "has been answered" in refusal.text
    assert await bot.query("SELECT quiet FROM people") == [(0,), (1,)]
