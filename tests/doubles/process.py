"""The `margin` command as a real process."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]


@asynccontextmanager
async def process(tmp_path, *arguments, prelude="", seconds=60, **settings):
    """`prelude` is Python to run first, such as pointing a library at a loopback server."""
    names = {f"MARGIN_{name.upper()}": value for name, value in settings.items()}
    running = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", f"{prelude}\nfrom bot.cli import cli\ncli()", *arguments),
        cwd=tmp_path,
        env=os.environ | names | {"MARGIN_HOME": str(tmp_path / "home"), "PYTHONPATH": str(ROOT)},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        umask=0o022,
    )
    try:
        async with asyncio.timeout(seconds):
            yield running
    finally:
        if running.returncode is None:
            running.kill()
        await running.communicate()


async def eventually(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
