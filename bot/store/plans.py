from dataclasses import dataclass
from datetime import date, datetime, time

from bot.habit.rule import Repeat, Rule
from bot.store.database import AMONG, Transaction


@dataclass(frozen=True, slots=True)
class Plan:
    id: int
    person_id: int
    track: str
    repeat: Repeat
    at: time
    fold: int
    first: date
    # One digit for each day; Monday is 0.
    weekdays: str
    minutes: int
    # A removed plan stays, so that Undo can bring it back.
    removed_at: datetime | None

    @property
    def rule(self) -> Rule:
        return Rule.stored(self.repeat, self.at, self.fold, self.first, self.weekdays, self.minutes)


async def add(db: Transaction, person_id: int, track: str, rule: Rule) -> Plan:
    return await db.insert(
        Plan,
        "plans",
        person_id=person_id,
        track=track,
        repeat=rule.repeat,
        at=rule.at,
        fold=rule.at.fold,
        first=rule.first,
        weekdays="".join(map(str, sorted(rule.weekdays))),
        minutes=rule.minutes,
    )


async def get(db: Transaction, person_id: int, plan_id: int) -> Plan | None:
    sql = "SELECT * FROM plans WHERE id = ? AND person_id = ?"
    return await db.first(Plan, sql, plan_id, person_id)


async def many(db: Transaction, ids: list[int]) -> dict[int, Plan]:
    plans = await db.all(Plan, f"SELECT * FROM plans WHERE id {AMONG}", ids)
    return {plan.id: plan for plan in plans}


async def current(db: Transaction, person_id: int, since: date) -> list[Plan]:
    """Repeating plans, and single blocks from `since` on."""
    return await db.all(
        Plan,
        """SELECT * FROM plans WHERE person_id = ? AND removed_at IS NULL
           AND (repeat != 'once' OR first >= ?) ORDER BY id""",
        person_id,
        since,
    )


async def ever(db: Transaction, person_id: int) -> bool:
    return await db.one(bool, "SELECT EXISTS (SELECT 1 FROM plans WHERE person_id = ?)", person_id)


async def change(db: Transaction, plan: Plan, **changes: object) -> Plan:
    return await db.update("plans", plan, **changes)
