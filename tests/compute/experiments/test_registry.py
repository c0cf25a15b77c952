import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from compute import experiments
from compute.experiments import ExperimentError
from content.lesson import BUILT_IN, load_lessons

DRILLS = load_lessons(BUILT_IN)["drills"].questions


def test_a_seed_always_draws_the_same_numbers():
    first, again, other = (experiments.draw("algebra.determinant", {}, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_results_cross_a_process_boundary():
    for call in (experiments.set_up, experiments.solve):
        result = call("algebra.inverse", {"A": [[3, 1], [4, 2]]}, pictures=True)
        assert pickle.loads(pickle.dumps((call, result))) == (call, result)


def test_what_needs_no_worker_loads_no_numpy():
    script = """
import sys
import quiz.answers, quiz.flags, quiz.grading, quiz.posing, quiz.review
from compute import experiments
from content.lesson import BUILT_IN, load_lessons
for drill in load_lessons(BUILT_IN)["drills"].questions:
    assert not experiments.needs_worker(drill.experiment)
    experiments.solve(drill.experiment, drill.parameters, pictures=True)
print({"numpy", "matplotlib", "PIL"} & sys.modules.keys())
"""
    root = Path(experiments.__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True) == "set()\n"


@pytest.mark.parametrize(
    ("name", "parameters", "cause"),
    [
        ("os.system", {}, "no experiment os.system. The families: algebra"),
        ("algebra.trace", {}, "Its family has eigenvalue"),
        ("algebra.inverse", {}, "A: Field required"),
        ("algebra.inverse", {"A": [[1, 2], [2, 4]]}, "singular"),
        ("algebra.eigenvalue", {"A": [[0, -1], [1, 0]]}, "not real"),
        ("algorithms.recurrence", {"a": 2, "b": 2, "depth": 10**9}, "depth: .* less than"),
        ("systems.amdahl", {"parallel": 50, "cores": 2, "speed": 1}, "speed: Extra"),
    ],
)
def test_a_bad_name_or_parameter_is_refused_before_the_question_is_posed(name, parameters, cause):
    with pytest.raises(ExperimentError, match=cause):
        experiments.set_up(name, parameters)


def test_any_parameters_give_a_solution_or_a_refusal():
    odd = [0, 1, -99, 99, 999, 1e300, "", [], [0, 0], [1, 1], [0, 0, 0], [[0, 0], [0, 0]], [99] * 7]
    for drill in DRILLS:
        for key in drill.parameters:
            for value in odd:
                with suppress(ExperimentError):
                    assert experiments.solve(
                        drill.experiment, drill.parameters | {key: value}
                    ).working
