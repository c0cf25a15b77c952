"""Algorithms."""

from collections.abc import Iterable
from random import Random
from typing import Annotated

from pydantic import Field

from compute.experiments.drills.drill import Drill, Positive, Positives, added, worked
from compute.experiments.experiment import Solution, Values

ROADS = (("A", "B"), ("A", "C"), ("B", "C"), ("B", "D"), ("C", "D"), ("C", "E"), ("D", "E"))


class Recurrence(Drill):
    a: Annotated[int, Field(ge=1, le=9)]
    b: Annotated[int, Field(ge=2, le=9)]
    depth: Annotated[int, Field(ge=1, le=6)]
    base: Positive

    @classmethod
    def sample(cls, random: Random) -> Values:
        b = random.randint(2, 4)
        depth = random.randint(3, 4) if b == 2 else 3
        return {"a": random.randint(2, 5), "b": b, "depth": depth, "base": random.randint(1, 5)}

    def givens(self) -> Values:
        return {"a": self.a, "b": self.b, "n": self.b**self.depth, "base": self.base}

    def solve(self) -> Solution:
        shapes = [(self.a**i, self.b ** (self.depth - i)) for i in range(self.depth)]
        shapes.append((self.a**self.depth, self.base))
        levels = [calls * cost for calls, cost in shapes]
        steps = [
            f"Calls times cost, level by level: {added(f'{n}·{cost}' for n, cost in shapes)}",
            f"= {added(map(str, levels))}",
        ]
        slips = {
            "That leaves out the leaves, which cost T(1) each.": sum(levels[:-1]),
            "That counts the leaves alone.": levels[-1],
        }
        return worked(sum(levels), steps, slips)


class Doubling(Drill):
    capacity: Positive
    appends: Positive

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {"capacity": random.randint(1, 5), "appends": random.randint(21, 200)}

    def solve(self) -> Solution:
        copies, capacity = [], self.capacity
        while capacity < self.appends:
            copies.append(capacity)
            capacity *= 2
        steps = [
            f"It grows until its capacity is {capacity}",
            f"Each move copies the old capacity: {added(copies or [0])}",
        ]
        slips = {
            "A move copies the old capacity, not the new one.": 2 * sum(copies),
            "That counts the appends as well as the copies.": sum(copies) + self.appends,
            "That is the number of moves, not of items copied.": len(copies),
        }
        return worked(sum(copies), steps, slips)


class Heap(Drill):
    keys: Positives

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {"keys": random.sample(range(1, 20), 6)}

    def _sifted(self, parents: Iterable[int], *, sink: bool = True) -> list[int]:
        heap = list(self.keys)
        for parent in parents:
            while children := range(2 * parent + 1, min(2 * parent + 3, len(heap))):
                child = max(children, key=heap.__getitem__)
                if heap[child] <= heap[parent]:
                    break
                heap[parent], heap[child], parent = heap[child], heap[parent], child
                if not sink:
                    break
        return heap

    def solve(self) -> Solution:
        parents = range(len(self.keys) // 2)[::-1]
        steps = [
            f"Sift down {self.keys[parent]}: {self._sifted(parents[: done + 1])}"
            for done, parent in enumerate(parents)
        ]
        slips = {
            "A key keeps sinking until no child is larger.": self._sifted(parents, sink=False),
            "Start at the last parent, not at the root.": self._sifted(parents[::-1]),
            "That is sorted, which is more than building a heap does.": sorted(self.keys)[::-1],
        }
        return worked(self._sifted(parents), steps, slips)


class _Map(Drill):
    """Five towns, and a length for each of ROADS."""

    lengths: Annotated[list[Positive], Field(min_length=len(ROADS), max_length=len(ROADS))]

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {"lengths": random.sample(range(1, 13), len(ROADS))}

    @property
    def roads(self) -> dict[tuple[str, str], int]:
        return dict(zip(ROADS, self.lengths, strict=True))

    def givens(self) -> Values:
        return {"roads": ", ".join(f"{a}–{b} {length}" for (a, b), length in self.roads.items())}


class ShortestPath(_Map):
    def solve(self) -> Solution:
        settled, steps = {"A": 0}, []
        while "E" not in settled:
            distance, town, via = min(
                (settled[near] + length, far, near)
                for road, length in self.roads.items()
                for near, far in (road, road[::-1])
                if near in settled and far not in settled
            )
            settled[town] = distance
            steps.append(f"Settle {town} at {distance}, by way of {via}")
        direct = self.roads["A", "C"] + self.roads["C", "E"]
        slips = {"That route has the fewest roads, but a shorter one exists.": direct}
        return worked(settled["E"], steps, slips)


class SpanningTree(_Map):
    def solve(self) -> Solution:
        group = {town: town for road in ROADS for town in road}
        taken, steps = [], []
        for (a, b), length in sorted(self.roads.items(), key=lambda road: road[1]):
            if group[a] != group[b]:
                group = {town: group[a] if g == group[b] else g for town, g in group.items()}
                taken.append(length)
                steps.append(f"Take {a}–{b} ({length})")
            elif len(taken) < len(group) - 1:
                steps.append(f"Skip {a}–{b}, which would close a cycle")
        shortest = sum(sorted(self.lengths)[: len(taken)])
        slips = {"The four shortest roads close a cycle, so some towns stay apart.": shortest}
        return worked(sum(taken), [*steps, f"Total: {added(taken)}"], slips)


class Knapsack(Drill):
    weights: Positives
    worths: Positives
    capacity: Annotated[int, Field(ge=1, le=20)]

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {
            "weights": sorted(random.sample(range(2, 7), 4)),
            "worths": sorted(random.sample(range(3, 14), 4)),
            "capacity": random.randint(7, 10),
        }

    def solve(self) -> Solution:
        if len(self.weights) != len(self.worths):
            raise ValueError("each item needs one weight and one worth")
        items = list(zip(self.weights, self.worths, strict=True))
        best = [0] * (self.capacity + 1)
        steps = [f"The best worth for each capacity from 0 to {self.capacity}, item by item:"]
        for weight, worth in items:
            best = [
                max(old, best[room - weight] + worth) if room >= weight else old
                for room, old in enumerate(best)
            ]
            steps.append(" ".join(map(str, best)))
        greedy, room = 0, self.capacity
        for weight, worth in sorted(items, key=lambda item: item[0] / item[1]):
            if weight <= room:
                greedy, room = greedy + worth, room - weight
        slips = {"Taking the best worth per weight first falls short here.": greedy}
        return worked(best[-1], steps, slips)


EXPERIMENTS = {
    "recurrence": Recurrence,
    "doubling": Doubling,
    "heap": Heap,
    "shortest-path": ShortestPath,
    "spanning-tree": SpanningTree,
    "knapsack": Knapsack,
}
