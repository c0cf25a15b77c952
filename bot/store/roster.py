"""What the owner may know and do: counts, names and removal. Never what anybody wrote."""

from dataclasses import dataclass
from datetime import datetime

from bot.store import people
from bot.store.accounts import Account
from bot.store.database import Transaction

# No dispatcher serves this, so a removed person's alarms keep until they are back.
_NOWHERE = ""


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


async def census(db: Transaction, since: datetime) -> Census:
    return await db.one(
        Census,
        """SELECT count(DISTINCT accounts.person_id) AS people,
                  count(DISTINCT kept_wins.person_id) AS active, count(kept_wins.id) AS wins,
                  (SELECT count(*) FROM removals) AS removed
           FROM accounts LEFT JOIN kept_wins ON kept_wins.person_id = accounts.person_id
                AND day >= date(?1, 'unixepoch', '-2 days') AND made_at > ?1
           WHERE chosen""",
        since,
    )


async def deliveries(db: Transaction, since: datetime) -> list[Delivery]:
    return await db.all(
        Delivery,
        """SELECT platform, count(*) AS accounts, sum(NOT reachable) AS unreachable,
                  (SELECT coalesce(sum(attempts), 0) FROM failures
                   WHERE platform = accounts.platform AND day >= ? / 86400) AS failed,
                  (SELECT count(*) FROM alarms
                   WHERE platform = accounts.platform AND failures
                   AND passed_at IS NULL) AS retrying
           FROM accounts GROUP BY platform""",
        since,
    )


async def removable(db: Transaction) -> list[Account]:
    """Each member's chosen account, the newest member first."""
    sql = """SELECT accounts.* FROM accounts JOIN people ON people.id = person_id
             WHERE chosen AND NOT owner ORDER BY person_id DESC"""
    return await db.all(Account, sql)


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
