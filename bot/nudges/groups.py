"""When a group's alarm becomes a post: not too late, and not too many in a minute."""

from collections import deque
from datetime import datetime, time, timedelta

from cachetools import LRUCache

from bot import store
from bot.chat import reach
from bot.chat.post import Post
from bot.chat.reply import RefusalError, Reply
from bot.chat.turn import GroupTurn
from bot.habit.calendar import DAY
from bot.habit.rule import Repeat, Rule
from bot.store.alarms import Alarm, Name
from bot.store.database import Transaction
from bot.store.groups import Group

SUMMARY_WEEKDAY, SUMMARY_AT = 6, time(18)
_MINUTE = timedelta(minutes=1)


class Allowance:
    """Counts the last minute's messages in each chat. Its topics share one limit."""

    # Leaves room for a post of several messages, and for telling people how to reach the bot.
    SHARE = 0.75

    def __init__(self, a_minute: int | None) -> None:
        self._most = int(a_minute * self.SHARE) if a_minute else 0
        self._sent = LRUCache[str, deque[datetime]](10_000)

    def free_at(self, group: Group, now: datetime) -> datetime:
        sent = self._sent.get(group.chat)
        if sent and len(sent) == self._most and sent[0] <= now:
            return max(sent[0] + _MINUTE, now)
        return now

    def spend(self, group: Group, post: Post, now: datetime) -> None:
        # One picture may carry the words as its caption, but that is not counted on.
        messages = len(post.files) + 1
        self._sent.setdefault(group.chat, deque(maxlen=self._most)).extend([now] * messages)


async def compose(turn: GroupTurn, alarm: Alarm) -> Post | None:
    if turn.now - alarm.due_at > DAY:
        return None
    try:
        return await turn.resources.registry.announcements[alarm.name].compose(turn, alarm)
    except RefusalError:
        # Its lesson or lab has changed since the alarm was set.
        return None


async def arm_summary(turn: GroupTurn, after: datetime) -> None:
    rule = Rule(
        Repeat.WEEKLY, SUMMARY_AT, first=after.date() - 2 * DAY, weekdays=(SUMMARY_WEEKDAY,)
    )
    if coming := rule.next_after(after, turn.calendar.zone):
        await store.alarms.set_for(turn.db, turn.group, Name.GROUP_WEEK, 0, coming.due, turn.now)


async def follow(turn: GroupTurn, alarm: Alarm) -> None:
    if alarm.name is Name.GROUP_WEEK:
        await arm_summary(turn, max(alarm.due_at, turn.now - DAY))


async def tell_author(db: Transaction, alarm: Alarm, now: datetime) -> None:
    """For a post that the platform has refused for good."""
    author = await store.alarms.author(db, alarm)
    if author and alarm.group_id and (group := await store.groups.get(db, alarm.group_id)):
        # Or a fresh welcome would be held back, for one that never came.
        await store.groups.change(db, group, invited_at=None)
        refused = Reply(
            f"I could not post that in {group.title}. Ask whoever runs it to let me send messages "
            "and files there, then try again."
        )
        await reach.tell(db, author, refused, now, awaited=True)
