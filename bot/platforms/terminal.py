"""The bot in a terminal. Nudges appear above the prompt while it waits."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.patch_stdout import patch_stdout
from rich.console import Console
from rich.text import Text as RichText

from bot.chat.reply import Kind, Reply
from bot.chat.text import Style, Text
from bot.platforms.local import LineError, LocalPlatform, printable

PERSON = "me"
_STYLES = {Style.BOLD: "bold", Style.ITALIC: "italic", Style.CODE: "cyan"}
_GREETING = "Margin. Type /start to begin, :1 or :tap LABEL to press a button, and Ctrl-D to leave."


class Terminal(LocalPlatform):
    name = "terminal"

    def __init__(self, files: Path) -> None:
        super().__init__(files)
        self._console = Console(highlight=False)

    async def listen(self) -> None:
        async for typed in self._prompted() if sys.stdin.isatty() else _piped():
            if line := typed.strip():
                try:
                    await self.enter(PERSON, line)
                except LineError as error:
                    self._console.print(RichText(str(error), "red"))

    def show(self, person: str, reply: Reply, files: list[Path]) -> None:
        spans = Text.of(reply.text).spans
        text = RichText.assemble(*((printable(s.text), _STYLES.get(s.style, "")) for s in spans))
        if reply.kind is not Kind.REPLY:
            self._console.bell()
        self._console.print(text, soft_wrap=not self._console.is_terminal)
        for path in files:
            self._console.print(RichText(f"Saved {path}", "dim"), soft_wrap=True)
        if reply.buttons:
            labels = (f":{n} [{printable(b.label)}]" for n, b in enumerate(reply.buttons, 1))
            self._console.print(RichText("  ".join(labels), "green"), soft_wrap=True)
        self._console.print()

    async def _prompted(self) -> AsyncIterator[str]:
        commands = WordCompleter([f"/{item.name}" for item in self.inbox.menu], sentence=True)
        session = PromptSession[str]("> ", completer=commands, reserve_space_for_menu=3)
        self._console.print(RichText(_GREETING, "dim"))
        while True:
            try:
                # Its own handler for the loop's errors would quote them, and wait for Enter.
                with patch_stdout(raw=True):
                    line = await session.prompt_async(set_exception_handler=False)
            except (EOFError, KeyboardInterrupt):
                # As in a shell, Ctrl-C on a half-typed line drops just that line.
                if not session.default_buffer.text:
                    return
            else:
                yield line


async def _piped() -> AsyncIterator[str]:
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def read() -> None:
        # A file object of its own: a thread still reading sys.stdin would block the exit.
        with open(
            sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
        ) as pipe:
            for line in pipe:
                loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line
