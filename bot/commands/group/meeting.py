"""Working together. Each member runs a block of their own, and they all end at once."""

import math
from collections.abc import Iterable
from datetime import timedelta

from bot import store
from bot.chat import route
from bot.chat.asking import reading
from bot.chat.command import Answer, action
from bot.chat.post import Post, announces
from bot.chat.reply import Button, Kind, RefusalError, Reply
from bot.chat.text import Text, bold, lines
from bot.chat.turn import GroupTurn, Turn
from bot.commands.choosing import track_buttons
from bot.commands.done.save import block_done
from bot.commands.group import sharing
from bot.commands.group.belonging import Place, over, place_in, speaker_in
from bot.commands.now import timer
from bot.habit.block import MINUTE
from bot.habit.length import read_length
from bot.habit.words import length
from bot.store.alarms import Alarm, Name
from bot.store.meetings import Meeting, Seat
from bot.study import sitting

USUAL_MINUTES = 45
# Most people save their win just after the end, so the names are given again after this long.
GRACE = timedelta(minutes=10)
_LATE, _END_LASTS = timedelta(minutes=2), timedelta(hours=1)


@action("meeting.open")
async def open_meeting(turn: Turn, group_id: int, typed: str = "") -> Answer:
    with reading(f"meeting.open {group_id}"):
        minutes = read_length(typed) if typed else USUAL_MINUTES
    place = await speaker_in(turn, group_id)
    if meeting := await store.meetings.running(turn.db, group_id, turn.now):
        return Reply(
            f"A block is open there already, until {place.shared.clock(meeting.ends_at)}.",
            [_count_me_in(meeting)],
        )
    meeting = await store.meetings.add(turn.db, place.member, minutes, turn.now + minutes * MINUTE)
    await place.announce(Name.MEETING, meeting.id)
    await place.announce(Name.MEETING_END, meeting.id, meeting.ends_at)
    await place.announce(Name.FINISHERS, meeting.id, meeting.ends_at + GRACE)
    # The group's block stands even if their own has to wait for their zone.
    return await route.then(turn, _count_me_in(meeting).line)


@action("meeting.sit")
async def sit(turn: Turn, meeting_id: int, track_id: str | None = None) -> Answer:
    place, meeting, seat = await _find(turn, meeting_id)
    if seat and (track_id is None or seat.win_id):
        return await timer.status(turn, await sitting.block(turn, seat.block_id))
    if turn.now >= meeting.ends_at:
        again = Button("Work together", f"meeting.open {meeting.group_id}")
        raise RefusalError("That block has ended.", [again])
    track = turn.track(track_id) if track_id else turn.find_track(turn.person.last_track)
    if track is None:
        return await choose_track(turn, meeting_id)
    replies = await timer.begin(turn, track, math.ceil((meeting.ends_at - turn.now) / MINUTE))
    block = await sitting.running(turn)
    assert block, "it has just begun"
    await store.meetings.seat(turn.db, meeting, place.member, block.id)
    other = [] if track_id else [Button("Another track", f"meeting.tracks {meeting.id}")]
    return [Reply("You are in. If you finish, the group sees your name.", other), *replies]


@action("meeting.tracks")
async def choose_track(turn: Turn, meeting_id: int) -> Reply:
    return Reply(
        "On which track? Only you will know.",
        track_buttons(turn, lambda track: f"meeting.sit {meeting_id} {track.id}"),
    )


@action("meeting.finish")
async def finish(turn: Turn, meeting_id: int) -> list[Reply]:
    place, meeting, seat = await _find(turn, meeting_id)
    if seat is None:
        raise RefusalError("You were not in that block. /done saves a win of your own.")
    saved = await block_done(turn, seat.block_id)
    everybody = all(each.win_id for each in await store.meetings.seats(turn.db, meeting))
    if everybody and not seat.win_id and turn.now < meeting.ends_at + GRACE:
        # Not `announce`, whose refusal would take the win back.
        now = turn.now
        await store.alarms.set_for(turn.db, place.group, Name.FINISHERS, meeting.id, now, now)
    offer = Button("Share a win", f"share.wins {meeting.group_id}")
    return [Reply("Your note stays private unless you share it.", [offer]), saved]


@announces(Name.MEETING)
async def opened(turn: GroupTurn, alarm: Alarm) -> Post | None:
    meeting = await store.meetings.get(turn.db, alarm.subject)
    if meeting is None or turn.now >= meeting.ends_at:
        return None
    opener = await store.groups.name(turn.db, meeting.opener_id) or "Somebody"
    return Post(
        lines(
            bold(f"{opener} opened a block") + f" of {length(meeting.minutes)}.",
            f"It runs until {turn.clock(meeting.ends_at)}. Each of you works on your own thing.",
        ),
        [_count_me_in(meeting)],
    )


@announces(Name.MEETING_END)
async def ended(turn: GroupTurn, alarm: Alarm) -> Post | None:
    if not (meeting := await _lately_ended(turn, alarm)):
        return None
    seats = await store.meetings.seats(turn.db, meeting)
    late = turn.now - meeting.ends_at >= _LATE
    return Post(
        lines(
            bold(f"Time was up at {turn.clock(meeting.ends_at)}." if late else "Time.")
            + f" That was {length(meeting.minutes)} together.",
            await _finishers(turn, meeting, seats),
        ),
        [Button("I finished", f"meeting.finish {meeting.id}")],
        kind=Kind.BLOCK_END,
    )


@announces(Name.FINISHERS)
async def finished(turn: GroupTurn, alarm: Alarm) -> Post | None:
    """Silent unless it has a name to add."""
    if not (meeting := await _lately_ended(turn, alarm)):
        return None
    seats = await store.meetings.seats(turn.db, meeting)
    if not any(seat.finished_at and seat.finished_at >= meeting.ends_at for seat in seats):
        return None
    return Post(await _finishers(turn, meeting, seats), kind=Kind.BLOCK_END)


async def _lately_ended(turn: GroupTurn, alarm: Alarm) -> Meeting | None:
    meeting = await store.meetings.get(turn.db, alarm.subject)
    return meeting if meeting and turn.now <= meeting.ends_at + _END_LASTS else None


async def _finishers(turn: GroupTurn, meeting: Meeting, seats: Iterable[Seat]) -> Text:
    """Never says how many sat down, from which the misses would follow."""
    names = {seat.win_id: seat.name for seat in seats if seat.win_id}
    began = meeting.ends_at - meeting.minutes * MINUTE
    shared = await store.shares.wins(turn.db, turn.group.id, began, turn.now + MINUTE)
    return lines(
        bold("Finished:") + f" {sharing.named(names.values())}." if names else None,
        *(sharing.credited(win) for win in shared if win.win_id in names),
    )


async def _find(turn: Turn, meeting_id: int) -> tuple[Place, Meeting, Seat | None]:
    if not (meeting := await store.meetings.get(turn.db, meeting_id)):
        raise over()
    place = await place_in(turn, meeting.group_id)
    seats = await store.meetings.seats(turn.db, meeting)
    return place, meeting, next((it for it in seats if it.member_id == place.member.id), None)


def _count_me_in(meeting: Meeting) -> Button:
    return Button("Join the block", f"meeting.sit {meeting.id}")
