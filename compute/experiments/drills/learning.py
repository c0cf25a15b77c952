"""Machine learning."""

from math import copysign, exp
from random import Random
from statistics import fmean

from compute.experiments.drills.drill import Drill, Pair, Positive, Smalls, added, dot, worked
from compute.experiments.experiment import Solution, Values


def _shown(values: list[float]) -> str:
    return f"[{', '.join(f'{value:zg}' for value in values)}]"


class Ridge(Drill):
    x: Smalls
    y: Smalls
    penalty: Positive

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {
            "x": sorted(random.sample((-2, -1, 1, 2, 3), 3)),
            "y": sorted(random.sample(range(-3, 9), 3)),
            "penalty": random.randint(2, 6),
        }

    def solve(self) -> Solution:
        if len(self.x) != len(self.y) or not any(self.x):
            raise ValueError("x and y must be equally long, and x not all zero")
        xy, xx, penalty = dot(self.x, self.y), dot(self.x, self.x), self.penalty
        steps = [
            "A zero derivative gives (Σx² + λ)·w = Σxy",
            f"Σxy = {xy} and Σx² = {xx}",
            f"w = {xy}/({xx} + {penalty})",
        ]
        slips = {
            "That is plain least squares, with no penalty.": xy / xx,
            "That doubles λ. Both terms gain a 2 in the derivative, so it cancels.": xy
            / (xx + 2 * penalty),
        }
        return worked(xy / (xx + penalty), steps, slips)


class Lasso(Drill):
    z: Smalls
    penalty: Positive

    @classmethod
    def sample(cls, random: Random) -> Values:
        penalty = random.randint(2, 4)
        small = random.randint(1, penalty - 1) * random.choice((-1, 1))
        z = [random.randint(penalty + 1, 9), -random.randint(penalty + 1, 9), small]
        return {"z": random.sample(z, len(z)), "penalty": penalty}

    def solve(self) -> Solution:
        penalty = self.penalty
        moved = [z - copysign(penalty, z) for z in self.z]
        kept = [abs(z) > penalty for z in self.z]
        w = [each if keep else 0 for each, keep in zip(moved, kept, strict=True)]
        steps = [
            f"{z} moves {penalty} towards zero, to {each:g}" if each else f"{z} stops at zero"
            for z, each in zip(self.z, w, strict=True)
        ]
        slips: Values = {
            "A coefficient stops at zero and never crosses it.": moved,
            "That is hard thresholding. The lasso shrinks the survivors too.": [
                z * keep for z, keep in zip(self.z, kept, strict=True)
            ],
            "That is how ridge shrinks.": [z / (1 + penalty) for z in self.z],
        }
        return worked(w, steps, slips)


class BiasVariance(Drill):
    truth: Positive
    mean: Positive
    variance: Positive
    noise: Positive

    @classmethod
    def sample(cls, random: Random) -> Values:
        truth = random.randint(6, 15)
        return {
            "truth": truth,
            "mean": truth + random.choice((-4, -3, -2, 2, 3, 4)),
            "variance": random.randint(1, 6),
            "noise": random.randint(2, 4),
        }

    def solve(self) -> Solution:
        bias, variance, noise = self.mean - self.truth, self.variance, self.noise
        steps = [
            f"Bias = {self.mean} − {self.truth} = {bias}",
            f"Bias² + variance + noise² = {bias**2} + {variance} + {noise**2}",
        ]
        slips = {
            "A new observation brings its own noise too.": bias**2 + variance,
            "The bias has to be squared.": abs(bias) + variance + noise**2,
            "The noise counts as a variance, so square it.": bias**2 + variance + noise,
        }
        return worked(bias**2 + variance + noise**2, steps, slips)


class LogisticStep(Drill):
    w: Pair
    x: Pair
    y: bool
    tenths: Positive

    @classmethod
    def sample(cls, random: Random) -> Values:
        a, b = random.sample((-3, -2, -1, 1, 2, 3), 2)
        scale = random.randint(1, 2)
        # At right angles, so that the sigmoid needs no calculator.
        return {
            "w": [-b, a],
            "x": [scale * a, scale * b],
            "y": random.randint(0, 1),
            "tenths": random.choice((1, 2, 4)),
        }

    def givens(self) -> Values:
        return {"w": list(self.w), "x": list(self.x), "y": int(self.y), "rate": self.tenths / 10}

    def solve(self) -> Solution:
        score, rate = dot(self.w, self.x), self.tenths / 10
        if abs(score) > 30:
            raise ValueError("the score wᵀx must lie between −30 and 30")
        p = 1 / (1 + exp(-score))
        error = p - self.y

        def stepped(by: float) -> list[float]:
            return [w - rate * by * x for w, x in zip(self.w, self.x, strict=True)]

        gradient = _shown([error * x for x in self.x])
        steps = [
            f"wᵀx = {score}, so p = {p:g}",
            f"Gradient = (p − y)·x = {gradient}",
            f"New w = {list(self.w)} − {rate:g}·{gradient}",
        ]
        slips = {
            "That step goes uphill. Subtract the gradient.": stepped(-error),
            "With log loss, the factor p(1 − p) cancels.": stepped(error * p * (1 - p)),
        }
        return worked(stepped(error), steps, slips)


class LeaveOneOut(Drill):
    y: Smalls

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {"y": sorted(random.sample(range(1, 13), 3))}

    def solve(self) -> Solution:
        n, total = len(self.y), sum(self.y)
        guesses = [(total - y) / (n - 1) for y in self.y]
        errors = [(y - guess) ** 2 for y, guess in zip(self.y, guesses, strict=True)]
        steps = [
            f"Without {y}, predict {guess:g}: squared error {error:g}"
            for y, guess, error in zip(self.y, guesses, errors, strict=True)
        ]
        slips = {
            "That is the training error: each point helped to predict itself.": fmean(
                (y - total / n) ** 2 for y in self.y
            ),
            "That is the sum. Take the mean.": sum(errors),
        }
        return worked(fmean(errors), [*steps, f"Mean = ({added(errors)})/{n}"], slips)


class KMeans(Drill):
    points: Smalls
    centres: Pair

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {
            "points": sorted(random.sample(range(1, 20), 6)),
            "centres": sorted(random.sample(range(1, 20), 2)),
        }

    def solve(self) -> Solution:
        middle = fmean(self.centres)
        groups = [[p for p in self.points if p < middle], [p for p in self.points if p > middle]]
        if middle in self.points or not all(groups) or self.centres[0] >= self.centres[1]:
            raise ValueError("the centres must ascend and each win a point, with no tie")
        steps = [f"The boundary lies midway, at {middle:g}"]
        steps += [f"The mean of {group} is {sum(group)}/{len(group)}" for group in groups]
        slips = {
            "The old centre is not one of the points in the mean.": [
                fmean([*group, centre]) for group, centre in zip(groups, self.centres, strict=True)
            ],
            "Take the mean of each group, not the middle of its range.": [
                (min(group) + max(group)) / 2 for group in groups
            ],
        }
        return worked([fmean(group) for group in groups], steps, slips)


EXPERIMENTS = {
    "ridge": Ridge,
    "lasso": Lasso,
    "bias-variance": BiasVariance,
    "logistic-step": LogisticStep,
    "leave-one-out": LeaveOneOut,
    "k-means": KMeans,
}
