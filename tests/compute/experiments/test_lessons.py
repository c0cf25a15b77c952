"""The labs track's lessons: right by an independent route, and with no answer shown early."""

import re
from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy import linalg, special, stats
from scipy.spatial.transform import Rotation

from compute import experiments
from compute.datasets.sensor import sensor
from compute.experiments import ExperimentError
from content.lesson import BUILT_IN, ComputedStep, Page, Trials, load_lessons
from quiz.answers import read_answer
from quiz.attempts import Outcome
from quiz.changes import edited
from quiz.grading import grade
from quiz.lesson import recalled
from quiz.templates import fill, show

LESSONS = [lesson for lesson in load_lessons(BUILT_IN).values() if lesson.track == "labs"]
STEPS = {step.id: step for lesson in LESSONS for step in lesson.steps}
SEEDS = range(40)


def energy(rank, seed, k, centring=0):
    random = np.random.default_rng(seed)
    image = random.random((64, rank)) @ random.random((rank, 64))
    image -= centring * image.mean()
    return linalg.eigvalsh(image.T @ image)[-int(k) :].sum() / np.sum(image**2)


def loss(x, y, w, b):
    return np.mean((np.polyval([w, b], x) - y) ** 2)


def gradient(x, y, w, b):
    """A centred difference is exact on a quadratic."""
    steps = (1, 0), (0, 1)
    return [(loss(x, y, w + i, b + j) - loss(x, y, w - i, b - j)) / 2 for i, j in steps]


def uphill(w, b, rightward):
    rises_rightward = gradient(sensor().x, sensor().y, w, b)[0] > 0
    return "a" if rises_rightward == (rightward == "a") else "b"


def two_modes(left, middle, right):
    x, deer = (
        np.repeat([-1, 0, 1], [left, middle, right]),
        np.repeat([0, 1, 0], [left, middle, right]),
    )
    lines = product((-1, 1), (-1.5, -0.5, 0.5, 1.5))
    return max(np.sum((w * x + b > 0) == deer) for w, b in lines)


def weights(name, side, colour, classes):
    return np.empty((classes, side, side, 3 if colour else 1), "V0").reshape(classes, -1)


def parameter_count(**shapes):
    return weights(**shapes).size + shapes["classes"]


ROUTES = {
    "slope": lambda x, y: stats.linregress(x, y).slope,
    "energy": energy,
    "forward-pass": lambda x, W1, W2: special.expit(W2 @ special.expit(np.dot(W1, x))).item(),
    "residuals": lambda x, y, w, b: y - np.polyval([w, b], x),
    "loss": loss,
    "gradient": gradient,
    "uphill": uphill,
    "cifar-input": lambda **shapes: weights(**shapes).shape[1],
    "cifar-shape": lambda **shapes: weights(**shapes).shape,
    "cifar-scores": lambda **shapes: weights(**shapes)[:, 0].shape,
    "small-prediction": lambda W, x, b: np.column_stack([W, b]) @ [*x, 1],
    "bias-slides": lambda w, b: np.roots([w[0], b]).item(),
    "two-modes": two_modes,
    "digit-parameters": parameter_count,
    "cifar-parameters": parameter_count,
    "imagenet-parameters": parameter_count,
    "rotation": lambda degrees: Rotation.from_euler("z", degrees, degrees=True).as_matrix()[:2, :2],
}
GENERATED = [
    step
    for step in STEPS.values()
    if isinstance(step, ComputedStep) and step.experiment != "predictions.week"
]


def variants(step):
    drawn = (experiments.draw(step.experiment, step.parameters, seed) for seed in SEEDS)
    for parameters in step.parameters, *drawn:
        yield parameters
        yield from (edited(parameters, edit) for edit in step.edits)


def distinctive(step, value):
    """How an answer might be written, where that is long enough not to occur by chance."""
    if isinstance(value, str):
        return [f"{step.options[value]} points uphill"]
    forms = [show(value), show(value, 2), f"{step.symbol} = {show(value)}"]
    if step.kind == "share":
        forms = [f"{value:.3f}", f"{value:.4f}", f"{value:.0%}", f"{value:.1%}"]
    if step.kind == "shape":
        forms.append("×".join(map(str, value)))
    return [form for form in forms if not re.fullmatch(r"−?\d\d?", form)]


def assert_hidden(step, value, text):
    for form in distinctive(step, value):
        assert not re.search(rf"(?<![\d.]){re.escape(form)}(?!\.?\d)", text), (step.id, form)


@pytest.fixture(scope="module")
def run(datasets_folder):
    @cache
    def run(name):
        step = STEPS[name]
        arguments = step.experiment, step.parameters, datasets_folder
        return [call(*arguments, pictures=True) for call in (experiments.set_up, experiments.solve)]

    return run


@pytest.mark.parametrize("step", GENERATED, ids=lambda step: step.id)
def test_every_draw_and_edit_is_right_by_another_route_and_not_given_away(step):
    answers = set()
    for parameters in variants(step):
        solution = experiments.solve(step.experiment, parameters)
        value, expected = solution.values[step.value], ROUTES[step.id](**parameters)
        if isinstance(value, str):
            assert value == expected
        else:
            np.testing.assert_allclose(value, expected, atol=5e-5 if step.band else 1e-9)
        givens = experiments.set_up(step.experiment, parameters).givens
        assert_hidden(step, value, fill(f"{step.text} {step.hint}", givens))
        answers.add(str(value))
    assert len(answers) > 1


