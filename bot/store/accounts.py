from dataclasses import dataclass

from bot.store.database import Transaction


@dataclass(frozen=True, slots=True)
class Account:
    """A person's presence on one platform."""

    id: int
    person_id: int
    platform: str
    user: str
    name: str
    chat: str | None
    reachable: bool


async def add(db: Transaction, person_id: int, platform: str, user: str, name: str) -> Account:
    return await db.insert(
        Account, "accounts", person_id=person_id, platform=platform, user=user, name=name
    )


async def find(db: Transaction, platform: str, user: str) -> Account | None:
    sql = "SELECT * FROM accounts WHERE platform = ? AND user = ?"
    return await db.first(Account, sql, platform, user)


async def of(db: Transaction, person_id: int, platform: str) -> Account:
    sql = "SELECT * FROM accounts WHERE person_id = ? AND platform = ?"
    return await db.one(Account, sql, person_id, platform)


async def change(db: Transaction, account: Account, **changes: object) -> Account:
    return await db.update("accounts", account, **changes)


async def platforms(db: Transaction) -> list[str]:
    return await db.all(str, "SELECT DISTINCT platform FROM accounts")
