"""What the drivers of the platforms have in common."""

import asyncio
from contextlib import suppress


class Chat:
    """People talking to a real platform object. A subclass supplies `new_platform`."""

    def __init__(self):
        self.platform = None
        self.listening = None
        # Each pause that the platform asked for, in seconds. None is really waited out.
        self.pauses = []

    async def boot(self, inbox):
        """Connect a fresh platform and have it listen. The chat history outlives a restart."""
        await self.stop()
        self.platform = self.new_platform()
        await self.platform.connect(inbox)
        self.listening = asyncio.create_task(self.platform.listen())
        return self.platform

    async def stop(self):
        listening, self.listening = self.listening, None
        platform, self.platform = self.platform, None
        try:
            if listening and not listening.done():
                listening.cancel()
                with suppress(asyncio.CancelledError):
                    await listening
        finally:
            if platform:
                await platform.close()

    async def sleep(self, seconds):
        self.pauses.append(seconds)
        await asyncio.sleep(0)
