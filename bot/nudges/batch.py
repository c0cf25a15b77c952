"""Alarms that are composed together, and what they are about: one statement for each table."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot import store
from bot.chat.turn import Resources, Turn
from bot.store.accounts import Account
from bot.store.alarms import Alarm, Name
from bot.store.database import Transaction
from bot.store.plans import Plan


@dataclass(frozen=True, slots=True)
class Batch:
    # By person. Two alarms of one person share a turn, so the second sees what the first changed.
    turns: dict[int, Turn]
    accounts: dict[int, Account]
    # By alarm, the plan behind each nudge.
    plans: dict[int, Plan]

    @classmethod
    async def read(
        cls, resources: Resources, db: Transaction, platform: str, alarms: Sequence[Alarm]
    ) -> "Batch":
        people = [alarm.person_id for alarm in alarms if alarm.person_id]
        nudges = [alarm for alarm in alarms if alarm.name is Name.NUDGE]
        plans = await store.plans.many(db, [alarm.subject for alarm in nudges])
        return cls(
            await Turn.for_each(resources, db, people),
            await store.accounts.on(db, platform, people),
            {
                alarm.id: plan
                for alarm in nudges
                if (plan := plans.get(alarm.subject)) and plan.person_id == alarm.person_id
            },
        )
