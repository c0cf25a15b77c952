import pytest

from content.questions import ComputedQuestion


@pytest.fixture(scope="session")
def question():
    """Makes a computed question of a kind, to two decimals unless told otherwise."""

    def make(kind="number", **fields):
        if kind in ("number", "share", "vector", "matrix") and "band" not in fields:
            fields.setdefault("precision", 2)
        words = {"text": "Predict y.", "hint": "Think.", "explanation": "So it is."}
        return ComputedQuestion(
            id="sample",
            topic="Samples",
            experiment="sample.one",
            value="y",
            symbol="y",
            kind=kind,
            **words | fields,
        )

    return make
