"""Every drill over many seeds, against a route that shares nothing with its own."""

import heapq
import json
import re
from collections import Counter
from functools import cache, lru_cache
from itertools import permutations, product

import numpy as np
import pytest
from scipy import linalg, special
from scipy.cluster.vq import kmeans2
from scipy.sparse import csgraph

from compute import experiments
from content.lesson import BUILT_IN, load_lessons
from quiz.answers import read_answer, show_answer
from quiz.attempts import Outcome
from quiz.grading import grade
from quiz.posing import explain, hint, pose

DRILLS = {drill.id: drill for drill in load_lessons(BUILT_IN)["drills"].questions}
SEEDS = range(60)


def bayes(prior, hit, false_alarm):
    odds = prior / (100 - prior) * hit / false_alarm
    return odds / (1 + odds)


def variance(a, var_x, var_y, cov):
    return np.array([a, -1]) @ [[var_x, cov], [cov, var_y]] @ [a, -1]


def stationary(to_busy, to_idle):
    P = np.array([[100 - to_busy, to_busy], [to_idle, 100 - to_idle]]) / 100
    return np.linalg.matrix_power(P, 1024)[0, 1]


def null_vector(A):
    x, y, z = linalg.null_space(A)[:, 0]
    return [x / z, y / z]


def recurrence(a, b, n, base):
    return base if n == 1 else a * recurrence(a, b, n // b, base) + n


def doubling(capacity, appends):
    copies = 0
    for held in range(appends):
        if held == capacity:
            copies, capacity = copies + held, 2 * capacity
    return copies


def heap(keys):
    negated = [-key for key in keys]
    heapq.heapify(negated)
    return [-key for key in negated]


def graph(roads):
    lengths = np.zeros((5, 5))
    for a, b, length in re.findall(r"(\w)–(\w) (\d+)", roads):
        lengths["ABCDE".index(a), "ABCDE".index(b)] = length
    return lengths


def knapsack(weights, worths, capacity):
    bags = np.array(list(product((0, 1), repeat=len(weights))))
    return (bags @ worths)[bags @ weights <= capacity].max()


def lru_misses(items, room):
    touch = lru_cache(room)(str)
    for item in items:
        touch(item)
    return touch.cache_info().misses


def cache_misses(lines, block, addresses):
    blocks = np.array(addresses) // block
    return sum(lru_misses(blocks[blocks % lines == line], 1) for line in range(lines))


def access_time(l1, l2, memory, l1_miss, l2_miss):
    reads = [100 * (100 - l1_miss), l1_miss * (100 - l2_miss), l1_miss * l2_miss]
    return np.average(np.cumsum([l1, l2, memory]), weights=reads)


def translation(page_size, table, address):
    return np.arange(10 * page_size).reshape(10, page_size)[table].flat[address]


def lasso(z, penalty):
    grid = np.linspace(-10, 10, 201)[:, None]
    return grid[np.argmin((grid - z) ** 2 / 2 + penalty * abs(grid), axis=0), 0]


def bias_variance(truth, mean, variance, noise):
    # Two equally likely values, one deviation either side, have any given mean and variance.
    sides = np.array([-1, 1])
    return np.mean(np.subtract.outer(truth + noise * sides, mean + variance**0.5 * sides) ** 2)


def logistic_step(w, x, y, rate):
    def loss(w):
        p = special.expit(w @ x)
        return -np.log(p if y else 1 - p)

    return w - rate * np.array([(loss(w + h) - loss(w - h)) / 2e-6 for h in 1e-6 * np.eye(2)])


# Each takes the givens, so the check is of the question as the person sees it.
ROUTES = {
    "eigenvalue": lambda A: np.linalg.eigvals(A).real.max(),
    "determinant": lambda A: np.linalg.det(A),
    "inverse": lambda A: np.linalg.inv(A),
    "null-vector": null_vector,
    "projection": lambda a, b: np.c_[a] @ np.linalg.pinv(np.c_[a]) @ b,
    "singular-value": lambda A: np.linalg.norm(A, 2),
    "bayes": bayes,
    "binomial": lambda n, k, one_in: np.mean((np.indices([one_in] * n) == 0).sum(axis=0) == k),
    "variance": variance,
    "empty-buckets": lambda keys, buckets: np.mean(
        [buckets - len(set(used)) for used in product(range(buckets), repeat=keys)]
    ),
    "stationary": stationary,
    "standard-error": lambda sd, n: np.linalg.norm(np.full(n, sd / n)),
    "recurrence": recurrence,
    "array-doubling": doubling,
    "build-heap": heap,
    "shortest-path": lambda roads: csgraph.floyd_warshall(graph(roads), directed=False)[0, 4],
    "spanning-tree": lambda roads: csgraph.minimum_spanning_tree(graph(roads)).sum(),
    "knapsack": knapsack,
    "cache-misses": cache_misses,
    "access-time": access_time,
    "page-faults": lambda frames, pages: lru_misses(pages.split(), frames),
    "address-translation": translation,
    "turnaround": lambda jobs: np.cumsum(list(permutations(jobs)), axis=1).mean(axis=1).min(),
    "amdahl": lambda parallel, cores: 100 * cores / ((100 - parallel) * cores + parallel),
    "ridge-solution": lambda x, y, penalty: np.linalg.lstsq(np.c_[[*x, penalty**0.5]], [*y, 0])[0][
        0
    ],
    "lasso-threshold": lasso,
    "bias-variance": bias_variance,
    "logistic-step": logistic_step,
    "leave-one-out": lambda y: np.var(y) / (1 - 1 / len(y)) ** 2,
    "k-means-step": lambda points, centres: kmeans2(
        np.array(points, float), np.array(centres, float), iter=1, minit="matrix"
    )[0],
}


@cache
def rounds(name):
    """The givens and solution for the drill's own numbers, and then for each seed."""
    experiment, own = DRILLS[name].experiment, DRILLS[name].parameters
    fresh = [json.loads(json.dumps(experiments.draw(experiment, own, seed))) for seed in SEEDS]
    return [
        (experiments.set_up(experiment, each).givens, experiments.solve(experiment, each))
        for each in (own, *fresh)
    ]


def as_typed(drill, value):
    """What a person who got this value would send, rounded as the question asks."""
    decimals = drill.precision if isinstance(drill.precision, int) else 6
    return read_answer(drill, str(np.round(value, decimals).tolist())).value


def test_each_pillar_has_six_drills():
    assert list(Counter(drill.topic for drill in DRILLS.values()).values()) == [6] * 5


@pytest.mark.parametrize("name", DRILLS)
class TestEachDrill:
    def test_an_independent_route_gives_the_answer_and_is_marked_right(self, name):
        drill = DRILLS[name]
        for givens, solution in rounds(name):
            expected = ROUTES[name](**givens)
            assert np.allclose(solution.values["answer"], expected, 0, 1e-7), givens
            result = grade(drill, as_typed(drill, expected), solution.values, solution.slips)
            assert result.outcome is Outcome.RIGHT, givens

    def test_nothing_before_the_lock_shows_the_answer(self, name):
        drill = DRILLS[name]
        for givens, solution in rounds(name):
            shown, answer = (
                f"{pose(drill, givens)} {hint(drill, givens)}",
                solution.values["answer"],
            )
            assert show_answer(drill, answer) not in re.findall(r"\[\[.*?\]\]|\[.*?\]", shown)
            if np.isscalar(answer):
                numbers = [float(each) for each in re.findall(r"\d+(?:\.\d+)?", shown)]
                sizes = [abs(answer), 100 * answer] if drill.kind == "share" else [abs(answer)]
                assert not np.isclose(np.c_[sizes], numbers, 0, 0.005).any(), shown

    def test_each_slip_is_named_and_none_is_marked_right(self, name):
        drill = DRILLS[name]
        for givens, solution in rounds(name):
            assert solution.slips["answer"]
            for slip, value in solution.slips["answer"].items():
                rounded = np.round(value, drill.precision) if drill.precision in (2, 3) else value
                result = grade(drill, np.array(rounded).tolist(), solution.values, solution.slips)
                assert (result.outcome, slip in result.verdict) == (Outcome.SLIP, True), givens

    def test_numbers_are_fresh_and_the_reveal_fits_a_phone(self, name):
        assert len({str(givens) for givens, _ in rounds(name)}) >= 15
        for givens, solution in rounds(name):
            reveal = "\n".join([*solution.working, explain(DRILLS[name], givens, solution.values)])
            assert solution.working
            assert len(reveal) < 600
            assert not re.search(r"\.\d{7}|[{}]|−0(?![.\d])", reveal), reveal
