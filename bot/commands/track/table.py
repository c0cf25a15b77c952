"""A table of records: the list, its tally against the targets, and adding to it."""

import re
from collections.abc import Sequence

from bot import store
from bot.chat.command import action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, join, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.paging import Pager, paged
from bot.commands.track import keeping, record
from bot.commands.track.screen import ask, at_most, back, gone, line_to, pick, section_of
from bot.habit.words import count, excerpt
from bot.store.records import Record
from content.names import fold
from content.sections import Table
from content.track import Track

_LAST_PART = re.compile(r"(.*\S)\s*(?:[,;|\t\n，]|\s[-–—]\s)\s*(\S.*)", re.DOTALL)
_LISTED = 12


async def show(turn: Turn, track: Track, table: Table, skip: int) -> Reply:
    records = await store.records.of(turn.db, turn.person.id, track.id, table.id)
    fixed = [Button(f"Add a {table.noun}", f"track.adding {track.id} {table.id}"), back(track)]
    if table.suggestions and not records:
        fixed[1:1] = _suggestion_buttons(track, table)
    pager = Pager(line_to(track, table), skip, len(records), fixed)
    listed = records if len(records) <= _LISTED else pager.cut(records)
    rows = (
        "• "
        + join(" · ", excerpt(table.title_of(each.cells), 80), *record.facts(turn, table, each))
        for each in listed
    )
    buttons = [pick(table.title_of(each.cells), f"track.record {each.id}") for each in records]
    heading = bold(table.name) + f": {count(len(records), table.noun) if records else 'none yet'}."
    text = paragraphs(lines(heading, *_tallies(table, records), table.intro), lines(*rows))
    return Reply(text, pager.buttons(buttons))


@action("track.adding")
async def adding(turn: Turn, track_id: str, section_id: str) -> Reply:
    track, table = section_of(turn, track_id, Table, section_id)
    wanted = " and the ".join(column.name.lower() for column in table.key_columns)
    example = next((f", as in “{', '.join(s.rows[0].key)}”" for s in table.suggestions), "")
    return Reply(
        f"Type the {wanted}{example}.",
        [*_suggestion_buttons(track, table), back(track, table)],
        prompt=ask(f"track.add {track_id} {section_id}", table.noun.capitalize()),
    )


@action("track.add")
async def add(turn: Turn, track_id: str, section_id: str, text: str) -> Reply:
    track, table = section_of(turn, track_id, Table, section_id)
    parts = _key_parts(table, text)
    cells = {
        column.id: keeping.read_cell(turn, table, column, part)
        for column, part in zip(table.key_columns, parts, strict=False)
    }
    if not all(cells.values()):
        raise RefusalError(f"I need the {table.key_columns[0].name.lower()}.")
    if len(cells) < len(table.key):
        missing, line = table.key_columns[-1], f"track.add {track_id} {section_id} {parts[0]} |"
        return Reply(
            f"Which {missing.name.lower()} at {parts[0]}? Tap or type it.",
            [Button(option, f"{line} {option}") for option in missing.options],
            prompt=ask(line, missing.name),
        )
    kept, new = await keeping.add(turn, track, table, cells)
    if not new:
        return record.card(turn, track, table, kept, "You already have this one.")
    return record.card(
        turn, track, table, kept, "Added.", Button("Undo", f"track.strike {kept.id}")
    )


@action("track.suggest")
async def suggest(turn: Turn, track_id: str, section_id: str, index: int, skip: int = 0) -> Reply:
    track, table = section_of(turn, track_id, Table, section_id)
    if index >= len(table.suggestions):
        raise gone(track)
    group, where = table.suggestions[index], f"{track_id} {section_id}"
    rows = (f"• {row.key[0]}" + (f" ({row.note})" if row.note else "") for row in group.rows)
    buttons = [pick(row.key[0], f"track.add {where} {' | '.join(row.key)}") for row in group.rows]
    return Reply(
        lines(bold(group.name), *rows, "Tap one to put it on your list."),
        paged(buttons, f"track.suggest {where} {index}", skip, back(track, table)),
    )


def _key_parts(table: Table, text: str) -> list[str]:
    """A name may have a comma in it, so a comma alone does not promise a second part."""
    if len(table.key) == 1:
        return [text]
    text, options = " ".join(text.replace("\n", " | ").split()), table.key_columns[-1].options
    at_most(2 * keeping.MAX_KEY, text)
    if "|" in text:
        return [part.strip() for part in text.rsplit("|", 1)]
    known = {fold(option) for option in options}
    words = text.split()
    if len(words) > 1 and fold(words[-1]) in known:
        return [" ".join(words[:-1]).rstrip(" ,;-–—"), words[-1].strip("()")]
    halves = _LAST_PART.fullmatch(text)
    if halves and (not known or fold(halves[2].split()[0]) in known):
        return [halves[1], halves[2]]
    return [text]


def _suggestion_buttons(track: Track, table: Table) -> list[Button]:
    return [
        Button(each.name, f"track.suggest {track.id} {table.id} {index}")
        for index, each in enumerate(table.suggestions)
    ]


def _tallies(table: Table, records: Sequence[Record]) -> list[str]:
    return [
        " · ".join(
            f"{option} {sum(each.cells.get(column.id) == option for each in records)}/{target}"
            for option, target in column.targets.items()
        )
        for column in table.columns
    ]
