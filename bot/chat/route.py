"""Decides which line a member's message means, and runs it."""

from dataclasses import replace

from bot import store
from bot.chat.asking import save_as_win
from bot.chat.message import Gesture, Message
from bot.chat.registry import COMMAND_LINE
from bot.chat.reply import Button, Prompt, RefusalError, Reply
from bot.chat.turn import NoZoneError, Turn, new_token
from bot.store.prompts import Asked

MAX_TEXT = 20_000

# Single words that mean the same whatever has been asked.
_WORDS = {"stop": "pause.until", "cancel": "text.cancel", "help": "/help"}
_TOO_MANY_HELD = Reply(
    f"That was not saved: {store.lines.MOST_HELD} messages already wait for your time zone."
)


async def route(turn: Turn, message: Message) -> list[Reply]:
    try:
        line, answering = await _meaning(turn, message)
    except RefusalError as refusal:
        return [refusal.reply]
    replies = await run(turn, line, answering)

    await turn.close_settled_prompt()
    return replies


async def run(turn: Turn, line: str, answering: Asked | None = None) -> list[Reply]:
    """A line that is refused leaves nothing behind, and one that needs the zone waits for it."""
    try:
        return await turn.resources.registry.run(turn, line)
    except RefusalError as refusal:
        await turn.undo()
        return [_ask_again(turn, refusal.reply, answering, line) if answering else refusal.reply]
    except NoZoneError:
        await turn.undo()
        held = await store.lines.hold(turn.db, turn.person.id, line, turn.sent_at)
        asking = await turn.resources.registry.run(turn, "zone.ask")
        return asking if held else [_TOO_MANY_HELD, *asking]


async def then(turn: Turn, line: str) -> list[Reply]:
    """Go on with a line. What came before stands, though this be refused or wait for the zone."""
    await turn.db.commit()
    return await run(turn, line)


async def run_held(turn: Turn) -> list[Reply]:
    """Run the lines that waited for the zone, each as of when it was sent."""
    replies = []
    for held in await store.lines.held(turn.db, turn.person.id):
        waited = replace(turn, sent_at=held.sent_at, token=new_token())
        replies += await then(waited, held.line)
        # Released with its effect, so that a crash between two lines loses neither.
        await store.lines.release(turn.db, held)
        turn.person = waited.person
    return replies


async def _meaning(turn: Turn, message: Message) -> tuple[str, Asked | None]:
    db, person_id, text = turn.db, turn.person.id, message.text.strip()
    if message.gesture is Gesture.PRESSED:
        return await _pressed(turn, message), None
    if len(text) > MAX_TEXT:
        raise RefusalError(f"That is over {MAX_TEXT:,} characters, which is more than I can take.")
    if message.gesture is Gesture.EDITED:
        return f"text.edited {text}", None
    if message.upload:
        return f"file.received {text}", None
    if line := _WORDS.get(text.casefold().strip(" .!/")):
        return line, None
    if COMMAND_LINE.fullmatch(text):
        return text, None

    asked = None
    if message.reply_to:
        asked = await store.prompts.asked_in(db, person_id, name(message, message.reply_to))
    asked = asked or await turn.open_prompt()
    if asked and text:
        return f"{asked.line} {text}", asked
    return f"text.stray {text}", None


async def _pressed(turn: Turn, message: Message) -> str:
    seal, person_id = turn.resources.seal, turn.person.id
    line = await seal.open(turn.db, person_id, message.sender, message.text)
    # Each person numbers their own tracks, so the same id may now be another track's.
    action, *words = line.split(" ")
    names_a_track = action != "text.save" and not turn.catalogue.names.keys().isdisjoint(words)
    if names_a_track and seal.inherited(person_id, message.text):
        raise RefusalError(
            "That button is out of date: this account had other tracks then.",
            [Button("Tracks", "/track")],
        )
    return line


def name(message: Message, message_id: str) -> str:
    """A message's id, made unique across platforms."""
    return f"{message.sender.platform}:{message_id}"


def _ask_again(turn: Turn, refusal: Reply, asked: Asked, line: str) -> Reply:
    """Text that does not answer the question may have been meant as a note, so it is not lost."""
    text = line.removeprefix(f"{asked.line} ")
    ways_out = [
        save_as_win(turn, text),
        Button("Cancel", "text.cancel"),
    ]
    if len(refusal.buttons) > 1:
        ways_out = []
    prompt = refusal.prompt or Prompt(asked.line, asked.label)
    return replace(refusal, buttons=[*refusal.buttons, *ways_out], prompt=prompt)
