"""Arithmetic as people type it.

The text is never parsed as Python. It is cut into known tokens, and the source that simpleeval
sees is rebuilt from those alone. Every number in it is a float, so a tower of powers overflows
at once where integers would grind on.
"""

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import partial

from simpleeval import InvalidExpression, SimpleEval

from quiz.doubt import AmbiguousError, Candidate, UnreadableError
from quiz.reading import between, quoted

MOST_TOKENS = 100

_FUNCTIONS = {
    function.__name__: function
    for function in (math.sqrt, math.exp, math.sin, math.cos, math.tan, math.log2, math.log10)
} | {"ln": math.log}
_EVALUATOR = SimpleEval(
    operators={
        ast.Add: operator.add,
        ast.Sub: operator.sub,
        ast.Mult: operator.mul,
        ast.Div: operator.truediv,
        ast.Pow: math.pow,
        ast.UAdd: operator.pos,
        ast.USub: operator.neg,
    },
    functions=_FUNCTIONS,
    names={},
)

_ONES = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMERALS = {word: n for n, word in enumerate(f"{_ONES} {_TEENS}".split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), start=2)
}
_NUMERAL = re.compile(
    rf"\b(?:({_TENS.replace(' ', '|')})[ -](?=(?:{_ONES.replace(' ', '|')})\b))?"
    rf"({'|'.join(_NUMERALS)})\b"
)
_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
# Words that scale the number before them, and bind tighter than any operator.
_SCALES = {
    **dict.fromkeys(("%", "percent"), 0.01),
    **dict.fromkeys(("°", "deg", "degrees"), math.pi / 180),
    **dict.fromkeys(("rad", "radians"), 1.0),
    **dict.fromkeys(("half", "halves"), 1 / 2),
    **dict.fromkeys(("third", "thirds"), 1 / 3),
    **dict.fromkeys(("quarter", "quarters"), 1 / 4),
    **dict.fromkeys(("k", "thousand"), 1e3),
    "hundred": 1e2,
    "million": 1e6,
    "billion": 1e9,
}
_OPERATORS = {sign: sign for sign in ("+", "-", "*", "/", "**")} | {
    "^": "**",
    "x": "*",
    "times": "*",
    "plus": "+",
    "over": "/",
}
_REWRITES = (
    (r"\b(?:np|numpy|math)\.", ""),
    (r"√|\b(?:square )?root(?: of)?\b", " sqrt "),
    (r"(\d+) and a half\b", r"(\1+1/2)"),
    (r"(?<![\d.,/^])(\d+) (\d{1,2}/\d+)", r"(\1+\2)"),
    (r"^(-?)(?:an? )?(?=half|third|quarter|hundred|thousand|million)", r"\g<1>1 "),
    (r"(?<=\d) (?:out of|in) (?=\d)", "/"),
    (r"\bper cent\b", "%"),
)
_TOKEN = re.compile(
    r"(?P<number>(?:\d{1,3}(?:[ '_]\d{3})+(?!\d)|\d+|(?=[.,]\d))(?:[.,]\d+)*\.?(?:e[+-]?\d+)?)"
    r"|log(?:2|10)(?=[ (])|sqrt|[a-z]+|\*\*|\S"
)
_BARE_ANGLE = re.compile(r"(?:sin|cos|tan) ?\(? ?-?(\d*[.,]?\d+)(?![\d.,]| ?(?:[°dr]|[*/]? ?[pπ]))")
_CHOOSE = re.compile(
    r"(?<![a-z])(?:c|ncr|comb|binom|choose) ?\( ?(\d+) ?[,;] ?(\d+) ?\)"
    r"|(?<![\d.,])(\d+) ?(?:choose|c) ?(\d+)(?![\d.,])"
)
_FACTORIAL = re.compile(r"(?<![\d.,])(\d+)!|factorial ?\(([^()]+)\)|\(([^()]+)\)!")
# The largest whose factorial is a float.
_MOST_ITEMS = 170


class UnknownWordError(UnreadableError):
    def __init__(self, word: str) -> None:
        super().__init__(f"I can't read {quoted(word)} as part of a number.")
        self.word = word


