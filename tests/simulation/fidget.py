"""Someone who presses any button ever sent. No model follows that, so only a few rules hold."""

from collections import Counter

from bot.chat.message import Gesture
from tests.simulation.learner import TRACKS, ZONES, MismatchError
from tests.simulation.model import HOUR

_LINES = (
    *("/now", "/done", "/done a note", "/stuck", "/plan", "/pause", "/pause resume", "/week"),
    *("/settings", "/start", "/track", "stop", "cancel", "9pm", "some words"),
    *(f"/now {track}" for track in TRACKS),
    *(f"/plan {t} {when}" for t in TRACKS for when in ("in 20 minutes", "every other tue 7pm")),
    *(f"/settings zone {zone}" for zone in ZONES[:3]),
)


class Fidget:
    def __init__(self, chat, random, _now):
        self.chat, self.random = chat, random
        self.checked = Counter()
        self._buttons = []

    async def join(self):
        await self.chat.say("/settings zone Cairo")
        await self.chat.say("/plan grad daily 00:30")

    def catch_up(self, _until, *, down=False):
        arrived = self.chat.unasked()
        names = Counter(
            (at, reply.buttons[0].line) for at, reply in arrived if reply.kind == "nudge"
        )
        if max(names.values(), default=0) > 1:
            raise MismatchError("A nudge came twice.")
        self._keep(reply for _, reply in arrived)

    async def act(self):
        random = self.random
        if self._buttons and random.random() < 0.7:
            button = random.choice(self._buttons[-random.choice((4, 12, 400)) :])
            replies = await self.chat.deliver(f"[{button.label}]", button.line, Gesture.PRESSED)
        else:
            replies = await self.chat.deliver(line := random.choice(_LINES), line)
        if not replies or any("went wrong" in str(each.text) for each in replies):
            raise MismatchError("A message got no proper answer.")
        self._keep(replies)
        self.checked["random step"] += 1
        return random.choice((0.01, 0.1, 1, 40)) * random.random() * HOUR

    def _keep(self, replies):
        offered = [button for reply in replies for button in reply.buttons]
        self._buttons = [*self._buttons[-400:], *offered]
