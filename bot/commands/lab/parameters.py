"""An experiment's parameters, as they are typed, written and offered."""

import re
from collections.abc import Mapping
from itertools import chain, zip_longest

from bot.chat.asking import reading
from bot.chat.reply import Button, RefusalError
from bot.chat.text import Text, bold, lines
from compute.labs.experiment import Experiment, ParameterError
from compute.labs.report import number
from quiz.flags import FlagType, read_flags

Values = Mapping[str, float]

# A word that is followed by its value.
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*(?=\s*[=:]|\s+[-−+.\d])")
# Angles are in degrees here, and the reader of numbers would turn "45°" into radians.
_DEGREES = re.compile(r"(?<=\d)\s*(?:[°º˚]|deg(?:rees?)?\b(?!\s*[=:]))", re.IGNORECASE)


def read(experiment: Experiment, typed: str, line: str) -> Values:
    """Every parameter's value. A refusal's buttons add their own values to `line`."""
    declared: dict[str, FlagType] = {
        each.name: int if each.integer else float for each in experiment.parameters
    }
    own_names = {alias: each.name for each in experiment.parameters for alias in each.aliases}
    typed = _NAME.sub(
        lambda word: own_names.get(word[0].casefold(), word[0]), _DEGREES.sub("", typed)
    )
    if len(declared) == 1 and re.match(r"[-−+]?[.\d]", typed):
        typed = f"{experiment.parameters[0].name}={typed}"
    try:
        with reading(line):
            flags = read_flags(typed, declared)
        return experiment.settle({name: float(value) for name, value in flags.items()})
    except (ParameterError, RefusalError) as error:
        readings = error.reply.buttons if isinstance(error, RefusalError) else ()
        offered = readings or choices(experiment, experiment.settle({}), line, 3)
        raise RefusalError(str(error), offered) from None


def written(experiment: Experiment, values: Values) -> str:
    """Those that differ from their defaults, as `read` takes them."""
    changed = (each for each in experiment.parameters if values[each.name] != each.default)
    return " ".join(_typed(each.name, values[each.name]) for each in changed)


def choices(experiment: Experiment, values: Values, line: str, most: int) -> list[Button]:
    """Each changes one value and keeps the rest. Every parameter gets its share of them."""
    columns = [
        [
            Button(
                each.shuffle or f"{each.name} = {number(value)}",
                f"{line} {written(experiment, {**values, each.name: value})}".strip(),
            )
            for value in each.alternatives(values[each.name])
        ]
        for each in experiment.parameters
    ]
    in_turns = [button for button in chain(*zip_longest(*columns)) if button][:most]
    return [button for button in chain(*columns) if button in in_turns]


def described(experiment: Experiment, values: Values) -> Text:
    return lines(
        *(
            bold(_typed(each.name, values[each.name])) + f" – {each.label}: {each.allowed}."
            for each in experiment.parameters
        )
    )


def _typed(name: str, value: float) -> str:
    return f"{name}={value:.12g}"