def evaluate(text: str, *, whole: bool = False) -> float:
    """The finite value of tidied text. If it is to be `whole`, 1,231 can only be thousands."""
    text = _NUMERAL.sub(lambda m: str(_NUMERALS.get(m[1], 0) + _NUMERALS[m[2]]), text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    text = _counted(text)
    source = _source(_tokens(_BARE_ANGLE.sub(_with_unit, text), whole))
    try:
        value = _EVALUATOR.eval(source)
        if not isinstance(value, float):
            raise InvalidExpression
        if not math.isfinite(value):
            raise OverflowError
    except ZeroDivisionError:
        raise UnreadableError("That divides by zero.") from None
    except OverflowError:
        raise UnreadableError("That number is too large to work out.") from None
    except ValueError:
        raise UnreadableError("That has no real value.") from None
    except (SyntaxError, TypeError, InvalidExpression):
        raise UnreadableError("A number or a bracket seems to be missing.") from None
    return value


def _counted(text: str) -> str:
    """Factorials and binomial coefficients, worked out and bracketed."""
    if lone := re.fullmatch(r"(\d+)!", text):
        raise AmbiguousError(
            f"Is that {lone[1]}, or its factorial?",
            [Candidate(lone[1], lone[1]), Candidate("Factorial", f"({text})")],
        )
    if re.search(r"/ ?(?:\d+|\([^()]*\))! ?[\d(]", text):
        raise UnreadableError("Add brackets to show what is under the division sign.")

    def worked(function: Callable[..., int], match: re.Match[str]) -> str:
        sizes = [evaluate(each, whole=True) for each in match.groups() if each]
        if not all(0 <= size <= _MOST_ITEMS and size.is_integer() for size in sizes):
            raise UnreadableError(f"n! and C(n, k) take whole numbers from 0 to {_MOST_ITEMS}.")
        return f"({function(*map(int, sizes))})"

    text = _CHOOSE.sub(partial(worked, math.comb), text)
    return _FACTORIAL.sub(partial(worked, math.factorial), text)


def _with_unit(angle: re.Match[str]) -> str:
    """More than a full turn of radians means degrees. A smaller angle could be either."""
    size = float(angle[1].replace(",", "."))
    if size == 0 or size > math.tau:
        return f"{angle[0]}°"
    before, after = angle.string[: angle.end()], angle.string[angle.end() :]
    raise AmbiguousError(
        f"Is the angle {angle[1]} in degrees or radians?",
        [Candidate("Degrees", f"{before}°{after}"), Candidate("Radians", f"{before}rad{after}")],
    )


def _tokens(text: str, whole: bool) -> list[float | str]:
    tokens: list[float | str] = []
    for match in _TOKEN.finditer(text):
        token = match[0]
        with between(text[: match.start()], text[match.end() :]):
            if match["number"]:
                if tokens and isinstance(tokens[-1], float):
                    raise UnreadableError("That looks like more than one number.")
                tokens.append(_literal(token, whole))
            elif token in _SCALES and tokens and isinstance(tokens[-1], float):
                tokens[-1] *= _SCALES[token]
            elif token == "log":
                bases = (("Natural", "ln "), ("Base 2", "log2 "), ("Base 10", "log10 "))
                raise AmbiguousError("Which logarithm?", [Candidate(*base) for base in bases])
            elif token in (*_CONSTANTS, *_FUNCTIONS, *_OPERATORS, "(", ")"):
                tokens.append(_OPERATORS.get(token, token))
            elif token in (",", ";"):
                raise UnreadableError("That looks like more than one number.")
            else:
                raise UnknownWordError(token)
    if len(tokens) > MOST_TOKENS:
        raise UnreadableError("That is too long a calculation. Send its result.")
    return tokens


def _literal(text: str, whole: bool) -> float:
    """One number, with either mark as its decimal point and the other between thousands."""
    text = re.sub(r"[ '_]", "", text)
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text) and not whole:
        decimal, thousands = text.replace(",", "."), text.replace(",", "")
        raise AmbiguousError(
            f"Is {text} a decimal, or in the thousands?",
            [Candidate(decimal, decimal), Candidate(thousands, thousands)],
        )
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        text = text.replace(",", "")
    elif re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(\.\d{3}|,\d+)", text):
        text = text.replace(".", "")
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise UnreadableError(f"{quoted(text)} looks like more than one number.") from None


def _source(tokens: list[float | str]) -> str:
    """Python for the tokens, with the products and brackets that handwriting leaves out."""
    parts: list[str] = []
    after_value = False
    # A function with no bracket takes just the next number: √3/2 is half of root three.
    unclosed = 0
    for index, token in enumerate(tokens):
        number = _CONSTANTS.get(token) if isinstance(token, str) else token
        if after_value and (number is not None or token in (*_FUNCTIONS, "(")):
            if parts[-2:-1] == ["/"]:
                raise UnreadableError("Add brackets to show what is under the division sign.")
            parts.append("*")
        if number is not None:
            if not math.isfinite(number):
                raise UnreadableError("That number is too large to work out.")
            if unclosed and token in ("pi", "π") and "/" in tokens[index + 1 : index + 2]:
                raise UnreadableError("Add brackets to show the argument, as in cos(π/6).")
            parts.append(repr(number) + ")" * unclosed)
            unclosed = 0
        elif token in _FUNCTIONS and tokens[index + 1 : index + 2] != ["("]:
            parts.append(f"{token}(")
            unclosed += 1
        else:
            parts.append(str(token))
        after_value = number is not None or token == ")"
    return " ".join(parts)
