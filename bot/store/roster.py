"""What the owner may know and do: counts, names and removal. Never what anybody wrote."""

from dataclasses import dataclass
from datetime import datetime

from bot.store import accounts, people
from bot.store.accounts import Account
from bot.store.database import Database, Transaction

# No dispatcher serves this, so a removed person's alarms keep until they are back.
_NOWHERE = ""
_REMOVABLE = """SELECT * FROM accounts WHERE chosen
                AND NOT EXISTS (SELECT 1 FROM people WHERE id = person_id AND owner)"""
_AT_ONCE = 1000


@dataclass(frozen=True, slots=True)
class Removal:
    platform: str
    user: str
    # None once they have erased their history.
    person_id: int | None


@dataclass(frozen=True, slots=True)
class Census:
    people: int
    active: int
    wins: int
    removed: int


@dataclass(frozen=True, slots=True)
class Delivery:
    platform: str
    accounts: int
    unreachable: int
    failed: int
    retrying: int


async def census(database: Database, since: datetime) -> Census:
    """Goes through everybody, so others are served between its batches."""
    sql = """SELECT count(*), count(nullif(wins, 0)), coalesce(sum(wins), 0), max(person_id) FROM (
                 SELECT person_id, (
                     SELECT count(*) FROM kept_wins WHERE person_id = accounts.person_id
                     AND day >= date(?1, 'unixepoch', '-2 days') AND made_at > ?1
                 ) AS wins
                 FROM accounts WHERE chosen AND person_id > ?2 ORDER BY person_id LIMIT ?3
             )"""
    members = active = wins = last = 0
    while True:
        async with database.transaction() as db:
            ((found, with_wins, won, last),) = await db.run(sql, since, last, _AT_ONCE)
            members, active, wins = members + found, active + with_wins, wins + won
            if found < _AT_ONCE:
                removed = await db.one(int, "SELECT count(*) FROM removals")
                return Census(members, active, wins, removed)


async def deliveries(database: Database, since: datetime) -> list[Delivery]:
    """Others are served between platforms."""
    sql = """SELECT ?1 AS platform, count(*) AS accounts, total(NOT reachable) AS unreachable,
                    (SELECT coalesce(sum(attempts), 0) FROM failures
                     WHERE platform = ?1 AND day >= ?2 / 86400) AS failed,
                    (SELECT count(*) FROM alarms
                     WHERE failures AND platform = ?1 AND passed_at IS NULL) AS retrying
             FROM accounts WHERE +platform = ?1"""
    async with database.transaction() as db:
        platforms = await accounts.platforms(db)
    found = []
    for platform in sorted(platforms):
        async with database.transaction() as db:
            found.append(await db.one(Delivery, sql, platform, since))
    return found


async def removable(db: Transaction, name: str, skip: int, most: int) -> list[Account]:
    """Members whose name and platform hold `name`, the newest first."""
    sql = f"""{_REMOVABLE} AND instr(folded(name || ' on ' || platform), folded(?))
              ORDER BY person_id DESC LIMIT ? OFFSET ?"""
    return await db.all(Account, sql, name, most, skip)


async def removable_by(db: Transaction, account_id: int) -> Account | None:
    return await db.first(Account, f"{_REMOVABLE} AND id = ?", account_id)


async def remove(db: Transaction, person_id: int) -> None:
    for sql in (
        "INSERT INTO removals SELECT platform, user, person_id FROM accounts WHERE person_id = ?1",
        """DELETE FROM requests
           WHERE person_id = ?1 OR (platform, user) IN (SELECT platform, user FROM removals)""",
        "DELETE FROM accounts WHERE person_id = ?1",
        "DELETE FROM buddies WHERE ?1 IN (person_id, buddy_id)",
        "DELETE FROM notices WHERE ?1 IN (person_id, about_id)",
        "DELETE FROM codes WHERE person_id = ?1",
    ):
        await db.run(sql, person_id)
    await people.redirect(db, person_id, _NOWHERE)


async def removal(db: Transaction, platform: str, user: str) -> Removal | None:
    sql = "SELECT * FROM removals WHERE platform = ? AND user = ?"
    return await db.first(Removal, sql, platform, user)


async def lift(db: Transaction, removed: Removal) -> None:
    """For their other account too, which can then be linked again."""
    sql = "DELETE FROM removals WHERE (platform = ? AND user = ?) OR person_id = ?"
    await db.run(sql, removed.platform, removed.user, removed.person_id)
