"""`/lab fit`: a line fitted to a sensor's readings, with the flags of a command line."""

from datetime import timedelta

from bot.chat.asking import reading
from bot.chat.command import Answer, action
from bot.chat.reply import Button, Prompt, Reply, attached
from bot.chat.text import bold, code, lines, paragraphs
from bot.chat.turn import BareTurn, Turn
from bot.commands.lab.results import post_button
from bot.commands.quiz import desk, experiments
from compute.experiments.experiment import Solution
from compute.experiments.fit_flags import FLAGS, METHODS
from quiz.flags import read_flags

# Stands where a lab's id would.
NAME = "fit"
_EXPERIMENT = "fit.sensor"
_PROMPT = Prompt("fit.run", "Flags", timedelta(minutes=45))


async def fit(turn: Turn, text: str) -> Answer:
    return await (run(turn, text) if text.strip() else methods(turn))


@action("fit.methods")
async def methods(turn: Turn) -> Reply:
    return Reply(
        paragraphs(
            lines(bold("Fit a line"), "Tap a method, type flags, or paste a starter.py line."),
            lines(*(bold(name) + f" · {does}" for name, does in METHODS.items())),
            lines(
                "Flags: " + code(" ".join(f"--{name}" for name in FLAGS)),
                "For example: " + code("--model affine --w 1.5 --b 0.5 --plot"),
            ),
        ),
        [Button(name, f"fit.run --model affine --method {name} --plot") for name in METHODS],
        prompt=_PROMPT,
    )


@action("fit.run")
async def run(turn: Turn, text: str) -> Reply:
    as_read, solution = await solve(turn, text)
    plot = [] if solution.pictures else [Button("Plot", f"fit.run {as_read} --plot")]
    if solution.pictures:
        plot += await post_button(turn, f"{NAME} - {as_read} --plot")
    # More flags may follow, unless a lesson's question is waiting for its answer.
    asked = await turn.open_prompt()
    return Reply(
        lines(code(as_read), *solution.working),
        [*plot, Button("Methods", "fit.methods")],
        attached(solution.pictures),
        None if asked and asked.line != _PROMPT.line else _PROMPT,
    )


async def solve(turn: BareTurn, text: str) -> tuple[str, Solution]:
    """With the flags as they were read."""
    with reading("fit.run"):
        flags = read_flags(desk.unticked(text), FLAGS)
    solution = await experiments.solve(turn, _EXPERIMENT, flags, pictures=bool(flags.get("plot")))
    as_read = " ".join(f"--{name} {value}" for name, value in flags.items() if name != "plot")
    return as_read, solution
