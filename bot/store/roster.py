"""What the owner may know and do: counts, names and removal. Never what anybody wrote."""

from dataclasses import dataclass
from datetime import date, datetime

from bot.store import people
from bot.store.accounts import Account
from bot.store.database import Transaction

# No dispatcher serves this, so a removed person's alarms keep until they are back.
_NOWHERE = ""
_REMOVABLE = """SELECT * FROM accounts WHERE chosen
                AND NOT EXISTS (SELECT 1 FROM people WHERE id = person_id AND owner)"""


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


async def census(db: Transaction, first: date) -> Census:
    """Wins count from the study day `first` on."""
    tally = "SELECT total(count) FROM tallies WHERE what ="
    sql = f"""SELECT ({tally} 'members') AS people, ({tally} 'last_wins' AND key >= ?1) AS active,
              ({tally} 'wins' AND key >= ?1) AS wins, (SELECT count(*) FROM removals) AS removed"""
    return await db.one(Census, sql, first)


async def deliveries(db: Transaction, since: datetime) -> list[Delivery]:
    sql = """SELECT key AS platform, count AS accounts,
                    (SELECT total(count) FROM tallies
                     WHERE what = 'unreachable' AND key = present.key) AS unreachable,
                    (SELECT total(attempts) FROM failures
                     WHERE platform = present.key AND day >= ? / 86400) AS failed,
                    (SELECT count(*) FROM alarms
                     WHERE platform = present.key AND failures AND passed_at IS NULL) AS retrying
             FROM tallies AS present WHERE what = 'accounts' ORDER BY key"""
    return await db.all(Delivery, sql, since)


async def removable(db: Transaction, name: str, skip: int, most: int) -> list[Account]:
    """Members whose name and platform hold `name`, the newest first."""
    sql = f"""{_REMOVABLE} AND instr(plain(name || ' on ' || platform), plain(?))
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
