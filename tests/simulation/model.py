"""What one person should be sent, by the rules in docs/commands.md. It imports nothing of the bot.

The bot stores alarms. This keeps none: it reads the calendar afresh for every stretch of time.
"""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
NEVER = datetime(9000, 1, 1, tzinfo=UTC)
SUNDAY, SUMMARY_AT = 6, time(18)


@dataclass(eq=False)
class Plan:
    track: str
    weekdays: frozenset[int]
    at: time
    minutes: int
    first: date
    fortnightly: bool = False
    only_on: date | None = None

    def falls_on(self, day):
        if self.only_on:
            return day == self.only_on
        if self.fortnightly:
            return day >= self.first and (day - self.first).days % 14 == 0
        return day >= self.first and day.weekday() in self.weekdays


@dataclass(eq=False)
class Block:
    track: str
    day: date
    minutes: int
    touched: datetime
    plan: Plan | None = None
    state: str = "unsent"
    again_at: datetime | None = None
    ends_at: datetime | None = None
    excused: bool = False

    def lingers(self, now):
        return now < (self.ends_at or self.touched + self.minutes * MINUTE) + 3 * HOUR


@dataclass(eq=False)
class Win:
    note: str
    day: date
    track: str | None
    made_at: datetime
    minutes: int = 0
    told: bool = False


@dataclass
class Expected:
    at: datetime
    kind: str
    block: Block | None = None
    late: bool = False
    wins: list[Win] = field(default_factory=list)
    streak: int = 0


@dataclass
class Model:
    now: datetime
    zone: ZoneInfo
    turns: timedelta = 4 * HOUR
    daily_at: time | None = None
    plans: list[Plan] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    wins: list[Win] = field(default_factory=list)
    paused_at: datetime = NEVER
    paused_until: datetime = NEVER
    unanswered: list[datetime] = field(default_factory=list)
    quiet: bool = False
    # What has had its turn, by its wall-clock name, so that travel cannot bring it again.
    had: set = field(default_factory=set)
    flown_over: list = field(default_factory=list)

    def moment(self, day, at):
        return datetime.combine(day, at, self.zone).astimezone(UTC)

    def day_of(self, moment):
        return (moment.astimezone(self.zone).replace(tzinfo=None) - self.turns).date()

    def dawn(self, day):
        return self.moment(day, (datetime.min + self.turns).time())  # noqa: DTZ901

    @property
    def today(self):
        return self.day_of(self.now)

    @property
    def recent(self):
        return sorted(self.blocks[-20:], key=lambda block: block.touched)

    @property
    def running(self):
        return next((b for b in self.recent if b.state == "started" and self.now < b.ends_at), None)

    def paused(self, moment):
        return self.paused_at <= moment < self.paused_until

    def lies_ahead(self, plan):
        return not plan.only_on or self.moment(plan.only_on, plan.at) > self.now

    def streak(self):
        won = {win.day for win in self.wins}
        owed = [block for block in self.blocks if block.plan and not block.excused]
        slipped = {block.day for block in owed if block.state in ("nudged", "started")}
        today = self.today
        broken = max((day for day in slipped - won if day < today), default=date.min)
        return sum(day > broken for day in won)

    def pass_time(self, until, *, down=False):
        """All that is sent up to `until`. If the bot is `down`, that is when it comes back."""
        events = [each for each in self._calendar(self.now, until) if self.now < each[0] <= until]
        events += [(self.now, *each) for each in self.flown_over]
        self.flown_over, sent = [], []
        # A summary waits for its chart, so it is the last of those that are due together.
        events.sort(key=lambda each: (until if down else each[0], each[1] == "summary", each[0]))
        for due, kind, subject in events:
            self.now = until if down else due
            in_pause = self.paused(due) or self.paused(self.now)
            if kind in ("again", "block_end") and subject.touched >= self.paused_at:
                in_pause = False
            if not (self.quiet or in_pause) and (new := getattr(self, f"_{kind}")(due, subject)):
                sent.append(self._unless_silent(new))
        self.now = until
        return sent

    def _calendar(self, after, until):
        for ahead in range(-1, (until - after).days + 2):
            day = after.astimezone(self.zone).date() + ahead * DAY
            for plan in self.plans:
                if plan.falls_on(day):
                    yield self.moment(day, plan.at), "nudge", (day, plan)
            if self.daily_at is not None:
                yield self.moment(day, self.daily_at), "daily", day
            if day.weekday() == SUNDAY:
                yield self.moment(day, SUMMARY_AT), "summary", day
        for block in self.recent:
            if block.state == "snoozed":
                yield block.again_at, "again", block
            if block.state == "started":
                yield block.ends_at, "block_end", block

    def _unless_silent(self, message):
        earlier = [at for at in self.unanswered if at < self.now]
        if len(earlier) > 1 and self.now - earlier[0] >= 14 * DAY - HOUR:
            self.quiet = True
            return Expected(self.now, "notice")
        if message.kind == "nudge":
            message.block.state, message.block.touched = "nudged", self.now
        if message.kind == "summary":
            for win in message.wins:
                win.told = True
        if (
            message.kind != "summary"
            or self.unanswered
            or not any(map(self.lies_ahead, self.plans))
        ):
            self.unanswered.append(self.now)
        return message

    def _first_time(self, *name):
        new = name not in self.had
        self.had.add(name)
        return new

    def _nudge(self, due, subject):
        day, plan = subject
        if self.now >= due + plan.minutes * MINUTE:
            return None
        if not self._first_time(day, plan.at, plan.track):
            return None
        self.blocks.append(Block(plan.track, self.day_of(due), plan.minutes, self.now, plan))
        return self._call(due, self.blocks[-1], due - 3 * HOUR)

    def _again(self, due, block):
        if self.now >= due + block.minutes * MINUTE:
            return None
        return self._call(due, block, block.touched)

    def _call(self, due, block, since):
        worked = [w.track for w in self.wins[-20:] if w.made_at >= since and self._of(w, since)]
        running = self.running
        if block.track in worked or (running and running.track == block.track):
            block.state = "covered"
        elif not running:
            return Expected(self.now, "nudge", block, late=self.now - due >= 2 * MINUTE)
        return None

    def _of(self, win, moment):
        return win.day >= self.day_of(moment)

    def _block_end(self, due, block):
        return Expected(self.now, "block_end", block) if self.now <= due + HOUR else None

    def _daily(self, due, day):
        until = self.now + 2 * HOUR
        coming = any(
            due <= at <= until and (slot[0], slot[1].at, slot[1].track) not in self.had
            for at, kind, slot in self._calendar(due, until)
            if kind == "nudge"
        )
        gone = any(
            b.plan and b.state != "covered" and self.now - b.touched <= 2 * HOUR
            for b in self.recent
        )
        if coming or gone or self.running or self.now > due + HOUR:
            return None
        return Expected(self.now, "daily") if self._first_time(day, "daily") else None

    def _summary(self, due, sunday):
        if self.now > due + DAY or not self._first_time(sunday, "summary"):
            return None
        monday = sunday - 6 * DAY
        wins = [
            win
            for win in self.wins
            if monday <= win.day <= sunday
            or (not win.told and monday - 28 * DAY <= win.day < monday)
        ]
        return Expected(self.now, "summary", wins=wins, streak=self.streak())
