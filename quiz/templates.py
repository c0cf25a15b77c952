"""Values as text, and the templates that hold them. A template can only look a name up."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

Value: TypeAlias = float | str | Sequence["Value"]
Values: TypeAlias = Mapping[str, Value]

_PLACEHOLDER = re.compile(r"\{([^\W\d]\w*)(?::([0-9%]))?\}")
_BRACE = "{{}"


class TemplateError(ValueError):
    """A question names a value that is not there to be shown."""


def show(value: Value, decimals: int | None = None, *, most: int = 4) -> str:
    """With no `decimals`, as many as it needs up to `most`; more for a very small number."""
    if isinstance(value, str):
        return value
    if isinstance(value, Sequence):
        return f"[{', '.join(show(entry, decimals, most=most) for entry in value)}]"
    if abs(value) >= 1e15:
        text = f"{value:.4g}"
    elif decimals is not None:
        text = f"{value:z.{decimals}f}"
    elif 1e-12 < abs(value) < 0.01:
        text = f"{value:.{most}g}"
    else:
        text = f"{value:z.{most}f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def percent(share: Value) -> str:
    if isinstance(share, str | Sequence):
        raise TemplateError(f"Only a number can be a percentage, and {show(share)} is not one.")
    return f"{show(round(100 * share, 2))}%"


def look_up(name: str, values: Values) -> Value:
    if name not in values:
        raise TemplateError(f"{{{name}}} cannot be shown here. These can: {', '.join(values)}.")
    return values[name]


def fill(template: str, values: Values) -> str:
    """`{w}`, `{w:2}` for two decimals and `{w:%}`. Other braces, as in {1, 2}, are text."""

    def shown(match: re.Match[str]) -> str:
        value, style = look_up(match[1], values), match[2]
        return percent(value) if style == "%" else show(value, int(style) if style else None)

    return "{".join(_PLACEHOLDER.sub(shown, part) for part in template.split(_BRACE))


def names_in(template: str) -> set[str]:
    return {match[1] for match in _PLACEHOLDER.finditer(template)}


def literal(text: str) -> str:
    """The template that fills to exactly this text."""
    return text.replace("{", _BRACE)


def single_number(name: str, values: Values) -> float:
    value = look_up(name, values)
    if isinstance(value, str | Sequence):
        raise TemplateError(f"{name} must be a single number.")
    return value
