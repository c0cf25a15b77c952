import pytest

from content.lesson import BUILT_IN, Moment, load_lessons
from quiz import changes, lesson
from quiz.doubt import UnreadableError
from quiz.lesson import BLANK, Trial
from quiz.templates import fill

LESSONS = load_lessons(BUILT_IN)
STEPS = {step.id: step for each in LESSONS.values() for step in each.steps}
FINDINGS = {
    "slope": {"slope": 2.0, "rms": 1e-16},
    "energy": {"energy": 0.9939},
    "forward-pass": {"y_hat": 0.774003},
    "one-engine": {"answer": "{slope} stays as typed"},
    "first-change": {"answer": "W₁"},
}


def trial(w, b, score):
    values = {"observation": "Too low.", "mse": score}
    return Trial.of(STEPS["pair-trials"], {"w": w, "b": b}, "better", values)


def test_a_lesson_resumes_at_the_first_step_not_passed():
    assert lesson.next_step(LESSONS["project"], {"project-start", "energy"}).id == "slope"
    assert lesson.next_step(LESSONS["project"], STEPS) is None


def test_a_moment_offers_a_prediction_before_the_question_that_spoils_it():
    moment, lessons = Moment(lab="usps", when="before", week=1), [*LESSONS.values()][::-1]
    ids = [step.id for step in lesson.offered(lessons, moment, ())]
    assert ids == ["predict-usps-1", "stop-at-neighbours"]
    assert lesson.offered(lessons, moment, ids) == []


def test_the_early_definition_returns_beside_the_late_one():
    step = STEPS["pca-after"]
    early = lesson.recalled(step, {"pca-before": {"answer": "Some axes."}})
    assert "Some axes." not in fill(step.text, early)
    both = fill(step.explanation, {**early, "answer": "Eigenvectors."})
    assert both.index("Some axes.") < both.index("Eigenvectors.")


def test_a_sheet_with_blanks_names_their_steps_and_is_not_sent():
    page, records = STEPS["findings"], {"energy": FINDINGS["energy"]}
    assert fill(page.text, lesson.recalled(page, records)).count(BLANK) == 5
    assert lesson.unfinished(page, records) == [step for step in FINDINGS if step != "energy"]
    assert lesson.sheet(page, records) is None


def test_a_full_sheet_is_a_file_of_the_persons_own_results():
    name, content = lesson.sheet(STEPS["findings"], FINDINGS)
    assert name == "findings.txt"
    for part in "line: 2\n", "error: 0\n", "0.9939", "0.7740", "{slope} stays as typed", "W₁":
        assert part in content.decode()


@pytest.mark.parametrize(
    "typed", ["1.5 0.5", "(1.5, .5)", "1,5; 0,5", "b=0.5 w=1.5", "—b .5 —w 1,5"]
)
def test_a_pair_is_read_by_position_or_by_name(typed):
    assert lesson.read_pick(STEPS["pair-trials"], typed) == {"w": 1.5, "b": 0.5}


@pytest.mark.parametrize(
    ("step", "pick"), [("weight-trials", {"w": -1.5}), ("pair-trials", {"w": 2, "b": -0.5})]
)
def test_a_picks_label_reads_back(step, pick):
    assert lesson.read_pick(STEPS[step], lesson.pick_label(pick)) == pick


@pytest.mark.parametrize("typed", ["1 2 3", "w=1"])
def test_a_pick_with_too_few_or_too_many_numbers_is_refused(typed):
    with pytest.raises(UnreadableError, match="one number each for w and b"):
        lesson.read_pick(STEPS["pair-trials"], typed)


def test_suggestions_leave_out_what_was_tried_and_end_after_three_trials():
    step = STEPS["pair-trials"]
    assert lesson.suggestions(step, [trial(1.5, 0, 1)]) == [{"w": 1.5, "b": 0.5}]
    assert lesson.suggestions(step, [trial(w, 0, 1) for w in range(3)]) == []


def test_the_best_trial_is_saved_and_recalled_in_the_last_step():
    record = lesson.trials_record([trial(1.5, 0, 0.37), trial(1.5, 0.5, 0.18), trial(3, 0, 2)])
    saved = lesson.recalled(STEPS["direct-solve"], {"pair-trials": record})
    assert saved == {"my_w": 1.5, "my_b": 0.5, "my_score": 0.18}


def test_a_row_of_the_table_holds_the_pick_prediction_observation_and_score():
    assert lesson.table([trial(1.5, 0, 0.37)]).splitlines() == [
        "Trial 1: w = 1.5, b = 0",
        "Predicted: better",
        "Observed: Too low.",
        "Score: 0.37",
    ]


def test_an_edit_moves_one_number_in_a_copy():
    step = STEPS["forward-pass"]
    changed = changes.edited(step.parameters, step.edits[0])
    assert changed == step.parameters | {"W1": [[2, 0], [0, 0]]} != step.parameters


def test_moves_say_which_numbers_moved_and_how_far():
    before = {"slope": 2, "intercept": 1, "rms": 0}
    assert changes.moves(
        STEPS["slope"], before, {"slope": 2.6, "intercept": 0.4, "rms": 1e-16}
    ) == [
        "Slope: 2 → 2.6, up 0.6.",
        "Intercept: 1 → 0.4, down 0.6.",
        "RMS error stayed at 0.",
    ]
