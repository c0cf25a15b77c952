"""Plays a script's steps to one bot."""

import re
from dataclasses import dataclass

from bot.chat.message import Gesture
from tests.benchmarks.commands.cast import ROOMS
from tests.benchmarks.commands.script import FILES
from tests.benchmarks.service import Event

_CODE = re.compile(r"/start (\w{16})")


@dataclass(frozen=True)
class Answer:
    seconds: float
    has_file: bool


class Stage:
    """`dispatch` has the bot send what is due. Nothing unasked leaves at any other time."""

    def __init__(self, cast, services, dispatch):
        self._cast, self._services, self._dispatch = cast, services, dispatch
        self._code = ""

    def begin(self, platform):
        self._platform = platform
        self._cast.reset()
        for service in self._services.values():
            service.arrivals.clear()

    async def prepare(self, step):
        for given, who in step.givens:
            self._cast.give(given, self._cast.find(who, self._platform)[1])
            await self._deliver()

    async def take(self, step):
        platform, person = self._cast.find(step.who, self._platform)
        service = self._services[platform]
        seconds, answer = await service.exchange(self._event(step, service, person), step.words)
        if found := _CODE.search(answer[-1].text):
            self._code = found[1]
        await self._deliver()
        return Answer(seconds, answer[0].has_file)

    async def _deliver(self):
        while self._cast.is_busy():
            await self._dispatch()

    def _event(self, step, service, person):
        room, line = ROOMS.get(step.room), step.line.replace("{code}", self._code)
        match line.split(maxsplit=1):
            case [":tap", label]:
                shown = [*service.arrivals[person], *service.arrivals[room]]
                return Event(person, _payload(shown, label, step), Gesture.PRESSED, room)
            case [":send", name]:
                return Event(person, "", file=FILES / name)
            case [":edit", text]:
                return Event(person, text, Gesture.EDITED)
        return Event(person, line.replace("\\n", "\n"), room=room)


def _payload(shown, label, step):
    for arrival in sorted(shown, key=lambda arrival: arrival.at)[::-1]:
        if fits := [each for each in arrival.buttons if label.casefold() in each.casefold()]:
            return arrival.buttons[min(fits, key=len)]
    raise AssertionError(f"{step}: no such button. The latest messages are {shown[-2:]}")
