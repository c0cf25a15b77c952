from datetime import timedelta

from bot.chat.asking import reading
from bot.chat.command import Answer, Command
from bot.chat.reply import RefusalError, Reply
from bot.chat.turn import Turn
from bot.commands.choosing import suggest_tracks, track_buttons
from bot.commands.lab.shortcut import take_track
from bot.commands.now import timer
from bot.habit.length import read_length
from bot.habit.words import quoted
from bot.study import agenda, sitting
from bot.study.brief import actions_in_turn
from bot.study.standing import Standing
from content.track import Track

_SOON = timedelta(hours=3)


async def now(turn: Turn, text: str) -> Answer:
    track, rest = await take_track(turn, text, by_number=True)
    step, rest = await _take_action(turn, track, rest) if track else (None, rest)
    try:
        with reading(f"/now {track.id}" if track else "/now"):
            minutes = read_length(rest) if rest else None
    except RefusalError:
        if track or not rest[0].isalpha():
            raise
        raise RefusalError(
            f"{quoted(rest)} is neither a track of yours nor a length. Which track?",
            track_buttons(turn, lambda each: f"/now {each.id}"),
        ) from None

    track = track or await _likeliest(turn)
    if track is None:
        return Reply("On which track?", track_buttons(turn, lambda each: f"/now {each.id} {rest}"))
    # The question goes first, so that the block's own buttons are the ones at hand.
    question = await sitting.ask_about_forgotten(turn)
    return [*question, *await timer.begin(turn, track, minutes, step=step)]


async def _take_action(turn: Turn, track: Track, text: str) -> tuple[int | None, str]:
    """An action's id, as in “ship 20m”, picks the step at which the block opens."""
    word, _, rest = text.casefold().partition(" ")
    if not word.isalpha() or all(each.id != word for each in track.actions):
        return None, text
    ids = [each.id for each in actions_in_turn(await Standing.of(turn, track))]
    return ids.index(word), rest


async def _likeliest(turn: Turn) -> Track | None:
    if block := await sitting.running(turn) or await sitting.waiting(turn):
        return turn.find_track(block.track)
    upcoming = await agenda.ahead(turn, 1)
    if upcoming and upcoming[0].due <= turn.now + _SOON:
        return turn.find_track(upcoming[0].plan.track)
    return turn.find_track(turn.person.last_track)


COMMAND = Command(
    name="now",
    summary="Start a block and see what to do",
    argument="track",
    argument_help="A track, and a length if you like",
    about="Starts a block at once and says what to do in it. Name a track or a lab, and a length "
    "if you have less time than usual.",
    examples=("20m",),
    suggest=suggest_tracks,
    position=10,
    run=now,
)
