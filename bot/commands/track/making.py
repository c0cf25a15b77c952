"""Making, copying, hiding and removing tracks. Wins keep their track's id, so history stays."""

from bot import store
from bot.chat.command import action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.track.screen import ask, at_most, back, checking, leave, line_to
from bot.store.tracks import State
from bot.study import agenda
from content import own
from content.listing import LISTINGS
from content.track import Action, Track

MAX_TRACKS = 15
# Stands in until the person lists their own.
FIRST_ACTION = "work"
LABS_STAY = "Its labs stay with the original."
_ALL = Button("All tracks", "/track")


def shared(turn: Turn, track_id: str) -> Track | None:
    return next((track for track in turn.resources.tracks if track.id == track_id), None)


def read_name(text: str) -> str:
    name = at_most(own.MAX_NAME, " ".join(text.split()).strip('"“”„«» '))
    if not any(map(str.isprintable, name.replace(" ", ""))):
        raise RefusalError("A track needs a name.")
    return name[0].title() + name[1:] if name.islower() and name.isascii() else name


async def save(turn: Turn, track: Track) -> Track:
    with checking():
        definition = own.definition_of(track)
    await store.tracks.define(turn.db, turn.person.id, track.id, track.name, definition)
    await turn.refresh({(track.id, definition): track})
    return track


async def adopt(turn: Turn, track: Track, name: str) -> Track:
    """Add it as one of the person's own, under a name and an id that nothing else has."""
    _check_room(turn)
    tracks = turn.catalogue.all
    name = own.free_name(name, tracks)
    # A removed track's id is never given out again, nor is one that spells another's name.
    taken = {*turn.catalogue.names, *(each.id for each in tracks), *(each.name for each in tracks)}
    with checking():
        track = own.renamed(track, own.free_id(name, taken), name)
    return await save(turn, track)


@action("track.new")
async def new(turn: Turn, text: str = "") -> Reply:
    if not text:
        return Reply(
            "What shall the track be called? If you have one as a file, send that instead.",
            [Button("See an example", "track.example")],
            prompt=ask("track.new", "Name"),
        )
    name = read_name(text)
    wanted = own.free_name(name, turn.resources.tracks)
    if known := next((t for t in turn.catalogue.all if own.answers_to(t, wanted)), None):
        return Reply(f"You already have {known.name}.", [Button("Open it", line_to(known))])
    bare = Track(id="new", name=name, actions=(Action(id=FIRST_ACTION, title=f"Work on {name}"),))
    track, before = await adopt(turn, bare, name), turn.person.last_track
    await turn.change(last_track=before or track.id)
    return Reply(
        paragraphs(
            lines(
                bold(f"{track.name} is one of your tracks now."),
                f"The name {name} was taken." if track.name != name else None,
            ),
            "What can you do in a block of it? List a few actions, the usual one first: one to a "
            f"line, or with commas. A detail can follow, as in “{LISTINGS['actions'].example}”.",
        ),
        [Button("Plan it", f"plan.when {track.id}"), Button("Undo", f"track.remove {track.id}")],
        prompt=ask(f"track.list {track.id} actions replace", "Actions"),
    )


@action("track.options")
async def options(turn: Turn, track_id: str) -> Reply:
    track = turn.track(track_id)
    buttons = [
        Button("Download", f"track.download {track_id}"),
        Button("Copy", f"track.copy {track_id}"),
        Button("Hide", f"track.hide {track_id}"),
    ]
    if not (original := shared(turn, track_id)):
        buttons.append(Button("Remove", f"track.remove {track_id}"))
    elif original != track:
        buttons.append(Button("Drop my edits", f"track.drop {track_id}"))
    return Reply(
        lines(
            bold(track.name),
            "Download it as one file that a friend can send to me. A copy begins with no progress. "
            "Hiding it silences its nudges and deadlines. Your wins stay, whichever you choose.",
        ),
        [*buttons, back(track)],
    )


@action("track.copy")
async def copy(turn: Turn, track_id: str) -> Reply:
    original = turn.track(track_id)
    track = twin(turn, original, besides=track_id) or await adopt(turn, original, original.name)
    return Reply(
        lines(
            f"{track.name} is your copy of {original.name}.", LABS_STAY if original.labs else None
        ),
        [
            Button("Edit", f"track.edit {track.id}"),
            Button("Open it", line_to(track)),
            Button("Undo", f"track.remove {track.id}"),
        ],
    )


def twin(turn: Turn, track: Track, besides: str | None = None) -> Track | None:
    """A track of theirs that is this one, under its name or the name that a clash gave it."""
    alike = (
        each
        for each in turn.catalogue.all
        if each.id != besides and track.name[:30] in each.name and own.alike(each, track)
    )
    return next(alike, None)


@action("track.hide")
async def hide(turn: Turn, track_id: str) -> Reply:
    await _put_away(turn, track_id, State.HIDDEN)
    return Reply(
        f"{turn.track_name(track_id)} is hidden, and its nudges are off. Your wins and progress "
        "will keep.",
        [Button("Undo", f"track.show {track_id}"), _ALL],
    )


@action("track.remove")
async def remove(turn: Turn, track_id: str) -> Reply:
    leave(turn)
    await _put_away(turn, track_id, State.REMOVED)
    return Reply(
        f"{turn.track_name(track_id)} is removed. Any wins on it stay in your history.",
        [Button("Undo", f"track.show {track_id}"), _ALL],
    )


@action("track.show")
async def show(turn: Turn, track_id: str) -> Reply:
    name = turn.track_name(track_id)
    if track_id in turn.catalogue.names and not turn.find_track(track_id):
        if not turn.catalogue.find(track_id):
            _check_room(turn)
            if any(own.answers_to(each, name) for each in turn.catalogue.all):
                raise RefusalError(
                    f"Another track is called {name} now. Rename that first.", [_ALL]
                )
        await store.tracks.put(turn.db, turn.person.id, track_id, name, State.SHOWN)
        await turn.refresh()
        # The person may have travelled while its plans slept.
        for plan in await agenda.plans(turn) if turn.person.zone else []:
            if plan.track == track_id:
                await agenda.arm_plan(turn, plan)
    return Reply(f"{name} is back.", [Button("Open it", line_to(turn.track(track_id)))])


async def _put_away(turn: Turn, track_id: str, state: State) -> None:
    if track_id not in turn.catalogue.names:
        turn.track(track_id)
    if [track.id for track in turn.tracks] == [track_id]:
        raise RefusalError("That is your only track. Make or show another first.", [_ALL])
    if turn.catalogue.find(track_id) or state is State.REMOVED:
        await store.tracks.put(turn.db, turn.person.id, track_id, turn.track_name(track_id), state)
        await turn.refresh()
    if turn.person.last_track == track_id:
        await turn.change(last_track=None)


def _check_room(turn: Turn) -> None:
    if sum(not shared(turn, track.id) for track in turn.catalogue.all) >= MAX_TRACKS:
        raise RefusalError(
            f"I keep up to {MAX_TRACKS} tracks of your own. Remove one first.",
            [_ALL],
        )
