"""A platform that only remembers, and each person's end of it."""

from collections import defaultdict, deque
from datetime import timedelta
from itertools import count

from bot.chat.message import Address, Gesture, Message
from bot.chat.platform import Sent


class Post:
    name, rate, room_rate, remembers_keys = "simulated", None, None, timedelta(0)

    def __init__(self, clock):
        self.clock, self.router = clock, None
        self.boxes = defaultdict(list)
        self.ids = map(str, count())
        self.received = 0

    async def send(self, to, reply, key, pace):
        self.boxes[to.user].append((self.clock.now, reply))
        return Sent(to.user, [next(self.ids)])

    def link(self, code):
        return None


class Chat:
    def __init__(self, post, name):
        self._post, self._address = post, Address(post.name, name, name)
        self._replies, self._spoke = [], False
        self.transcript = deque(maxlen=14)

    def unasked(self):
        arrived = self._post.boxes.pop(self._address.user, [])
        self.transcript += [f"{at} [{reply.kind}] {reply.text!s:.90}" for at, reply in arrived]
        return arrived

    def spoke(self):
        """Since this was last asked."""
        spoke, self._spoke = self._spoke, False
        return spoke

    async def say(self, text, having=""):
        replies = await self.deliver(text, text)
        return next((each for each in reversed(replies) if having in str(each.text)), replies[-1])

    async def tap(self, reply, label):
        line = next(button.line for button in reply.buttons if button.label == label)
        return (await self.deliver(f"[{label}]", line, Gesture.PRESSED))[-1]

    async def deliver(self, shown, text, gesture=Gesture.TYPED):
        post, self._replies, self._spoke = self._post, [], True
        post.received += 1
        event = next(post.ids)
        await post.router.receive(
            Message(self._address, text, gesture, id=event, event=event), self
        )
        said = " / ".join(f"{each.text!s:.90}" for each in self._replies)
        self.transcript.append(f"{post.clock.now} {shown} → {said}")
        return self._replies

    async def send(self, reply):
        self._replies.append(reply)
        return Sent(self._address.user, [next(self._post.ids)])

    async def working(self):
        pass
