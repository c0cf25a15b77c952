"""Everything that a handler may touch while it answers one message or composes one nudge."""

import secrets
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import date, datetime, time
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from bot import store
from bot.chat.catalogue import Catalogue, Catalogues, Parsed
from bot.chat.message import Upload
from bot.chat.pacer import Pacer
from bot.chat.platform import Platform, Responder
from bot.chat.reply import Button, RefusalError
from bot.chat.room import Room
from bot.chat.seal import Seal
from bot.habit.calendar import Calendar
from bot.habit.zone import zone_of
from bot.settings import Settings
from bot.store.accounts import Account
from bot.store.database import Database, Transaction
from bot.store.groups import Group
from bot.store.people import Person
from bot.store.prompts import Asked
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
    # The built-in tracks and the operator's, which everybody starts with.
    tracks: Sequence[Track]
    platforms: dict[str, Platform] = field(default_factory=dict)
    pacers: dict[str, Pacer] = field(default_factory=lambda: defaultdict(Pacer))
    catalogues: Catalogues = field(default_factory=Catalogues)

    @cached_property
    def shared(self) -> Catalogue:
        return Catalogue(self.tracks)


def new_token() -> str:
    return secrets.token_hex(5)


@lru_cache(1024)
def _calendar(zone: str, day_turns: time) -> Calendar:
    return Calendar(zone_of(zone), day_turns)


class NoZoneError(Exception):
    """The line needs the person's zone. The router asks for it, then runs the line again."""


class BareTurn:
    """Enough to read, write and compute, for work that is nobody's in particular."""

    resources: Resources
    # All that the handler writes is committed together, before anything is said.
    db: Transaction
    now: datetime
    responder: Responder | None

    async def refresh(self) -> None:
        """Read again what others may have changed meanwhile."""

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
        await self.refresh()


@dataclass
class GroupTurn(BareTurn):
    """Composes a post. It holds no person, so it has no tracks, notes or plans to let slip."""

    resources: Resources
    db: Transaction
    now: datetime
    group: Group
    responder: Responder | None = None

    @property
    def calendar(self) -> Calendar:
        assert self.group.zone, "only a group that is on has alarms or members"
        return _calendar(self.group.zone, time(0))

    def clock(self, moment: datetime) -> str:
        """Members may live anywhere, so the zone is always named."""
        return f"{self.calendar.clock(moment)} ({self.group.zone})"


@dataclass
class Turn(BareTurn):
    resources: Resources
    db: Transaction
    person: Person
    now: datetime
    # Earlier than `now` if the message waited, for the bot to come back or for the zone.
    sent_at: datetime
    # Names this message, and no other. A button that carries it can tell a second press.
    token: str = field(default_factory=new_token)
    # The account that is speaking; None while an unasked message is composed.
    account: Account | None = None
    responder: Responder | None = None
    upload: Upload | None = None
    room: Room | None = None
    _settled: set[str] = field(default_factory=set)
    # By stamp, so that a rollback brings the earlier tracks back with the earlier person.
    _catalogues: dict[int, Catalogue] = field(default_factory=dict)

    @classmethod
    async def open(
        cls, resources: Resources, db: Transaction, person_id: int, sent_at: datetime | None = None
    ) -> "Turn":
        now = resources.clock()
        turn = cls(resources, db, await store.people.get(db, person_id), now, sent_at or now)
        await turn._load_tracks()
        return turn

    @classmethod
    async def for_each(
        cls, resources: Resources, db: Transaction, ids: list[int]
    ) -> dict[int, "Turn"]:
        """By id, for those who are still here."""
        now, people = resources.clock(), await store.people.many(db, ids)
        turns = {person.id: cls(resources, db, person, now, now) for person in people}
        for turn in turns.values():
            await turn._load_tracks()
        return turns

    async def refresh(self, at_hand: Parsed | None = None) -> None:
        """Read the person and their tracks again. A track that is `at_hand` is not parsed."""
        self.person = await store.people.get(self.db, self.person.id)
        await self._load_tracks(at_hand)

    async def _load_tracks(self, at_hand: Parsed | None = None) -> None:
        stamp, cache = self.person.tracks_stamp, self.resources.catalogues
        if stamp and stamp not in self._catalogues:
            if not (catalogue := cache.find(self.person)):
                rows = await store.tracks.of(self.db, self.person.id)
                earlier = next(reversed(self._catalogues.values()), self.resources.shared)
                catalogue = Catalogue.of(
                    self.resources.tracks, rows, earlier.parsed | (at_hand or {})
                )
                cache.keep(self.person, catalogue)
            self._catalogues[stamp] = catalogue

    @property
    def calendar(self) -> Calendar:
        if self.person.zone is None:
            raise NoZoneError
        return _calendar(self.person.zone, self.person.day_turns)

    @property
    def today(self) -> date:
        """The study day, which may still be yesterday's date."""
        return self.calendar.study_day(self.now)

    def when(self, moment: datetime) -> str:
        return self.calendar.when(moment, self.now)

    @property
    def catalogue(self) -> Catalogue:
        stamp = self.person.tracks_stamp
        return self._catalogues[stamp] if stamp else self.resources.shared

    @property
    def tracks(self) -> Sequence[Track]:
        """This person's, without those that they have hidden."""
        return self.catalogue.shown

    def find_track(self, track_id: str | None) -> Track | None:
        return next((track for track in self.tracks if track.id == track_id), None)

    def track(self, track_id: str) -> Track:
        if track := self.find_track(track_id):
            return track
        name = self.track_name(track_id)
        if any(track.id == track_id for track in self.catalogue.hidden):
            raise RefusalError(f"{name} is hidden.", [Button("Show it", f"track.show {track_id}")])
        raise RefusalError(f"The track “{name}” is no longer here.")

    def track_name(self, track_id: str | None) -> str:
        """History outlives its track, so this has a name for any id."""
        if track := self.find_track(track_id):
            return track.name
        return self.catalogue.names.get(track_id, track_id) if track_id else "No track"

    async def change(self, **changes: object) -> None:
        self.person = await store.people.change(self.db, self.person, **changes)

    async def undo(self) -> None:
        """Take back all that was done since the last commit."""
        await self.db.rollback()
        self.person = await store.people.get(self.db, self.person.id)
        self._settled.clear()

    async def open_prompt(self) -> Asked | None:
        return await store.prompts.open_one(self.db, self.person.id, self.now)

    def settle(self, *actions: str) -> None:
        """A prompt for any of these actions is moot. It closes at the end, unless all is undone."""
        self._settled.update(actions)

    async def close_settled_prompt(self) -> None:
        asked = await self.open_prompt() if self._settled else None
        if asked and asked.line.partition(" ")[0] in self._settled:
            await store.prompts.close(self.db, asked, self.now)
