"""A week in review, for the weekly summary and for `/week`."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby

from bot import store
from bot.chat.reply import Button, File, Kind, Reply, attached
from bot.chat.text import Text, Words, bold, italic, join, lines, paragraphs
from bot.chat.turn import Turn
from bot.habit.calendar import DAY, WEEK, day_name
from bot.habit.summary import Summary, week_to_sum_up
from bot.habit.win import Win
from bot.habit.words import count, length
from bot.nudges import buddies
from bot.nudges.draft import Draft
from bot.store.alarms import Alarm
from bot.study import agenda, questions
from bot.study.brief import brief, lab_weeks
from bot.study.standing import Standing
from bot.worker import WorkerError
from compute import jobs, results
from content.sections import Checklist, Series

log = logging.getLogger(__name__)

_LOOKS_BACK = 4 * WEEK


@dataclass(frozen=True, slots=True)
class Review:
    turn: Turn
    week: Summary

    @classmethod
    async def of(cls, turn: Turn, monday: date) -> "Review":
        sunday = monday + 6 * DAY
        wins = await store.wins.between(turn.db, turn.person.id, monday, sunday)
        blocks = await store.blocks.between(turn.db, turn.person.id, monday, sunday)
        return cls(turn, Summary(monday, wins, blocks))

    @property
    def dates(self) -> str:
        first, last = self.week.days[0], self.week.days[-1]
        return f"{first.day} {first:%b} – {day_name(last, self.turn.today).removeprefix('Sun ')}"

    def figures(self) -> Text:
        week, minutes = self.week, self.week.minutes_by_track()
        blocks = [
            f"{week.kept} of {len(week.planned)} planned" if week.planned else None,
            f"{week.skipped} skipped" if week.skipped else None,
            f"{week.extra} unplanned" if week.extra else None,
        ]
        by_track = [f"{self.turn.track_name(t)} {length(sum(days))}" for t, days in minutes.items()]
        days = len({win.day for win in week.wins})
        return lines(
            f"{count(len(week.wins), 'win')} on {count(days, 'day')}." if days else None,
            "Blocks done: " + join(", ", *blocks) + "." if any(blocks) else None,
            "Time: " + join(" · ", *by_track) + "." if by_track else None,
        )

    def wins(self, wins: Sequence[Win]) -> Text:
        rows: list[Words] = []
        for day, of_day in groupby(wins, key=lambda win: win.day):
            rows += [bold(day_name(day)), *map(self._win, of_day)]
        return lines(*rows)

    async def chart(self) -> list[File]:
        if not self.week.wins:
            return []
        turn = self.turn
        # A track keeps its colour from week to week.
        colours = {track.id: index for index, track in enumerate(turn.tracks)}
        series = [
            results.Series(turn.track_name(track), colours.get(track or "", len(colours)), days)
            for track, days in self.week.minutes_by_track().items()
        ]
        wins = [sum(win.day == day for win in self.week.wins) for day in self.week.days]
        try:
            picture = await turn.compute(jobs.week_chart, self.dates, series, wins)
        except WorkerError as error:
            log.warning("A week goes without its chart: %s", error)
            return []
        return attached([picture])

    def _win(self, win: Win) -> Words:
        facts = join(
            ", ",
            win.track and self.turn.track_name(win.track),
            length(win.minutes) if win.minutes else None,
        )
        if not win.note:
            return "• " + (facts or "A win")
        return join(" ", f"• {win.note}", italic(f"({facts})") if facts else None)


async def summary(turn: Turn, alarm: Alarm) -> Draft | None:
    monday = week_to_sum_up(turn.calendar.local(alarm.due_at).date())
    if turn.now > alarm.due_at + agenda.SUMMARY_LASTS or turn.person.last_summary == monday:
        return None
    review = await Review.of(turn, monday)
    earlier = await store.wins.between(turn.db, turn.person.id, monday - _LOOKS_BACK, monday - DAY)
    late = [win for win in earlier if not win.told]
    next_week = max(turn.now, turn.calendar.start_of(monday + WEEK))
    upcoming = await agenda.ahead(turn, 1, after=next_week) or await agenda.ahead(turn, 1)
    quizzed = await questions.summary_line(turn, monday)
    no_wins = None if quizzed else "A quiet week. The next one starts clean."

    text = paragraphs(
        lines(
            bold(f"Your week, {review.dates}"),
            review.figures() if review.week.wins else no_wins,
            await progress(turn, review.week, _untold_since(turn, monday)),
            quizzed,
        ),
        review.wins(review.week.wins),
        lines("Since the last summary, also:", review.wins(late)) if late else None,
        await buddies.summary_lines(turn, monday),
        await _first_step(turn, upcoming),
    )

    drafted_at = turn.now

    async def arrived(turn: Turn) -> None:
        await store.wins.mark_told(turn.db, [*late, *review.week.wins])
        await turn.change(last_summary=monday, summed_up_at=drafted_at)

    buttons = [Button("Plan", "/plan"), Button("Past weeks", f"week.show {monday}")]
    reply = Reply(text, buttons, await review.chart(), kind=Kind.SUMMARY)
    # Someone whose first block is still weeks off is waiting, not ignoring the bot.
    return Draft(reply, arrived, expects_answer=not upcoming)


def _untold_since(turn: Turn, monday: date) -> datetime:
    """When the last summary went out, or the end of its week if that came first."""
    last, sent = turn.person.last_summary, turn.person.summed_up_at
    earliest = turn.calendar.start_of(monday - _LOOKS_BACK)
    if last is None:
        return earliest
    return max(earliest, min(sent or turn.now, turn.calendar.start_of(last + WEEK)))


async def progress(turn: Turn, week: Summary, since: datetime | None = None) -> Text:
    """The streak, what was finished that week or `since`, and where its tracks now stand."""
    since = since or turn.calendar.start_of(week.monday)
    until = turn.calendar.start_of(week.monday + WEEK)
    streak = await store.wins.streak(turn.db, turn.person.id, turn.today)
    worked = {win.track for win in week.wins}
    rows = [f"Streak: {count(streak.days, 'day')}."] if streak.days > 1 else []
    rows += [*await _weeks_finished(turn, since, until), *await _ticked(turn, since, until)]
    for track in turn.tracks:
        if track.id in worked:
            rows += [f"{place}." for place in (await lab_weeks(turn, track))[:1]]
            if track.all(Series):
                rows.append(f"{track.name}: {(await Standing.of(turn, track)).piece}.")
    return lines(*rows)


async def _weeks_finished(turn: Turn, since: datetime, until: datetime) -> list[str]:
    finished = [
        f"{lab.name} week {each.week}"
        for each in await store.labs.finished(turn.db, turn.person.id, since, until)
        if (track := turn.catalogue.find(each.track)) and (lab := track.lab(each.lab))
    ]
    return [f"Finished: {', '.join(finished)}."] if finished else []


async def _ticked(turn: Turn, since: datetime, until: datetime) -> list[str]:
    ticks = await store.ticks.of(turn.db, turn.person.id)
    rows = []
    for track in turn.catalogue.all:
        for checklist in track.all(Checklist):
            when = store.ticks.within(ticks, track.id, checklist.id)
            done = [entry for entry in checklist.entries if entry.id in when]
            if new := [entry.title for entry in done if since <= when[entry.id] < until]:
                tally = f"{len(done)} of {len(checklist.entries)}"
                rows.append(f"{track.name} · {checklist.name}, {tally}. Ticked: {', '.join(new)}.")
    return rows


async def _first_step(turn: Turn, upcoming: list[agenda.Planned]) -> Words:
    track = turn.find_track(upcoming[0].plan.track if upcoming else turn.person.last_track)
    if track is None:
        return "Nothing is planned yet. One block is a good start."
    day = turn.calendar.study_day(upcoming[0].due) if upcoming else turn.today + DAY
    todo = await brief(turn, track, day)
    lead = (
        f"First step, {turn.when(upcoming[0].due)}:"
        if upcoming
        else "Nothing is planned. When you are ready:"
    )
    return lines(bold(lead), todo.headline)
