from bot.chat.command import NOTHING, Command, action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, lines
from bot.chat.turn import Turn
from bot.commands.choosing import suggest_tracks, track_buttons
from bot.commands.lab import checking
from bot.habit.block import State
from bot.study import sitting
from content import names
from content.track import Track

_ANY_TRACK = "Name the smallest piece that you could finish in five minutes, and do only that."


async def stuck(turn: Turn, text: str) -> Reply:
    choices = track_buttons(turn, lambda track: f"/stuck {track.id}")
    if text:
        track = names.find(text, turn.tracks) or next(
            (each for each in turn.tracks if names.find(text, each.labs)), None
        )
        if track is None and (symptom := _symptom(turn, text)):
            return await tip(turn, *symptom)
        if track is None:
            raise RefusalError("Which track is that on?", choices)
    else:
        block = await sitting.in_hand(turn) if turn.person.zone else None
        track = turn.find_track(block.track if block else turn.person.last_track)
        if track is None:
            return Reply("On which track?", choices)
    if not track.tips:
        return Reply(_ANY_TRACK, [await _count_it(turn, track)])
    return Reply(
        f"What is in the way on {track.name}?",
        [Button(each.symptom, f"stuck.tip {track.id} {each.id}") for each in track.tips],
    )


def _symptom(turn: Turn, text: str) -> tuple[str, str] | None:
    """The track and tip that the words name, as “can't focus” does, if just one fits."""
    typed = set(map(names.fold, text.split()))
    fitting = [
        (track.id, each.id)
        for track in turn.tracks
        for each in track.tips
        if typed.issuperset(each.id.split("-"))
    ]
    return fitting[0] if len(fitting) == 1 else None


@action("stuck.tip")
async def tip(turn: Turn, track_id: str, tip_id: str) -> Reply:
    track = turn.track(track_id)
    ids = [each.id for each in track.tips]
    if tip_id not in ids:
        return await stuck(turn, track_id)
    index = ids.index(tip_id)
    chosen, following = track.tips[index], ids[(index + 1) % len(ids)]
    another = [Button("Another", f"stuck.tip {track.id} {following}")] if len(ids) > 1 else []
    checks = await checking.ways_to_check(turn, track) if chosen.offers_check else []
    return Reply(
        lines(bold(chosen.symptom), chosen.advice),
        [*checks, *another, await _count_it(turn, track)],
    )


async def _count_it(turn: Turn, track: Track) -> Button:
    block = await sitting.in_hand(turn) if turn.person.zone else None
    if block and block.track == track.id and block.state is not State.DONE:
        return Button("Count this and stop", f"block.done {block.id}")
    return Button("Count this and stop", f"win.once {turn.token} {NOTHING} {track.id}")


COMMAND = Command(
    name="stuck",
    summary="One tip for what is in the way",
    argument="track",
    argument_help="The track, if not the one you are on",
    about="Asks what is in the way and gives one tip for it. Stopping there still counts.",
    suggest=suggest_tracks,
    position=20,
    run=stuck,
)
