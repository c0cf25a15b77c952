"""Reminders as most bots keep them: one APScheduler cron job for each."""

from datetime import UTC

from apscheduler.schedulers.asyncio import AsyncIOScheduler

reminded = []


async def remind(person):
    reminded.append(person)


def schedule(people, zone, due=None, **options):
    """A paused scheduler with a daily job for each person, first due at `due` if that is given."""
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None}, **options)
    scheduler.start(paused=True)
    first = {"next_run_time": due} if due else {}
    for person in people:
        scheduler.add_job(remind, "cron", [person], hour=20, timezone=zone, coalesce=True, **first)
    return scheduler


async def in_memory(count, zone, serve):
    schedule(range(count), zone).resume()
    await serve()
