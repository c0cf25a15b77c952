"""What every kind of step needs at hand: its row, its prompt, and the person's earlier words."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar

from bot import store
from bot.chat.asking import save_as_win
from bot.chat.reply import Button, Prompt, RefusalError, Reply
from bot.chat.turn import Turn
from bot.store.answers import Posed
from bot.store.steps import Progress
from bot.study.lessons import gone, locate
from content.lesson import Step
from quiz.lesson import recalled
from quiz.templates import Values

S = TypeVar("S")

PROMPT_LASTS = timedelta(days=7)
_LONGEST_WORDS = 4000


@dataclass(frozen=True, slots=True)
class Named:
    """A lesson, a step or a topic, in the shape that `names.find` takes."""

    id: str
    name: str
    aliases: tuple[str, ...] = ()


async def progress(turn: Turn) -> Progress:
    return await store.steps.progress(turn.db, turn.person.id)


async def pass_step(turn: Turn, step: Step, record: Values | None = None) -> None:
    await store.steps.pass_(turn.db, turn.person.id, step.id, turn.now, record or {})


async def posed(turn: Turn, posed_id: int) -> Posed:
    if found := await store.answers.get(turn.db, turn.person.id, posed_id):
        return found
    raise gone()


def step_of(turn: Turn, step_id: str, kind: type[S]) -> S:
    """A lesson may have been rewritten since the button was sent."""
    _, step = locate(turn, step_id)
    if not isinstance(step, kind):
        raise gone()
    return step


async def recall(turn: Turn, step: Step) -> dict[str, Any]:
    records = (await progress(turn)).records if step.recall else {}
    return {
        name: unticked(value) if isinstance(value, str) else value
        for name, value in recalled(step, records).items()
    }


def unticked(words: str) -> str:
    """A person's words, fit to be said back: ✅ is kept for a right verdict."""
    return words.replace("✅", "✓")


def check_length(words: str) -> None:
    if len(words) > _LONGEST_WORDS:
        raise RefusalError(f"That is over {_LONGEST_WORDS:,} characters. Send a shorter answer.")


def next_button(row: Posed) -> Button:
    return Button("Next", row.onward)


def help_buttons(row: Posed) -> list[Button]:
    hint = [] if row.hinted else [Button("Hint", f"quiz.hint {row.id}")]
    return [*hint, Button("Show me", f"quiz.show {row.id}")]


def answer_prompt(row: Posed) -> Prompt:
    return Prompt(f"quiz.answer {row.id}", "Your answer", PROMPT_LASTS)


async def close_prompt(turn: Turn, prompt: Prompt) -> None:
    """Only this one: an old button must not close the question that is open now."""
    asked = await turn.open_prompt()
    if asked and asked.line == prompt.line:
        await store.prompts.close(turn.db, asked, turn.now)


async def too_late(turn: Turn, row: Posed, words: str | None) -> Reply:
    """For an answer that comes after the lock. It changes nothing, and no text is thrown away."""
    keep = [save_as_win(turn, words)] if words else []
    await close_prompt(turn, answer_prompt(row))
    # The router closes whichever answer is awaited, so a newer question has to ask again.
    asked = await turn.open_prompt()
    return Reply(
        "That one is locked, so it stays as it was.",
        [next_button(row), *keep],
        prompt=Prompt(asked.line, asked.label, asked.expires_at - turn.now) if asked else None,
    )
