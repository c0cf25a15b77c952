from dataclasses import dataclass

from bot.habit.words import excerpt
from bot.store import people
from bot.store.database import AMONG, Transaction


@dataclass(frozen=True, slots=True)
class Named:
    """Someone as others see them. The name is their own text, from their platform."""

    name: str
    platform: str

    @property
    def called(self) -> str:
        return excerpt(self.name, 32) or "someone"

    @property
    def title(self) -> str:
        return f"{self.called} on {self.platform.title()}"


@dataclass(frozen=True, slots=True)
class Account(Named):
    """A person's presence on one platform."""

    id: int
    person_id: int
    user: str
    chat: str | None
    reachable: bool
    # Whether nudges go here, and not to the account that it is linked with.
    chosen: bool
    # Came in by a link alone, so the owner never admitted it as a person of its own.
    guest: bool


async def add(db: Transaction, person_id: int, platform: str, user: str, name: str) -> Account:
    return await db.insert(
        Account, "accounts", person_id=person_id, platform=platform, user=user, name=name
    )


async def find(db: Transaction, platform: str, user: str) -> Account | None:
    sql = "SELECT * FROM accounts WHERE platform = ? AND user = ?"
    return await db.first(Account, sql, platform, user)


async def of(db: Transaction, person_id: int, platform: str) -> Account:
    return (await on(db, platform, [person_id]))[person_id]


async def on(db: Transaction, platform: str, ids: list[int]) -> dict[int, Account]:
    """By person. In a replay both of someone's accounts are on one platform: the chosen counts."""
    # The plus keeps SQLite from going through everyone on the platform.
    sql = f"SELECT * FROM accounts WHERE person_id {AMONG} AND +platform = ? ORDER BY chosen"
    return {each.person_id: each for each in await db.all(Account, sql, ids, platform)}


async def every(db: Transaction, person_id: int) -> list[Account]:
    """One, or two if they are linked. The chosen one comes first."""
    sql = "SELECT * FROM accounts WHERE person_id = ? ORDER BY chosen DESC"
    return await db.all(Account, sql, person_id)


async def choose(db: Transaction, account: Account) -> None:
    """Send this person's unasked messages here, also those that are already set."""
    sql = "UPDATE accounts SET chosen = (id = ?) WHERE person_id = ?"
    await db.run(sql, account.id, account.person_id)
    await people.redirect(db, account.person_id, account.platform)


async def change(db: Transaction, account: Account, **changes: object) -> Account:
    return await db.update("accounts", account, **changes)


async def platforms(db: Transaction) -> list[str]:
    return await db.all(str, "SELECT key FROM tallies WHERE what = 'accounts'")
