"""A series: which piece is active, and the stage that each has reached."""

from bot import store
from bot.chat.command import action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import Words, bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.paging import Pager, paged
from bot.commands.track.screen import ask, at_most, back, leave, pick, section_of
from bot.store.marks import WHOLE
from bot.study.standing import Piece, Standing
from content.sections import Series
from content.track import Track

_LONGEST_TITLE, _MOST_PIECES = 80, 200


async def show(turn: Turn, track: Track, series: Series) -> Reply:
    standing = await Standing.of(turn, track)
    active, where = standing.piece_of(series), f"{track.id} {series.id}"
    rows = (
        (bold if piece == active else str)(f"{number}. {piece.entry.title}{_reached(piece)}")
        for number, piece in enumerate(_pieces(standing, series), 1)
    )
    return Reply(
        paragraphs(
            lines(bold(series.name), series.intro),
            lines(*rows),
            bold(f"Active {series.noun}:") + f" {active}.",
        ),
        [
            active.way_on,
            Button(f"Set the {series.stage_noun}", f"track.stages {where}"),
            Button("Browse or switch", f"track.pieces {where}"),
            Button("Another topic", f"track.topic {where}"),
            back(track),
        ],
    )


@action("track.pieces")
async def pieces(turn: Turn, track_id: str, section_id: str, skip: int = 0) -> Reply:
    track, series = section_of(turn, track_id, Series, section_id)
    numbered = list(enumerate(_pieces(await Standing.of(turn, track), series), 1))
    pager = Pager(
        f"track.pieces {track_id} {section_id}", skip, len(numbered), [back(track, series)]
    )
    rows = (
        lines(bold(f"{number}. {piece.entry.title}") + _reached(piece), piece.entry.detail)
        for number, piece in pager.cut(numbered)
    )
    buttons = [
        pick(f"{number}. {piece.entry.title}", f"track.switch {track_id} {section_id} {piece.key}")
        for number, piece in numbered
    ]
    text = paragraphs(*rows, f"Tap one to make it the active {series.noun}.")
    return Reply(text, pager.buttons(buttons))


@action("track.topic")
async def topic(turn: Turn, track_id: str, section_id: str) -> Reply:
    track, series = section_of(turn, track_id, Series, section_id)
    return Reply(
        f"What is the {series.noun} about? Type its title.",
        [back(track, series)],
        prompt=ask(f"track.switch {track_id} {section_id}", "Title"),
    )


@action("track.switch")
async def switch(turn: Turn, track_id: str, section_id: str, key: str) -> Reply:
    track, series = section_of(turn, track_id, Series, section_id)
    standing = await Standing.of(turn, track)
    before = standing.piece_of(series)
    piece = standing.piece_of(series, at_most(_LONGEST_TITLE, " ".join(key.split())))
    known = _pieces(standing, series)
    if piece not in known and len(known) >= _MOST_PIECES:
        raise RefusalError(f"{series.name} holds up to {_MOST_PIECES}.")
    await store.marks.put(turn.db, turn.person.id, track_id, section_id, WHOLE, piece.key)
    undo = Button("Undo", f"track.switch {track_id} {section_id} {before.key}")
    return _now_at(piece, undo if piece != before else None)


@action("track.stages")
async def stages(turn: Turn, track_id: str, section_id: str, skip: int = 0) -> Reply:
    leave(turn)
    track, series = section_of(turn, track_id, Series, section_id)
    piece = (await Standing.of(turn, track)).piece_of(series)
    rows = (
        lines(bold(f"{n}. {each.title}"), each.detail) for n, each in enumerate(series.stages, 1)
    )
    buttons = [pick(each.title, piece.line_to(n)) for n, each in enumerate(series.stages)]
    return Reply(
        lines(f"Where are you in “{piece.entry.title}”?", *rows),
        paged(buttons, f"track.stages {track_id} {section_id}", skip, back(track, series)),
    )


@action("track.stage")
async def stage(turn: Turn, track_id: str, section_id: str, passed: int, key: str) -> Reply:
    track, series = section_of(turn, track_id, Series, section_id)
    before = (await Standing.of(turn, track)).piece_of(series, key)
    await store.marks.put(turn.db, turn.person.id, track_id, section_id, key, str(passed))
    piece = Piece(track, series, before.entry, key, passed)
    return _now_at(piece, Button("Undo", piece.line_to(before.passed)) if piece != before else None)


def _now_at(piece: Piece, undo: Button | None) -> Reply:
    text: Words = lines(bold(f"{piece}."), "Your next blocks can take it the rest of the way.")
    if piece.stage:
        text = lines(bold(f"Now on {piece}."), piece.stage.detail)
    buttons = [None if piece.stage else piece.way_on, undo, back(piece.track, piece.series)]
    return Reply(text, [each for each in buttons if each])


def _pieces(standing: Standing, series: Series) -> list[Piece]:
    """The track's own, then those that the person named."""
    keys = [entry.id for entry in series.entries]
    keys += [entry or value for (id_, entry), value in standing.marks.items() if id_ == series.id]
    return [standing.piece_of(series, key) for key in dict.fromkeys(keys)]


def _reached(piece: Piece) -> str:
    return (
        f" ({min(piece.passed, total := len(piece.series.stages))}/{total})" if piece.passed else ""
    )