def test_the_first_answers_are_the_courses_own(reference):
    stages, tiny = reference["three_stage"], reference["worksheet"]["tiny"]
    expected = {
        "slope": {name: stages[name] for name in ("slope", "intercept", "rms")},
        "energy": {"energy": round(stages["energy_kept_k3"], 4)},
        "forward-pass": {"hidden": stages["a1"], "z": stages["z2"], "y_hat": stages["y_hat"]},
        "residuals": {"residuals": tiny["residuals"]},
        "loss": {"loss": tiny["loss"]},
        "gradient": {"gradient": tiny["grad"]},
        "cifar-parameters": {"parameters": reference["linear_classifier"]["W_plus_b"]},
    }
    for name, values in expected.items():
        found = experiments.solve(STEPS[name].experiment, STEPS[name].parameters).values
        for key, value in values.items():
            assert found[key] == pytest.approx(value)


def test_estimates_and_tutor_figures_match_the_reference(run, reference):
    usps, orl, warp = (reference[name] for name in ("usps", "orl", "warp"))
    grid, linear = warp["grid"], usps["least_squares"]["bias"]
    estimates = {
        "morphs-1": grid["forward_round_holes_in_disc"] / grid["disc_pixels"],
        "morphs-2": grid["rmse"],
        "morphs-3": warp["delaunay_mean_mesh"]["triangles"],
        "morphs-4": warp["delaunay_mean_mesh"]["flipped_over_30_frames"],
        "eigenfaces-1": orl["pixel_nn1"]["accuracy"],
        "eigenfaces-2": orl["pca"]["1"]["cumulative_variance"],
        "eigenfaces-3": orl["pca"]["199"]["test_mse"],
        "eigenfaces-4": orl["pca"]["50"]["accuracy"],
        "usps-1": usps["nn1"]["accuracy"],
        "usps-3": linear["accuracy"],
        "usps-4": linear["worst_unordered"][0][2],
    }
    for week, value in estimates.items():
        step = STEPS[f"predict-{week}"]
        assert run(step.id)[1].values[step.value] == pytest.approx(value, rel=1e-3)
    faces, digits = run("only-compression")[1].values, run("mend-the-pair")[1].values
    assert faces["on_pixels"] == orl["pixel_nn1"]["errors"]
    assert faces["on_codes"] == orl["pca"]["50"]["errors"]
    assert faces["city_block"] == orl["pixel_nn1_l1"]["errors"]
    assert digits["nn_accuracy"] == round(usps["nn1"]["accuracy"], 3)
    assert digits["ls_pair"] == "{} and {}".format(*linear["worst_unordered"][0])


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_a_lesson_reads_through_with_no_answer_shown_before_its_lock(lesson, run):
    seen = f"{lesson.title} {lesson.summary}"
    for step in lesson.steps:
        known, ran = dict(recalled(step, {})), getattr(step, "experiment", None)
        before, after = [], []
        if ran:
            setup, solution = run(step.id)
            known |= {**setup.givens, **(solution.values if isinstance(step, Page) else {})}
            before = [f"{each.name} {each.alt}" for each in setup.pictures]
            after = [*solution.working, *(each.alt for each in solution.pictures)]
        early = ("title", "text", "hint", "prompt")
        seen += " ".join([*before, *(fill(getattr(step, key, ""), known) for key in early)])
        assert len(fill(step.text, known)) <= 500
        if isinstance(step, ComputedStep):
            assert_hidden(step, solution.values[step.value], seen)
        known |= {"answer": "", **(solution.values if ran else {})}
        late = ("model_answer", "explanation")
        seen += " ".join([*after, *(fill(getattr(step, key, ""), known) for key in late)])


def test_all_that_a_step_recalls_is_saved_by_the_step_that_it_names():
    for name, value in (saved for step in STEPS.values() for saved in step.recall.values()):
        match source := STEPS[name]:
            case ComputedStep():
                assert value in experiments.solve(source.experiment, source.parameters).values
            case Trials():
                assert value in (*source.vary, "score")
            case _:
                assert (source.type, value) == ("open", "answer")


def test_each_lab_week_has_one_estimate_that_runs_that_week():
    steps = [step for step in STEPS.values() if step.id.startswith("predict-")]
    weeks = [(step.moment.lab, step.moment.week) for step in steps]
    assert weeks == [*product(("morphs", "eigenfaces", "usps"), range(1, 5))]
    assert weeks == [tuple(step.parameters.values()) for step in steps]
    assert all(step.band for step in steps)


@pytest.mark.parametrize(
    ("name", "typed", "slip"),
    [
        ("rotation", "cos30 sin30; -sin30 cos30", "clockwise"),
        ("forward-pass", "1.23", "That is z"),
        ("residuals", "-2 -3", "predicted − observed"),
        ("loss", "13", "the sum"),
        ("gradient", "-4, -2.5", "factor of 2"),
        ("cifar-shape", "3072x10", "transpose"),
        ("cifar-parameters", "30,720", "bias is missing"),
    ],
)
def test_a_known_slip_is_named(name, typed, slip):
    step = STEPS[name]
    solution = experiments.solve(step.experiment, step.parameters)
    graded = grade(step, read_answer(step, typed).value, solution.values, solution.slips)
    assert graded.outcome is Outcome.SLIP
    assert slip in graded.verdict


def test_practice_data_is_flagged(tmp_path):
    assert experiments.solve("classifier.templates", {}, tmp_path).practice


@pytest.mark.parametrize(
    ("name", "parameters", "cause"),
    [
        ("project.slope", {"x": [1, 1], "y": [1, 2]}, "spread along x"),
        ("project.slope", {"x": [1, 2], "y": [1, 2, 3]}, "equally long"),
        ("predictions.week", {"lab": "usps", "week": 5}, "no lab usps has a week 5"),
    ],
)
def test_parameters_with_no_answer_are_refused(tmp_path, name, parameters, cause):
    with pytest.raises(ExperimentError, match=cause):
        experiments.set_up(name, parameters, tmp_path)
