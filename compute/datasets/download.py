"""Fetching the data sets. It blocks, so the bot calls it in a thread."""

import logging
import time
from collections.abc import Callable, Iterable
from functools import partial
from http.client import HTTPException
from pathlib import Path
from urllib.request import Request, urlopen

import pooch
from rich.progress import Progress

from compute.datasets.sources import File

SILENCE_SECONDS = 20.0
FILE_SECONDS = 600.0

# Pooch would announce each download on the terminal, past the application's own logging.
pooch.get_logger().setLevel(logging.WARNING)


class DownloadError(Exception):
    """Names each file that could not be had, and what went wrong at each of its addresses."""


def download(folder: Path, files: Iterable[File], *, progress_bar: bool = False) -> None:
    """Put the files in the folder, each whole and checked or not at all.

    A file that fails does not stop the others.
    """
    failures = []
    with Progress(disable=not progress_bar) as bar:
        for file in files:
            task = bar.add_task(file.name, total=file.size)
            try:
                _fetch(file, folder, partial(bar.update, task))
            except DownloadError as failure:
                failures.append(str(failure))
    if failures:
        raise DownloadError("\n".join(failures))


def _fetch(file: File, folder: Path, show: Callable[..., None]) -> None:
    causes = []
    for site in file.sites:
        try:
            pooch.retrieve(
                site + file.name,
                file.sha256,
                fname=file.name,
                path=folder,
                downloader=partial(_stream, file, show),
            )
        except ValueError:
            causes.append(f"{site}: the file there is not the published one")
        except (OSError, HTTPException) as error:
            causes.append(f"{site}: {error}")
        else:
            show(completed=file.size)
            return
    raise DownloadError(f"Could not download {file.name} ({'; '.join(causes)}).")


def _stream(file: File, show: Callable[..., None], url: str, path: str, _pooch: object) -> None:
    """Pooch's own downloader would follow an endless or trickling answer for ever."""
    deadline = time.monotonic() + FILE_SECONDS
    request = Request(url, headers={"User-Agent": "margin-bot"})
    with urlopen(request, timeout=SILENCE_SECONDS) as answer, Path(path).open("wb") as copy:
        while copy.tell() <= file.size and (chunk := answer.read1(1 << 16)):
            if time.monotonic() > deadline:
                raise TimeoutError("timed out")
            copy.write(chunk)
            show(completed=copy.tell())
