"""A computed question's words. Before the lock they are filled from the givens alone."""

from content.questions import ComputedQuestion, Kind
from quiz.templates import Values, fill, show

_ROUNDINGS = (
    "the nearest whole number",
    "one decimal",
    *(f"{word} decimals" for word in ("two", "three", "four", "five", "six")),
)
_FORMS = {
    Kind.COUNT: "Give a whole number.",
    Kind.SHAPE: "Give the shape, with × between its sizes.",
    Kind.CHOICE: "Pick one.",
    Kind.VECTOR: "Put commas between the entries.",
    Kind.MATRIX: "Put a semicolon between the rows.",
}


def pose(question: ComputedQuestion, givens: Values) -> str:
    return f"{fill(question.text, givens)} {instruction(question)}"


def hint(question: ComputedQuestion, givens: Values) -> str:
    return fill(question.hint, givens)


def explain(question: ComputedQuestion, givens: Values, values: Values) -> str:
    return fill(question.explanation, {**givens, **values})


def instruction(question: ComputedQuestion) -> str:
    """What counts as right. It holds no example, since one could be the answer."""
    form = _FORMS.get(question.kind, "")
    if question.band is not None:
        if question.kind is Kind.SHARE:
            points = 100 * question.band
            band = f"{show(points)} percentage point{'' if points == 1 else 's'}"
        else:
            band = show(question.band)
        return f"An estimate: within {band} counts as right. {form}".strip()
    if question.precision is None:
        return form
    if question.precision == "exact":
        return f"Answer exactly. {form}".strip()
    rounding = _ROUNDINGS[question.precision]
    if question.kind is Kind.SHARE:
        return f"Answer as a share of 1, to {rounding}. A fraction or a percentage will do."
    return f"Answer to {rounding}. {form}".strip()
