import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from compute.datasets.sensor import sensor
from compute.experiments import ExperimentError, solve
from compute.experiments.fit_flags import FLAGS, METHODS
from content.lesson import BUILT_IN, load_lessons
from quiz.flags import read_flags


def fit(line, *, pictures=False):
    return solve("fit.sensor", read_flags(line, FLAGS), pictures=pictures)


def report(line):
    return "\n".join(fit(line).working)


def ending(line):
    return [fit(line).values[name] for name in ("final_w", "final_b", "mse")]


def test_a_line_given_by_hand_scores_as_the_reference_does(reference):
    for pair, mse in reference["worksheet"]["manual"].items():
        assert ending("--model affine --w {} --b {}".format(*pair.split(",")))[2] == pytest.approx(
            mse
        )


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("--method coordinate --steps 5", "coordinate_5"),
        ("--method batch --lr 0.1 --steps 1", "batch_lr0.1_1"),
        ("--method sgd --steps 1", "sgd_lr0.025_1"),
        ("--method sgd", "sgd_lr0.025_40"),
    ],
)
def test_each_descent_ends_where_the_reference_does(reference, line, key):
    assert ending(f"--model affine {line}") == pytest.approx(reference["worksheet"][key])


def test_the_direct_solve_fits_the_training_rows_alone(reference):
    best = reference["worksheet"]["lstsq"]
    assert ending("model=affine method=lstsq") == pytest.approx(
        [best["w"], best["b"], best["train_mse"]]
    )


def test_both_routes_to_each_partial_match_the_reference(reference):
    text = report("--model affine --method partials --w 0.5").replace("−", "-")
    for slope in reference["worksheet"]["partials_at_w05_b0"]:
        assert text.count(f"{slope:.4f}") == 2


@pytest.mark.parametrize("method", ["coordinate", "batch", "lstsq"])
def test_model_one_fits_a_line_through_the_origin(method):
    (w,), *_ = np.linalg.lstsq(sensor().x[:, None], sensor().y)
    assert ending(f"--method {method} --lr 0.3")[:2] == pytest.approx([w, 0])


def test_a_bias_given_to_model_one_is_not_dropped_silently():
    assert "b = 0.5 was not used" in report("--w 1.5 --b 0.5")


def test_batch_descent_is_said_to_diverge_just_above_the_limit(reference):
    limit = reference["worksheet"]["batch_diverges_above_lr"]
    line = "--model affine --method batch --lr {}".format
    assert "diverges" not in report(line(round(limit - 0.001, 4)))
    assert f"above {limit:.4f}" in report(line(round(limit + 0.001, 4)))


@pytest.mark.parametrize("method", ["sgd", "batch"])
def test_a_runaway_is_stopped_explained_and_given_a_rate_that_works(method):
    line = f"--model affine --method {method} --steps 1000"
    solution = fit(f"{line} --lr 5", pictures=True)
    assert solution.pictures
    assert "I stopped" in solution.working[-2]
    assert ending(f"{line} {solution.working[-1].partition('Try ')[2].rstrip('.')}")[2] < 0.2


def test_every_method_stays_finite_and_short_at_the_flags_limits():
    limits = ["--steps 0", "--w -1000 --b 1000 --lr 1000 --steps 1000", "--steps 5"]
    for model, method, flags in product(FLAGS["model"], METHODS, limits):
        solution = fit(f"--model {model} --method {method} {flags}")
        assert np.isfinite(solution.values["mse"])
        assert len("\n".join(solution.working)) < 700


@pytest.mark.parametrize("flag", ["lr=0", "steps=1001", "w=1e9"])
def test_a_flag_out_of_bounds_is_refused_by_name(flag):
    with pytest.raises(ExperimentError, match=f"^{flag.partition('=')[0]}: "):
        fit(flag)


def test_the_worksheets_own_command_line_is_read():
    assert ending("uv run python exercises/week1/starter.py --w 1 --plot")[0] == 1


def test_each_command_that_a_page_quotes_repeats_that_pages_run():
    steps = load_lessons(BUILT_IN)["worksheet"].steps
    pages = [step for step in steps if "/lab fit" in step.text]
    assert len(pages) == 5
    for page in pages:
        line = page.text.partition("/lab fit")[2].splitlines()[0]
        assert read_flags(line, FLAGS) == page.parameters


def test_the_flags_and_lessons_load_without_numpy():
    script = "import sys, compute.experiments.fit_flags, quiz.lesson; print('numpy' in sys.modules)"
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root) == b"False\n"
