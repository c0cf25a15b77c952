"""Plays a script on a simulated clock, through the real router, store and dispatcher."""

from collections.abc import Callable
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot import store
from bot.app import App, open_app, real_clock
from bot.chat.room import Room
from bot.errors import OperatorError
from bot.nudges.dispatcher import Dispatcher
from bot.platforms.local import ROOM_SIGN, LineError
from bot.platforms.replay import Replay
from bot.settings import Settings
from bot.worker import Worker

_YEARS = range(1971, 3000)


@dataclass
class SimulatedClock:
    now: datetime

    def __call__(self) -> datetime:
        return self.now

    async def advance(self, until: datetime, app: App, *dispatchers: Dispatcher) -> None:
        """Move on, delivering all that falls due on the way, each at its own time."""
        await app.wipe()
        while True:
            async with app.resources.database.transaction() as db:
                wakes = [
                    await store.alarms.next_wake(db, each.platform.name) for each in dispatchers
                ]
            wake = min(filter(None, wakes), default=None)
            if wake is None or wake > until:
                break
            self.now = max(self.now, wake)
            for dispatcher in dispatchers:
                for slow in (False, True):
                    await dispatcher.drain(slow)
                    await dispatcher.settle()
        self.now = until


async def play(
    script: str, settings: Settings, files: Path, write: Callable[[str], object], *, as_json: bool
) -> None:
    clock = SimulatedClock(real_clock())
    platform = Replay(files, clock, write, as_json=as_json)
    with closing(Worker()) as worker:
        async with AsyncExitStack() as running:
            player = _Player(settings, clock, platform, worker, running)
            await player.boot()
            for platform.line, line in enumerate(map(str.strip, script.split("\n")), 1):
                if line and not line.startswith("#"):
                    try:
                        await player.play(line)
                    except LineError as error:
                        raise OperatorError(f"Line {platform.line}: {error}") from None


@dataclass
class _Player:
    settings: Settings
    clock: SimulatedClock
    platform: Replay
    worker: Worker
    running: AsyncExitStack
    person: str = "me"
    room: Room | None = None
    clock_is_set: bool = False

    async def boot(self) -> None:
        await self.running.aclose()
        opening = open_app(self.settings, self.clock, self.worker)
        self._app = await self.running.enter_async_context(opening)
        async with self._app.resources.database.transaction() as db:
            if set(await store.accounts.platforms(db)) - {self.platform.name}:
                raise OperatorError(
                    f"{self.settings.home} holds real people, whose schedules a simulated clock "
                    "would upset. Name another home."
                )
        await self.platform.connect(self._app.router)
        self._dispatcher = await self._app.attach(self.platform)

    async def play(self, line: str) -> None:
        word, *rest = line.split(maxsplit=1)
        argument = "".join(rest)
        match word.lower():
            case ":as":
                if not argument:
                    raise LineError("“:as” needs a name.")
                if argument.startswith(ROOM_SIGN):
                    raise LineError(f"{argument} would be a group. Speak in one with “:in”.")
                self.person = argument
            case ":in" | ":dm" | ":leave" as directive:
                await self._move(directive, argument)
            case ":at" | ":down" as directive:
                moment = self._read_moment(argument)
                self.platform.remark(line)
                if directive == ":down" or not self.clock_is_set:
                    self.clock.now, self.clock_is_set = moment, True
                if directive == ":down":
                    await self.boot()
                await self.clock.advance(moment, self._app, self._dispatcher)
            case _:
                await self._enter(line, self.room)

    async def _move(self, directive: str, argument: str) -> None:
        match directive:
            case ":in":
                if not argument.removeprefix(ROOM_SIGN):
                    raise LineError("“:in” needs a group's name. “:dm” goes back to private.")
                self.room = self.platform.room(argument)
            case ":dm" if argument:
                await self._enter(argument, None)
            case ":dm":
                self.room = None
            case ":leave":
                if self.room is None:
                    raise LineError("“:leave” needs a group. Enter one with “:in”.")
                self.platform.remark(f"({self.person} leaves {self.room.chat})")
                await self.platform.leave(self.person, self.room)

    async def _enter(self, line: str, room: Room | None) -> None:
        await self.platform.enter(self.person, line, room)
        # A post or a notice may be due at once, and a running bot's next tick would send it.
        await self.clock.advance(self.clock.now, self._app, self._dispatcher)

    def _read_moment(self, text: str) -> datetime:
        try:
            moment = datetime.fromisoformat(text.upper())
        except ValueError:
            raise LineError(f"“{text}” is not a time such as 2027-03-01T12:00:00Z.") from None
        if moment.tzinfo is None:
            raise LineError(f"“{text}” has no zone. End it with Z or an offset such as +01:00.")
        if moment.year not in _YEARS:
            raise LineError(f"“{text}” is outside the years {_YEARS[0]} to {_YEARS[-1]}.")
        if self.clock_is_set and moment < self.clock.now:
            raise LineError(f"“{text}” is earlier than the clock, which only moves forward.")
        return moment.astimezone(UTC).replace(microsecond=0)
