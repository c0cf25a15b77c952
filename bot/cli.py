"""The command line. The worker process loads this file too, so the bot is imported late."""

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Coroutine, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Annotated, NoReturn, TypeVar

import typer

from bot import logs, stopping
from bot.errors import OperatorError
from bot.health import Finding, Health
from bot.settings import Settings, load_settings

T = TypeVar("T")

# EX_CONFIG. The systemd unit does not restart after it.
NEEDS_OPERATOR = 78

# Typer's own tracebacks would bypass the log's redaction of tokens.
cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@cli.callback(invoke_without_command=True)
def margin(context: typer.Context) -> None:
    """An accountability bot and tutor. On its own: `run` if a token is set, otherwise `chat`."""
    # Every file that Margin or its worker makes is private to its user.
    os.umask(0o077)
    if context.invoked_subcommand is None:
        (run if _settings().tokens else chat)()


@cli.command()
def run(
    stay: Annotated[
        bool, typer.Option("--stay", help="After a fault that no restart mends, idle unhealthy.")
    ] = False,
) -> None:
    """Serve every platform that has a token."""
    stopping.exit_on_signal()
    try:
        settings = _logging(load_settings(), logging.INFO)
        from bot.platforms.remote import remote_platforms
        from bot.serve import serve

        health = Health(settings.home)
        if not (platforms := remote_platforms(settings, health)):
            raise OperatorError(
                "No token is set. Put MARGIN_TELEGRAM_TOKEN or MARGIN_DISCORD_TOKEN in the "
                "environment or in .env, or try `margin chat`, which needs none."
            )
        asyncio.run(stopping.until_signalled(serve(settings, platforms, health, typer.echo)))
    except OperatorError as error:
        typer.echo(str(error), err=True)
        if stay:
            # Docker restarts whatever exits, and each restart would log in again.
            stopping.exit_on_signal()
            threading.Event().wait()
        raise typer.Exit(NEEDS_OPERATOR) from None


@cli.command()
def chat() -> None:
    """Talk to the bot in this terminal, with real nudges. Reads a pipe too."""
    stopping.exit_on_signal()
    from bot.platforms.terminal import Terminal
    from bot.serve import serve

    settings = _settings()
    terminal = Terminal(settings.home / "files")
    _finish(
        stopping.until_signalled(serve(settings, [terminal], Health(settings.home), typer.echo))
    )


@cli.command()
def health() -> None:
    """Say how the running bot is doing. Fails if a part of it is stuck or dead."""
    home = _settings().home
    if (findings := Health(home).read()) is None:
        _fail(f"No Margin is serving from {home}. If one should be, its log says why not.")
    _conclude(findings)


@cli.command()
def doctor() -> None:
    """Check the set-up, and say how to mend each fault. Safe while the bot runs."""
    from bot.doctor import examine

    _conclude(_finish(examine()))


@cli.command()
def backup(file: Annotated[Path, typer.Argument(help="Where to put the copy.")]) -> None:
    """Copy the database. Safe while the bot runs."""
    from bot import backups

    _finish(backups.back_up(_settings(), file))
    typer.echo(f"Backed up to {file}.")


@cli.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Put a backup in the database's place, and keep what it replaces. Stop the bot first."""
    from bot import backups

    kept = _finish(backups.restore(_settings(), file))
    typer.echo(f"Restored {file}." + (f" The database it replaced is now {kept}." if kept else ""))


@cli.command()
def data() -> None:
    """Download the lab data sets."""
    from compute.datasets.download import DownloadError, download
    from compute.datasets.sources import missing

    settings = _settings()
    folder = settings.datasets_folder
    if wanted := missing(folder):
        if not settings.download:
            names = ", ".join(file.name for file in wanted)
            _fail(f"MARGIN_DOWNLOAD is false. Allow downloads, or copy {names} into {folder}.")
        try:
            settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            download(folder, wanted, progress_bar=True)
        except (DownloadError, OSError) as error:
            _fail(str(error))
    typer.echo(f"The data sets are in {folder}, and their digests are right.")


@cli.command()
def replay(
    script: Annotated[
        typer.FileText,
        typer.Argument(encoding="utf-8-sig", help="A file, or - for standard input."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a message.")] = False,
    home: Annotated[Path | None, typer.Option(help="Keep the data in this folder.")] = None,
) -> None:
    """Play a script on a simulated clock, in a throw-away home unless one is named."""
    from bot.script import play

    try:
        text = script.read()
    except UnicodeDecodeError:
        _fail(f"{script.name} is not UTF-8 text. Save it as UTF-8.")
    with TemporaryDirectory(prefix="margin-") as throw_away:
        settings = _settings().model_copy(update={"home": (home or Path(throw_away)).absolute()})
        # Pictures outlive the run, though a throw-away home does not.
        files = settings.home / "files" if home else Path(gettempdir())
        _finish(play(text, settings, files, _print, as_json=as_json))


def _settings() -> Settings:
    try:
        return _logging(load_settings(), logging.WARNING)
    except OperatorError as error:
        _fail(str(error))


def _logging(settings: Settings, level: int) -> Settings:
    logs.set_up(settings.tokens, level)
    return settings


def _print(line: str) -> None:
    try:
        typer.echo(line)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would flush into the pipe at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _finish(work: Coroutine[None, None, T]) -> T:
    try:
        return asyncio.run(work)
    except OperatorError as error:
        _fail(str(error))


def _conclude(findings: Sequence[Finding]) -> NoReturn:
    for finding in findings:
        typer.echo(finding)
    raise typer.Exit(int(any(finding.faulty for finding in findings)))


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
