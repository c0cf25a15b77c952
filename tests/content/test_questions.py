import pytest
from pydantic import TypeAdapter, ValidationError

from content.questions import ComputedQuestion, Flashcard, OpenQuestion, Question

read = TypeAdapter(Question).validate_python

WORDS = {"id": "one", "topic": "Topic", "text": "Text?", "hint": "Hint.", "explanation": "Why."}
COMPUTED = WORDS | {"type": "computed", "experiment": "a.b", "value": "y", "symbol": "y"}
OPEN = WORDS | {"type": "open", "model_answer": "This.", "rubric": ["Says this."]}
CARD = WORDS | {"type": "flashcard", "answer": "This."}


def test_the_type_picks_the_model():
    questions = [read(data) for data in (COMPUTED | {"kind": "count"}, OPEN, CARD)]
    assert [type(each) for each in questions] == [ComputedQuestion, OpenQuestion, Flashcard]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (COMPUTED | {"kind": "number"}, "either a precision or a band"),
        (COMPUTED | {"kind": "share", "precision": 2, "band": 0.05}, "either a precision or"),
        (COMPUTED | {"kind": "count", "precision": 2}, "takes no precision"),
        (COMPUTED | {"kind": "shape", "band": 1}, "takes no band"),
        (COMPUTED | {"kind": "choice", "options": {"a": "A"}}, "two to four options"),
        (COMPUTED | {"kind": "count", "options": {"a": "A"}}, "takes no options"),
        (COMPUTED | {"kind": "count", "answer": 3}, "Extra inputs"),
        (OPEN | {"rubric": []}, "rubric"),
        (CARD | {"hint": "  "}, "hint"),
        (CARD | {"id": "Two words"}, "pattern"),
    ],
)
def test_an_unfit_question_is_refused_with_the_cause(data, cause):
    with pytest.raises(ValidationError, match=cause):
        read(data)
