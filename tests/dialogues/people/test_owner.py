import pytest

from bot.chat import door
from bot.chat.message import Address
from tests.doubles.people import accept, befriend, buddy_code, code_in, owner_code

pytestmark = pytest.mark.on("telegram")


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"access": "invite"})


@pytest.fixture
async def owner(bot):
    owner = bot.person("owner")
    await accept(owner, await owner_code(bot))
    return owner


@pytest.fixture
async def ana(owner):
    """The owner's buddy invite needs no approval."""
    return await befriend(owner, "ana")


async def remove(owner, name):
    await owner.say(f"/settings members {name}")
    await owner.tap(name)
    return await owner.tap("Remove")


@pytest.mark.on("telegram", "discord")
async def test_a_members_newcomer_waits_for_the_owner(owner, ana, bot):
    ben = bot.person("ben")
    assert "owner is being asked" in await accept(ben, await buddy_code(ana))
    assert "owner is being asked" in await ben.say("/done sneaking in")
    assert await bot.query("SELECT count(*) FROM people") == [(2,)]
    assert "asks to join this Margin, as a buddy of ana" in await owner.wait()
    assert "is in" in await owner.tap("Approve")
    assert "has been answered" in await owner.tap("Decline")
    assert "you and ana are buddies" in await ben.wait()
    assert "Which track" in await ben.tap("Set up")


async def test_a_request_that_a_pause_hid_can_be_declined_from_settings(owner, ana, bot):
    await owner.say("stop")
    ben = bot.person("ben")
    await accept(ben, await buddy_code(ana))
    assert not await owner.wait()
    await owner.say("/settings members")
    await owner.tap("Waiting")
    await owner.tap("Decline")
    assert "has not admitted" in await ana.wait()
    assert "by invitation only" in await ben.say("/start")


async def test_a_removed_person_stays_out_until_invited_and_finds_their_history(owner, ana, bot):
    await ana.say("/plan labs daily 8pm")
    await ana.say("/done kept for me")
    await remove(owner, "ana")
    old = owner.history.button("Remove")
    await bot.restart(access="open")
    assert not await ana.until("Wed 12:00")
    assert "no buddy yet" in await owner.say("/settings buddy")
    assert "removed you" in await ana.say("/week")
    assert "removed you" in await ana.say(f"/start {await buddy_code(owner)}")
    async with bot.app.resources.database.transaction() as db:
        (user,) = await db.all(str, "SELECT user FROM removals")
        assert await door.admit(db, Address("telegram", user), "ana", bot.clock.now) is None

    await accept(ana, code_in(await owner.say("/settings invite")))
    assert "out of date" in await owner.press(old)
    (nudge,) = await ana.until("Wed 21:00")
    assert "kept for me" in nudge.text


async def test_a_removed_person_can_erase_their_history_and_still_stays_out(owner, ana, bot):
    await ana.say("/done mine")
    await remove(owner, "ana")
    await ana.say("/start")
    await ana.tap("Erase")
    assert "is erased" in await ana.tap("Erase for good")
    await ana.wait()
    assert await bot.query("SELECT * FROM wins") == []
    await bot.restart(access="open")
    assert "removed you" in await ana.say("/start")


async def test_a_removed_person_leaves_their_group_and_cannot_join_it_again(owner, ana, bot):
    room = bot.room("study")
    await room.say(owner, "/group on Berlin")
    await room.tap(ana, "Join")
    assert await bot.query("SELECT count(*) FROM members") == [(1,)]
    await remove(owner, "ana")
    await room.tap(ana, "Join")
    assert await bot.query("SELECT count(*) FROM members") == [(0,)]


async def test_the_owner_sees_counts_and_failures_and_a_member_does_not(owner, ana):
    await ana.say("/done a secret")
    await ana.say("/plan labs daily 8pm")
    ana.chat.fail_next(2)
    await ana.until("21:00")
    ana.chat.block("ana")
    await ana.until("Tue 21:00")
    screen = await owner.say("/settings members")
    assert "2 members\nLast 7 days: 1 win, by 1 person." in screen
    assert "3 failed sends, 0 still being retried, 1 unreachable" in screen
    ana.chat.unblock("ana")
    assert "Only the owner" in await ana.say("/settings members")
    assert "Only the owner" in await ana.say("/settings members owner")


async def test_the_owners_count_of_wins_covers_seven_days_and_follows_undo(owner, ana):
    await ana.say("/done the proof")
    await ana.until("Sun 12:00")
    assert "Last 7 days: 1 win, by 1 person." in await owner.say("/settings members")
    await ana.until("Mon 12:00")
    assert "Last 7 days: 0 wins, by 0 people." in await owner.say("/settings members")
    await ana.say("/done the lemma")
    assert "Last 7 days: 1 win, by 1 person." in await owner.say("/settings members")
    await ana.tap("Undo")
    assert "Last 7 days: 0 wins, by 0 people." in await owner.say("/settings members")


async def test_many_members_are_counted_listed_in_pages_and_found_in_any_case(owner, bot):
    for name in ("Éva", "ben", "cy", "di", "ed", "flo", "gus"):
        await accept(bot.person(name), code_in(await owner.say("/settings invite")))
        await bot.person(name).say("/settings zone UTC")
    for name in ("Éva", "gus", "gus"):
        await bot.person(name).say("/done a note")
    assert "8 members\nLast 7 days: 3 wins, by 2 people." in await owner.say("/settings members")

    def names(screen):
        return [label.split()[0] for label in screen.labels]

    assert names(await owner.tap("Remove a member")) == ["gus", "flo", "ed", "di", "cy", "More"]
    assert names(await owner.tap("More")) == ["ben", "Éva", "From"]
    assert names(await owner.say("/settings members éVA")) == ["Éva"]


async def test_a_member_is_found_by_their_name_as_it_is_shown(owner, ana, bot):
    await bot.query("UPDATE accounts SET name = ? WHERE name = 'ana'", "Ana \N{NO-BREAK SPACE}Lee")
    assert (await owner.say("/settings members ana lee")).labels == ["Ana Lee on Telegram"]


@pytest.mark.parametrize("member", [False, True])
async def test_wrong_codes_are_rate_limited(owner, bot, member):
    guesser = await befriend(owner, "ana") if member else bot.person("ana")
    code = code_in(await owner.say("/settings invite"))
    for _ in range(5):
        assert "mistyped" in await guesser.say(f"/start {'a' * 16}")
    assert "too many" in await guesser.say(f"/start {code}")
    await guesser.wait(minutes=10)
    assert ("already in" if member else "This invite") in await guesser.say(f"/start {code}")


async def test_a_removed_person_can_take_their_own_history_with_them(owner, ana):
    for person in (owner, ana):
        await person.say("/settings zone Berlin")
        await person.say(f"/done by {person.name}")
    await remove(owner, "ana")
    await ana.say("/week")
    for heard in (await ana.tap("Export"), await ana.say("/settings export")):
        assert heard.files["wins.csv"].splitlines()[1:] == [b"2027-03-01,,,by ana"]
    assert "Saved" not in await ana.say("/done back in")


async def test_somebody_who_has_deleted_their_data_is_not_asked_about_their_old_invite(owner, bot):
    ben = bot.person("ben")
    await accept(ben, code_in(await owner.say("/settings invite")))
    await ben.say("/settings delete")
    await ben.tap("Delete everything")
    assert "by invitation only" in await ben.say("/start")
