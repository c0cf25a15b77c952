from dataclasses import dataclass
from datetime import date, datetime, time

from bot.store.database import AMONG, Transaction

_PRESENT = "SELECT * FROM people WHERE id NOT IN (SELECT person_id FROM erasures)"


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    joined_at: datetime
    # Where their unasked messages go.
    platform: str
    owner: bool
    zone: str | None
    day_turns: time
    daily_at: time | None
    summary_weekday: int
    summary_at: time | None
    # The names of the settings that they have set themselves, with spaces between.
    set_by_hand: str
    last_track: str | None
    # A pause with no end lasts until they resume.
    paused_at: datetime | None
    paused_until: datetime | None
    # Block nudges in a row that led to nothing.
    ignored: int
    # Unasked messages since they last said anything, and when the first of those went.
    unanswered: int
    silent_since: datetime | None
    quiet: bool
    # The day of the last daily nudge and the Monday of the last summary, so that neither
    # comes twice after a journey or a change of time.
    last_daily: date | None
    last_summary: date | None
    # When that summary went out. What was ticked or finished later belongs in the next.
    summed_up_at: datetime | None
    # Differs after every change to their tracks; 0 if they have never made one.
    tracks_stamp: int

    def paused(self, moment: datetime) -> bool:
        begun = self.paused_at is not None and self.paused_at <= moment
        return begun and (self.paused_until is None or moment < self.paused_until)


async def add(db: Transaction, platform: str, now: datetime) -> Person:
    return await db.insert(Person, "people", platform=platform, joined_at=now)


async def get(db: Transaction, person_id: int) -> Person:
    return await db.one(Person, f"{_PRESENT} AND id = ?", person_id)


async def many(db: Transaction, ids: list[int]) -> list[Person]:
    """Those of them who are still here."""
    return await db.all(Person, f"{_PRESENT} AND id {AMONG}", ids)


async def change(db: Transaction, person: Person, **changes: object) -> Person:
    return await db.update("people", person, **changes)


async def remove(db: Transaction, person_id: int) -> None:
    await db.run("DELETE FROM people WHERE id = ?", person_id)


async def referrers(db: Transaction) -> list[tuple[str, str, bool]]:
    """Each table and column that names a person, and whether its rows go when they do.

    Read from the schema, so that no table added later is overlooked.
    """
    rows = await db.run(
        """SELECT t.name, k."from", k.on_delete
           FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
           WHERE t.type = 'table' AND k."table" = 'people'"""
    )
    return [(table, column, then == "CASCADE") for table, column, then in rows]


async def redirect(db: Transaction, person_id: int, platform: str) -> None:
    await db.run("UPDATE people SET platform = ? WHERE id = ?", platform, person_id)
    await db.run("UPDATE alarms SET platform = ? WHERE person_id = ?", platform, person_id)
    # A summary may be waiting for its chart, already addressed. Under a new id it starts again.
    await db.run(
        """REPLACE INTO alarms (person_id, platform, name, subject, due_at, slow, set_at, wake_at)
           SELECT person_id, platform, name, subject, due_at, slow, set_at, wake_at FROM alarms
           WHERE person_id = ? AND slow AND claimed_at IS NULL AND unclear_since IS NULL""",
        person_id,
    )


async def owners(db: Transaction) -> list[int]:
    return await db.all(int, "SELECT id FROM people WHERE owner")


async def owner_exists(db: Transaction) -> bool:
    """A replay's owner is make-believe."""
    sql = "SELECT EXISTS (SELECT 1 FROM people WHERE owner AND platform != 'replay')"
    return await db.one(bool, sql)
