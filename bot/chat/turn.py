"""Everything that a handler may touch while it answers one message or composes one nudge."""

import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import partial
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from bot import store
from bot.chat.message import Upload
from bot.chat.platform import Platform, Responder
from bot.chat.reply import RefusalError
from bot.chat.seal import Seal
from bot.habit.calendar import Calendar
from bot.habit.zone import zone_of
from bot.settings import Settings
from bot.store.database import Database, Transaction
from bot.store.people import Person
from bot.worker import Worker
from content.track import Track

if TYPE_CHECKING:
    from bot.chat.registry import Registry

P = ParamSpec("P")
T = TypeVar("T")

Clock = Callable[[], datetime]


@dataclass(frozen=True)
class Resources:
    """What the whole process shares."""

    settings: Settings
    clock: Clock
    database: Database
    seal: Seal
    worker: Worker
    registry: "Registry"
    tracks: Sequence[Track]
    platforms: dict[str, Platform] = field(default_factory=dict)


def new_token() -> str:
    return secrets.token_hex(5)


class NoZoneError(Exception):
    """The line needs the person's zone. The router asks for it, then runs the line again."""


@dataclass
class Turn:
    resources: Resources
    # All that the handler writes is committed together, before anything is said.
    db: Transaction
    person: Person
    now: datetime
    # Earlier than `now` if the message waited, for the bot to come back or for the zone.
    sent_at: datetime
    # Names this message, and no other. A button that carries it can tell a second press.
    token: str = field(default_factory=new_token)
    responder: Responder | None = None
    upload: Upload | None = None
    # The open prompt closes if its action is among these.
    settled: set[str] = field(default_factory=set)

    @property
    def calendar(self) -> Calendar:
        if self.person.zone is None:
            raise NoZoneError
        return Calendar(zone_of(self.person.zone), self.person.day_turns)

    @property
    def today(self) -> date:
        """The study day, which may still be yesterday's date."""
        return self.calendar.study_day(self.now)

    def when(self, moment: datetime) -> str:
        return self.calendar.when(moment, self.now)

    @property
    def tracks(self) -> Sequence[Track]:
        return self.resources.tracks

    def find_track(self, track_id: str | None) -> Track | None:
        return next((track for track in self.tracks if track.id == track_id), None)

    def track(self, track_id: str) -> Track:
        if track := self.find_track(track_id):
            return track
        raise RefusalError(f"The track “{track_id}” is no longer here.")

    def track_name(self, track_id: str | None) -> str:
        """History outlives its track, so this has a name for any id."""
        track = self.find_track(track_id)
        return track.name if track else track_id or "No track"

    async def change(self, **changes: object) -> None:
        self.person = await store.people.change(self.db, self.person, **changes)

    async def compute(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a job in the worker. Raises WorkerError."""
        async with self.slowly():
            return await self.resources.worker.run(partial(job, *args, **kwargs))

    @asynccontextmanager
    async def slowly(self) -> AsyncIterator[None]:
        """Commit what is written so far, and let other people be served meanwhile."""
        async with self.db.set_aside():
            if self.responder:
                await self.responder.working()
            yield
        self.person = await store.people.get(self.db, self.person.id)
