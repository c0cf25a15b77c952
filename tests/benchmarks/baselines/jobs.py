"""Reminders as most bots keep them: one APScheduler cron job for each."""

from datetime import UTC
from types import SimpleNamespace

from apscheduler.schedulers.asyncio import AsyncIOScheduler

# A stored job can hold no connection, so it finds these here.
bot = SimpleNamespace(db=None, sent={}, finished=0)


async def nudge(person):
    """The least that a nudge takes: one statement to read, one to record, and a commit."""
    ((chat, plan, track, minutes, note),) = await bot.db.execute_fetchall(
        """SELECT chat, plans.id, track, minutes, (
               SELECT note FROM kept_wins WHERE person_id = ?1 AND track = plans.track
               ORDER BY day DESC LIMIT 1)
           FROM plans JOIN accounts USING (person_id) WHERE person_id = ?1""",
        (person,),
    )
    bot.sent[int(chat)] = f"Time for {track}, {minutes} min.\nLast time: “{note}”"
    await bot.db.execute(
        """INSERT INTO blocks (person_id, plan_id, track, minutes, state, day, active_at)
           VALUES (?, ?, ?, ?, 'nudged', date(), unixepoch())""",
        (person, plan, track, minutes),
    )
    await bot.db.commit()
    bot.finished += 1


def schedule(people, zone, due=None, **options):
    """A paused scheduler with a daily job for each person, first due at `due` if that is given."""
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None}, **options)
    scheduler.start(paused=True)
    first = {"next_run_time": due} if due else {}
    for person in people:
        scheduler.add_job(nudge, "cron", [person], hour=20, timezone=zone, coalesce=True, **first)
    return scheduler


async def in_memory(count, zone, serve):
    schedule(range(count), zone).resume()
    await serve()
