"""`python -m tests.kills`: 200 times `kill -9` under traffic."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from tests.kills.trial import Trial


def main(kills: int = 200, seed: int = 1):
    with TemporaryDirectory() as folder:
        trial = Trial(Path(folder), seed)
        asyncio.run(trial.run(kills))
    for name, count in sorted(trial.counts.items()):
        typer.echo(f"{count:>8,} {name}")
    typer.echo("\n".join([*trial.faults, f"{len(trial.faults)} faults"]))
    raise typer.Exit(bool(trial.faults))


typer.run(main)
