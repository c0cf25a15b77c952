"""Probability and statistics."""

from math import comb, sqrt
from random import Random
from typing import Annotated

from pydantic import Field

from compute.experiments.drills.drill import Drill, Percent, Positive, Small, worked
from compute.experiments.experiment import Solution, Values

Few = Annotated[int, Field(ge=2, le=12)]


class Bayes(Drill):
    prior: Percent
    hit: Percent
    false_alarm: Percent

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {
            "prior": random.choice((1, 2, 4, 5, 10, 20, 25)),
            "hit": random.choice((60, 75, 80, 90, 95)),
            "false_alarm": random.choice((2, 4, 5, 10, 20)),
        }

    def solve(self) -> Solution:
        true, false = self.prior * self.hit, (100 - self.prior) * self.false_alarm
        steps = [
            f"Of 10000 parts, {100 * self.prior} are faulty, and {true} of those are flagged",
            f"The other {100 * (100 - self.prior)} raise {false} false alarms",
            f"P(faulty | flagged) = {true}/({true} + {false})",
        ]
        slips = {
            "That is P(flagged | faulty), which ignores how rare faults are.": self.hit / 100,
            "That is P(faulty and flagged). Divide it by P(flagged).": true / 10_000,
        }
        return worked(true / (true + false), steps, slips)


class Binomial(Drill):
    n: Few
    k: Few
    one_in: Few

    @classmethod
    def sample(cls, random: Random) -> Values:
        n = random.randint(3, 6)
        return {"n": n, "k": random.randint(2, n - 1), "one_in": random.randint(2, 5)}

    def solve(self) -> Solution:
        n, k, m = self.n, self.k, self.one_in
        if k > n:
            raise ValueError("k is more than n")
        orders, ways, total = comb(n, k), (m - 1) ** (n - k), m**n
        steps = [
            f"One order has the chance (1/{m})^{k}·({m - 1}/{m})^{n - k} = {ways}/{total}",
            f"There are C({n}, {k}) = {orders} orders",
            f"P = {orders * ways}/{total}",
        ]
        slips = {
            "That is one order. Multiply by the number of orders.": ways / total,
            "The other trials have to fail, which has a chance too.": orders / m**k,
        }
        return worked(orders * ways / total, steps, slips)


class Variance(Drill):
    a: Few
    var_x: Positive
    var_y: Positive
    cov: Small

    @classmethod
    def sample(cls, random: Random) -> Values:
        var_x, var_y = random.sample(range(3, 10), 2)
        cov = random.choice((-3, -2, -1, 1, 2, 3))
        return {"a": random.randint(2, 4), "var_x": var_x, "var_y": var_y, "cov": cov}

    def solve(self) -> Solution:
        a = self.a
        if self.cov**2 > self.var_x * self.var_y:
            raise ValueError("the covariance is too large for these variances")
        spread, shared = a * a * self.var_x, 2 * a * self.cov
        steps = [
            "Var(aX − Y) = a²·Var X + Var Y − 2a·Cov(X, Y)",
            f"= {a * a}·{self.var_x} + {self.var_y} − {2 * a}·{self.cov}",
        ]
        slips = {
            "That leaves out the covariance.": spread + self.var_y,
            "Var Y is added, even in a difference.": spread - self.var_y - shared,
            "The covariance term takes the minus sign.": spread + self.var_y + shared,
            "A constant comes out of a variance squared.": a * self.var_x + self.var_y - shared,
        }
        return worked(spread + self.var_y - shared, steps, slips)


class Indicators(Drill):
    keys: Few
    buckets: Few

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {"keys": random.randint(2, 4), "buckets": random.randint(3, 10)}

    def solve(self) -> Solution:
        n, m = self.keys, self.buckets
        stays_empty = (1 - 1 / m) ** n
        steps = [
            f"One bucket stays empty with chance ({m - 1}/{m})^{n} = {(m - 1) ** n}/{m**n}",
            f"Add that over {m} buckets: {(m - 1) ** n}/{m ** (n - 1)}",
        ]
        slips = {
            "That is the chance for one bucket. Add it over all of them.": stays_empty,
            "That counts the buckets in use.": m * (1 - stays_empty),
            "That supposes that no two keys share a bucket.": m - n,
        }
        return worked(m * stays_empty, steps, slips)


class Stationary(Drill):
    to_busy: Percent
    to_idle: Percent

    @classmethod
    def sample(cls, random: Random) -> Values:
        to_busy, to_idle = random.sample(range(5, 80, 5), 2)
        return {"to_busy": to_busy, "to_idle": to_idle}

    def solve(self) -> Solution:
        p, q = self.to_busy / 100, self.to_idle / 100
        steps = [
            f"The two flows balance: (1 − π)·{p:g} = π·{q:g}",
            f"π = {p:g}/({p:g} + {q:g})",
        ]
        slips = {
            "That is the share of time spent idle.": q / (p + q),
            "That is the chance of staying busy for one step.": 1 - q,
        }
        return worked(p / (p + q), steps, slips)


class StandardError(Drill):
    sd: Positive
    n: Positive

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {"sd": random.randint(3, 30), "n": random.choice((4, 5, 8, 10, 20)) ** 2}

    def solve(self) -> Solution:
        sd, n = self.sd, self.n
        steps = [f"Var(mean) = {sd}²/{n}", f"se = {sd}/√{n} = {sd}/{sqrt(n):g}"]
        slips = {
            "Divide by √n, not by n.": sd / n,
            "That is the variance of the mean. Take its square root.": sd * sd / n,
            "That is the spread of the sum, not of the mean.": sd * sqrt(n),
        }
        return worked(sd / sqrt(n), steps, slips)


EXPERIMENTS = {
    "bayes": Bayes,
    "binomial": Binomial,
    "variance": Variance,
    "indicators": Indicators,
    "stationary": Stationary,
    "standard-error": StandardError,
}
