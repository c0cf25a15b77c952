"""One simulated person: does things at random, tells the model, and checks what comes back."""

import re
from calendar import day_abbr
from collections import Counter
from datetime import time
from itertools import count
from zoneinfo import ZoneInfo

from tests.simulation.model import (
    DAY,
    HOUR,
    MINUTE,
    NEVER,
    SUMMARY_AT,
    SUNDAY,
    Block,
    Model,
    Plan,
    Win,
)

ZONES = (
    *("Australia/Lord_Howe", "America/Santiago", "Africa/Cairo", "Europe/Berlin"),
    *("Europe/London", "America/Los_Angeles", "Asia/Kathmandu", "Asia/Tokyo"),
)
TRACKS = {"labs": "Labs", "grad": "Grad school", "youtube": "YouTube"}
# Most of these are skipped or repeated by a clock change in one of the zones.
_TIMES = tuple(
    map(
        time.fromisoformat, ["00:00", "00:30", "01:45", "02:15", "07:00", "20:00", "20:00", "23:30"]
    )
)
_WAITING = ("nudged", "snoozed")
_WHIMS = {
    "note": 12,
    "begin": 8,
    "old_button": 8,
    "look": 4,
    "yesterday": 2,
    "plan": 3,
    "unplan": 1,
    "travel": 2,
    "pause": 1,
    "resume": 2,
    "set_daily": 1,
    "set_day": 1,
    "remove_win": 2,
}


class MismatchError(Exception):
    pass


def _same(what, real, modelled):
    if real != modelled:
        raise MismatchError(f"{what}: the bot has {real}, the model {modelled}")


