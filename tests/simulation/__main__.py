"""`python -m tests.simulation`: 200 people over a year, compared with the model."""

import asyncio
import logging
import resource
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from tests.simulation.world import World

_TABLES = ("wins", "blocks", "plans", "alarms", "prompts", "long_lines", "receipts")


def _print_row(*cells):
    typer.echo("".join(f"{cell:>11}" for cell in cells))


def _print_growth(database, day):
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    with closing(sqlite3.connect(database)) as db:
        rows = [db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in _TABLES]
    _print_row(day, round(megabytes), round(database.stat().st_size / 2**20, 1), *rows)


def main(people: int = 200, days: int = 365, seed: int = 1):
    # Every summary warns that it has no chart.
    logging.basicConfig(level=logging.ERROR)
    _print_row("day", "memory MB", "file MB", *_TABLES)
    with TemporaryDirectory() as folder:
        world = World(Path(folder), seed, people, datetime(2027, 1, 4, tzinfo=UTC))

        def each_day(day):
            if day % 73 == 0 or day in (1, days):
                _print_growth(world.settings.database, day)

        asyncio.run(world.run(days, each_day))
    typer.echo(f"{world.post.received:,} messages, {world.outages} outages")
    typer.echo("Checked: " + ", ".join(f"{n:,} {kind}" for kind, n in world.checked.most_common()))
    typer.echo("\n".join([*world.faults, f"{len(world.faults)} faults"]))
    raise typer.Exit(bool(world.faults))


typer.run(main)
