import re
from pathlib import Path

import pytest

from content.lesson import BUILT_IN, load_lessons
from content.model import ContentError

HEAD = 'id = "demo"\ntitle = "Démo"\nsummary = "A demo."\ntrack = "labs"\n'
PAGE = '[[steps]]\ntype = "page"\nid = "first"\ntitle = "First"\ntext = "Read."\n'
CHANGE = '[[steps]]\ntype = "change"\nid = "again"\ntitle = "T"\ntext = "T"\nof = { first = "F" }\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + "steps = [", "Invalid"),
        (HEAD, "steps: Field required"),
        (HEAD + PAGE + "colour = 1", "steps.1.page.colour: Extra"),
        (HEAD + PAGE.replace("page", "poem"), "steps.1: .*'poem'"),
        (HEAD + PAGE + 'file = "../notes.txt"', "steps.1.page.file: "),
        (HEAD + PAGE + 'recall = { w = "w" }', "steps.1.page.recall.w: write it as step.value"),
        (HEAD + PAGE + 'recall = { w = "first.w" }', "first recalls first, which is no earlier"),
        (HEAD + PAGE + 'spoils = ["nothing"]', "first, spoils: no question .*nothing"),
        (HEAD + PAGE + CHANGE, "again changes first, no earlier question with edits"),
        (HEAD + PAGE + PAGE, "id: first is already used in demo.toml"),
        (HEAD + PAGE.replace('"first"', '"slope"'), "id: slope is already used in project.toml"),
    ],
)
def test_a_faulty_lesson_is_refused_with_its_file_key_and_cause(tmp_path, text, cause):
    (tmp_path / "demo.toml").write_text(text, encoding="utf-8")
    with pytest.raises(ContentError, match=f"demo.toml: .*{cause}"):
        load_lessons(*[BUILT_IN] * ("slope" in text), tmp_path)


def test_a_file_saved_with_a_byte_order_mark_loads(tmp_path):
    (tmp_path / "demo.toml").write_text(HEAD + PAGE, encoding="utf-8-sig")
    assert load_lessons(tmp_path)["demo"].title == "Démo"


def test_the_manuals_example_loads(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
    example = re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]
    (tmp_path / "areas.toml").write_text(example, encoding="utf-8")
    assert [question.id for question in load_lessons(tmp_path)["areas"].questions] == ["area-scale"]