class Learner:
    def __init__(self, chat, random, now):
        self.chat, self.random = chat, random
        self.model = Model(now, ZoneInfo(random.choice(ZONES)))
        self.checked = Counter()
        self._numbers = count()
        self._undo, self._nudges, self._last_track = {}, [], None

    async def join(self):
        await self.chat.say(f"/settings zone {self.model.zone}")
        await self.plan()

    def catch_up(self, until, *, down=False):
        """Compares the unasked messages since the last look with the model's."""
        expected, arrived = self.model.pass_time(until, down=down), self.chat.unasked()
        modelled = sorted((str(e.at), e.kind, e.late, self._track(e)) for e in expected)
        real = sorted(
            (str(at), str(r.kind), "is late" in str(r.text), self._track_in(r)) for at, r in arrived
        )
        _same("Unasked messages", real, modelled)
        for each in expected:
            name = (each.at, each.kind, self._track(each))
            reply = next(r for at, r in arrived if (at, r.kind, self._track_in(r)) == name)
            self.checked[each.kind] += 1
            if each.kind == "nudge":
                self._nudges = [*self._nudges[-9:], (each.block, reply)]
            if each.kind == "summary":
                self._check_summary(str(reply.text), each)

    def _track(self, expected):
        return TRACKS[expected.block.track] if expected.block else ""

    def _track_in(self, reply):
        pattern = {"nudge": r"(?m)^({}), \d", "block_end": r" of ({})\."}.get(reply.kind)
        return (
            re.search(pattern.format("|".join(TRACKS.values())), str(reply.text))[1]
            if pattern
            else ""
        )

    def _check_summary(self, text, expected):
        listed, day = [], None
        for line in text.splitlines():
            if re.fullmatch(r"\w{3} \d+ \w{3}", line):
                day = line
            elif line.startswith("• "):
                listed.append((day, line))
        _same("Wins", sorted(listed), sorted((_named(w.day), _line(w)) for w in expected.wins))
        _same("The summary's streak", _streak_in(text), expected.streak * (expected.streak > 1))

    async def act(self):
        """Returns how long until the next time."""
        model, random = self.model, self.random
        waiting = [each for each in self._nudges if each[0].state == "nudged"]
        if (block := self._in_hand()) and block.state == "started" and random.random() < 0.8:
            await (self.note() if random.random() < 0.8 else self.begin())
        elif waiting and waiting[-1][0].lingers(model.now) and random.random() < 0.8:
            await self._answer(*waiting[-1])
        else:
            await getattr(self, random.choices(list(_WHIMS), _WHIMS.values())[0])()
        if self.chat.spoke():
            model.unanswered, model.quiet = [], False
        if random.random() < 0.004:
            return random.uniform(10, 30) * DAY
        if model.running:
            return random.uniform(5, 90) * MINUTE
        hours = [model.moment(model.today + n * DAY, p.at) for p in model.plans for n in (0, 1, 2)]
        if (ahead := [at for at in hours if at > model.now]) and random.random() < 0.6:
            return min(ahead) - model.now + random.uniform(-20, 60) * MINUTE
        return random.uniform(0, 60) * HOUR

    async def plan(self):
        random, plans = self.random, self.model.plans
        if free := [track for track in TRACKS if all(plan.track != track for plan in plans)]:
            days = sorted(random.sample(range(7), random.choice((1, 2, 3, 3, 7))))
            minutes = random.choice((20, 45, 55))
            first = self.model.now.astimezone(self.model.zone).date()
            plan = Plan(random.choice(free), frozenset(days), random.choice(_TIMES), minutes, first)
            named = " ".join(day_abbr[day] for day in days)
            soon = self.model.today + random.randint(3, 6) * DAY
            match random.choice(("weekly", "weekly", "weekly", "fortnightly", "once")):
                case "fortnightly":
                    plan.first, plan.fortnightly, named = soon, True, f"every other {soon:%a}"
                case "once":
                    plan.only_on, named = soon, str(soon)
            at = f"{plan.at:%I:%M%p}" if plan.at != time() else "00:00"
            self._undo[plan] = await self.chat.say(
                f"/plan {plan.track} {named} {at} for {minutes}m"
            )
            _same("Planning", "Planned" in str(self._undo[plan].text), True)
            plans.append(plan)
            self._last_track = self._last_track or plan.track

    async def unplan(self):
        if plans := self.model.plans:
            plan = plans.pop(self.random.randrange(len(plans)))
            await self.chat.tap(self._undo.pop(plan), "Undo")
            for block in self._lingering(_WAITING):
                if block.plan is plan:
                    block.state = "skipped"

    async def look(self):
        await self.chat.say(self.random.choice(("/week", "/plan", "/stuck", "/help", "/week last")))

    async def travel(self):
        zone = ZoneInfo(self.random.choice(ZONES))
        await self.chat.say(f"/settings zone {zone}")
        model = self.model
        left = model.now.astimezone(model.zone)
        single = [plan for plan in model.plans if plan.only_on and model.lies_ahead(plan)]
        moments = {plan: model.moment(plan.only_on, plan.at) for plan in single}
        self._recalendar(zone=zone)
        for plan, moment in moments.items():
            if not model.lies_ahead(plan):
                plan.only_on, plan.at = (
                    moment.astimezone(zone).date(),
                    moment.astimezone(zone).time(),
                )
        sunday = left.date() + (SUNDAY - left.weekday()) * DAY
        if (left.date(), left.time()) < (sunday, SUMMARY_AT) and (
            model.moment(sunday, SUMMARY_AT) <= model.now
        ):
            model.flown_over.append(("summary", sunday))

    async def set_day(self):
        hour = self.random.choice((2, 4, 6))
        await self.chat.say(f"/settings day {hour}am")
        self._recalendar(turns=hour * HOUR)

    def _recalendar(self, **changes):
        model = self.model
        dated = model.paused(model.now) and model.paused_until != NEVER
        day = model.day_of(model.paused_until) if dated else None
        vars(model).update(changes)
        if day:
            model.paused_until = max(model.dawn(day), model.now)

    async def set_daily(self):
        at = self.model.daily_at = self.random.choice((None, time(2, 30), time(8), time(21, 30)))
        await self.chat.say(f"/settings daily {f'{at:%I:%M%p}' if at else 'off'}")

    async def pause(self):
        model = self.model
        day = model.today + self.random.randint(2, 9) * DAY
        dated = self.random.random() < 0.8
        await self.chat.say(f"/pause until {day}" if dated else "stop")
        if not model.paused(model.now):
            model.paused_at = model.now
        model.paused_until = model.dawn(day) if dated else NEVER
        for block in model.recent:
            block.excused |= block.state == "started" and self._current(block)
            if block.state in _WAITING and self._current(block):
                block.state = "skipped"

    async def resume(self):
        await self.chat.say("/pause resume")
        if self.model.paused(self.model.now):
            self.model.paused_until = self.model.now

    async def begin(self):
        track, minutes = self.random.choice(list(TRACKS)), self.random.choice((10, 30, 50))
        if not (self.model.running and self.model.running.track == track):
            await self.chat.say(f"/now {track} {minutes}m")
            self._start(track, minutes)

    async def old_button(self):
        if self._nudges:
            await self._answer(*self.random.choice(self._nudges))

    async def _answer(self, block, nudge):
        model = self.model
        (label,) = self.random.choices(("Start", "Later", "Skip"), (6, 2, 1))
        current, begun = self._current(block), block.state in ("started", "done")
        if label == "Start" and not current and self._lingering(_WAITING):
            return
        reply = await self.chat.tap(nudge, label)
        if label == "Start" and not (begun and current):
            if not (model.running and model.running.track == block.track):
                self._start(block.track, *((block.minutes, block) if current else (45,)))
        elif label == "Skip" and not begun:
            block.state = "skipped"
        elif label == "Later" and current and not begun:
            label, minutes = self.random.choice((("15 minutes", 15), ("An hour", 60)))
            await self.chat.tap(reply, label)
            block.state, block.touched = "snoozed", model.now
            block.again_at = model.now + minutes * MINUTE

    def _start(self, track, minutes, block=None):
        model = self.model
        for other in model.recent:
            if other.ends_at and other.ends_at > model.now:
                other.minutes, other.ends_at = self._worked(other), model.now
        nudged = [each for each in self._lingering(_WAITING) if each.track == track]
        if not (block := block or (nudged and nudged[-1])):
            model.blocks.append(block := Block(track, model.today, minutes, model.now))
        block.state, block.touched, block.minutes = "started", model.now, minutes
        block.ends_at, self._last_track = model.now + minutes * MINUTE, track

    async def note(self):
        model, block = self.model, self._in_hand()
        win = Win(f"n{next(self._numbers)}", model.today, self._last_track, model.now)
        if block and block.state != "done":
            win.day, win.track, win.minutes = block.day, block.track, self._worked(block)
            win.made_at = min(model.now, block.ends_at or model.now)
            block.state, self._last_track = "done", block.track
        await self._save(win, win.note, removable=not block)

    async def yesterday(self):
        model = self.model
        if not self._in_hand() and model.today == model.now.astimezone(model.zone).date():
            win = Win(f"n{next(self._numbers)}", model.today - DAY, self._last_track, model.now)
            await self._save(win, f"yesterday {win.note}", removable=True)

    async def _save(self, win, typed, removable):
        model = self.model
        first = all(each.day != win.day for each in model.wins)
        model.wins.append(win)
        reply = await self.chat.say(f"/done {typed}", having="Saved")
        facts = (win.minutes and f"{win.minutes} min", TRACKS[win.track], _named(win.day))
        saved = re.search(r"Saved: (.*?)( \d{4})?\.", str(reply.text))[1]
        _same("The win", saved, ", ".join(filter(None, facts)))
        streak = model.streak() if first else 0
        _same("The streak", _streak_in(str(reply.text)), streak * (streak > 1))
        self.checked["win"] += 1
        if removable:
            self._undo["win"] = (win, reply)

    async def remove_win(self):
        if "win" in self._undo:
            win, reply = self._undo.pop("win")
            await self.chat.tap(reply, "Undo")
            self.model.wins.remove(win)

    def _current(self, block):
        return block.day >= self.model.today or block.lingers(self.model.now)

    def _lingering(self, states):
        return [b for b in self.model.recent if b.state in states and b.lingers(self.model.now)]

    def _in_hand(self):
        begun = self._lingering(("started", "done"))
        if begun and begun[-1].state == "started":
            return begun[-1]
        blocks = reversed(self._lingering(("started", "done", *_WAITING)))
        return max(blocks, key=lambda b: (b.touched, b.track == self._last_track), default=None)

    def _worked(self, block):
        if block.ends_at is None:
            return 0
        return round(block.minutes - max((block.ends_at - self.model.now) / MINUTE, 0))


def _named(day):
    return f"{day:%a} {day.day} {day:%b}"


def _line(win):
    return f"• {win.note} ({TRACKS[win.track]}{f', {win.minutes} min' if win.minutes else ''})"


def _streak_in(text):
    found = re.search(r"[Ss]treak(?::| of) (\d+)", text)
    return int(found[1]) if found else 0
