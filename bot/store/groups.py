"""Study groups and their members."""

from dataclasses import dataclass
from datetime import datetime

from bot.store.database import Transaction

# Without a topic, every group in the chat.
_WITHIN = "platform = ?1 AND chat = ?2 AND (?3 IS NULL OR topic = ?3)"


@dataclass(frozen=True, slots=True)
class Group:
    id: int
    platform: str
    chat: str
    topic: str
    title: str
    # None until the group is on.
    zone: str | None
    active_at: datetime
    invited_at: datetime | None


@dataclass(frozen=True, slots=True)
class Member:
    id: int
    group_id: int
    person_id: int
    # Their account on the group's platform, by whose name the group knows them.
    user: str
    name: str
    joined_at: datetime


async def add(
    db: Transaction, platform: str, chat: str, topic: str, *, title: str, now: datetime
) -> Group:
    """Finds the group instead if it is there already."""
    return await db.one(
        Group,
        """INSERT INTO study_groups (platform, chat, topic, title, active_at) VALUES (?, ?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET title = excluded.title RETURNING *""",
        *(platform, chat, topic, title, now),
    )


async def get(db: Transaction, group_id: int) -> Group | None:
    return await db.first(Group, "SELECT * FROM study_groups WHERE id = ?", group_id)


async def at(db: Transaction, platform: str, chat: str, topic: str) -> Group | None:
    """The group that is on in this place."""
    sql = f"SELECT * FROM study_groups WHERE {_WITHIN} AND zone IS NOT NULL"
    return await db.first(Group, sql, platform, chat, topic)


async def of(db: Transaction, person_id: int) -> list[Group]:
    return await db.all(
        Group,
        """SELECT study_groups.* FROM named_members JOIN study_groups ON study_groups.id = group_id
           WHERE person_id = ? ORDER BY active_at DESC""",
        person_id,
    )


async def change(db: Transaction, group: Group, **changes: object) -> Group:
    return await db.update("study_groups", group, **changes)


async def remove(db: Transaction, platform: str, chat: str, topic: str | None) -> None:
    await db.run(f"DELETE FROM study_groups WHERE {_WITHIN}", platform, chat, topic)


async def move(db: Transaction, platform: str, chat: str, new_chat: str) -> None:
    """If somebody has begun a second group in the new chat, the first takes its place."""
    sql = "SELECT * FROM study_groups WHERE platform = ? AND chat = ?"
    for group in await db.all(Group, sql, platform, chat):
        await remove(db, platform, new_chat, group.topic)
        await change(db, group, chat=new_chat)


async def join(db: Transaction, group_id: int, account_id: int, now: datetime) -> None:
    sql = "INSERT OR IGNORE INTO members (group_id, account_id, joined_at) VALUES (?, ?, ?)"
    await db.run(sql, group_id, account_id, now)


async def member(db: Transaction, group_id: int, person_id: int) -> Member | None:
    sql = "SELECT * FROM named_members WHERE group_id = ? AND person_id = ?"
    return await db.first(Member, sql, group_id, person_id)


async def members(db: Transaction, group_id: int) -> list[Member]:
    return await db.all(Member, "SELECT * FROM named_members WHERE group_id = ?", group_id)


async def name(db: Transaction, member_id: int | None) -> str | None:
    return await db.first(str, "SELECT name FROM named_members WHERE id = ?", member_id)


async def leave(db: Transaction, member: Member) -> None:
    await db.run(
        """DELETE FROM members
           WHERE group_id = ? AND account_id IN (SELECT id FROM accounts WHERE person_id = ?)""",
        *(member.group_id, member.person_id),
    )


async def leave_chat(db: Transaction, platform: str, chat: str, user: str) -> None:
    await db.run(
        """DELETE FROM members
           WHERE account_id IN (SELECT id FROM accounts WHERE platform = ?1 AND user = ?3)
           AND group_id IN (SELECT id FROM study_groups WHERE platform = ?1 AND chat = ?2)""",
        *(platform, chat, user),
    )
