"""The command line. The worker process loads this file too, so the bot is imported late."""

import asyncio
import logging
from collections.abc import Coroutine
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer
from pydantic import ValidationError

from bot import logs
from bot.errors import OperatorError
from bot.settings import Settings

if TYPE_CHECKING:
    from bot.chat.platform import Platform

# Typer's own tracebacks would bypass the log's redaction of tokens.
cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@cli.callback(invoke_without_command=True)
def margin(context: typer.Context) -> None:
    """An accountability bot and tutor. On its own: `run` if a token is set, otherwise `chat`."""
    if context.invoked_subcommand is None:
        (run if _settings().tokens else chat)()


@cli.command()
def run() -> None:
    """Serve every platform that has a token."""
    from bot.serve import serve

    settings = _settings(logging.INFO)
    platforms: list[Platform] = []
    if token := settings.telegram_token:
        from bot.platforms.telegram import Telegram

        api_url = str(settings.telegram_api_url or "").rstrip("/") or None
        platforms.append(Telegram(token.get_secret_value(), api_url))
    if token := settings.discord_token:
        from bot.platforms.discord import Discord

        platforms.append(Discord(token.get_secret_value()))
    if not platforms:
        _fail(
            "No token is set. Put MARGIN_TELEGRAM_TOKEN or MARGIN_DISCORD_TOKEN in the environment "
            "or in .env, or try `margin chat`, which needs none."
        )
    _finish(serve(settings, platforms, typer.echo))


@cli.command()
def chat() -> None:
    """Talk to the bot in this terminal, with real nudges. Reads a pipe too."""
    from bot.platforms.terminal import Terminal
    from bot.serve import serve

    settings = _settings()
    _finish(serve(settings, [Terminal(settings.home / "files")], typer.echo))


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
        _finish(play(text, settings, files, typer.echo, as_json=as_json))


def _settings(level: int = logging.WARNING) -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        faults = (f"MARGIN_{str(e['loc'][0]).upper()}: {e['msg']}." for e in error.errors())
        _fail("\n".join(faults))
    except UnicodeDecodeError:
        _fail(".env is not UTF-8 text. Save it as UTF-8.")
    logs.set_up(settings.tokens, level)
    return settings


def _finish(work: Coroutine[None, None, None]) -> None:
    try:
        asyncio.run(work)
    except OperatorError as error:
        _fail(str(error))


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
