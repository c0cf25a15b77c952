"""Computer systems."""

from itertools import accumulate
from random import Random
from statistics import fmean
from typing import Annotated

from pydantic import Field

from compute.experiments.drills.drill import Drill, Percent, Positive, Positives, added, worked
from compute.experiments.experiment import Solution, Values

Address = Annotated[int, Field(ge=0, le=65535)]


def _lru_misses(trace: list[str], room: int, *, refresh: bool = True) -> list[bool]:
    """Without `refresh` a hit changes nothing, which makes it first in, first out."""
    held: list[str] = []
    misses = []
    for item in trace:
        misses.append(item not in held)
        if refresh or item not in held:
            held = [*(other for other in held if other != item), item][-room:]
    return misses


class CacheMisses(Drill):
    lines: Positive
    block: Positive
    addresses: Annotated[list[Address], Field(min_length=2, max_length=12)]

    @classmethod
    def sample(cls, random: Random) -> Values:
        block = random.choice((8, 16))
        blocks = random.choices(random.sample(range(8), 4), k=8)
        addresses = [block * each + random.randrange(0, block, 4) for each in blocks]
        return {"lines": 4, "block": block, "addresses": addresses}

    def solve(self) -> Solution:
        blocks = [address // self.block for address in self.addresses]
        held: dict[int, int] = {}
        misses, steps = 0, []
        for address, block in zip(self.addresses, blocks, strict=True):
            line = block % self.lines
            missed = held.get(line) != block
            held[line] = block
            misses += missed
            steps.append(f"{address}: block {block}, line {line}, {'miss' if missed else 'hit'}")
        slips = {
            "That counts first visits only. Blocks that share a line evict each other.": len(
                set(blocks)
            ),
            "That is the number of hits.": len(blocks) - misses,
        }
        return worked(misses, steps, slips)


class AccessTime(Drill):
    l1: Positive
    l2: Positive
    memory: Positive
    l1_miss: Percent
    l2_miss: Percent

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {
            "l1": random.randint(1, 4),
            "l2": random.choice((10, 12, 15, 20)),
            "memory": random.choice((100, 200, 300)),
            "l1_miss": random.choice((2, 4, 5, 10)),
            "l2_miss": random.choice((10, 20, 25, 50)),
        }

    def solve(self) -> Solution:
        first, second = self.l1_miss / 100, self.l2_miss / 100
        penalty = self.l2 + second * self.memory
        steps = [
            f"An L1 miss costs {self.l2} + {second:g}·{self.memory} = {penalty:g} more",
            f"Mean = {self.l1} + {first:g}·{penalty:g}",
        ]
        slips = {
            "Only the reads that miss L1 can miss L2.": (
                self.l1 + first * self.l2 + second * self.memory
            ),
            "Every read pays for L1, hit or miss.": (1 - first) * self.l1 + first * penalty,
        }
        return worked(self.l1 + first * penalty, steps, slips)


class PageFaults(Drill):
    frames: Positive
    pages: Annotated[str, Field(pattern=r"^[A-Z]( [A-Z]){1,15}$")]

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {"frames": 3, "pages": " ".join(random.choices("ABCDE", k=10))}

    def solve(self) -> Solution:
        pages = self.pages.split()
        faults = _lru_misses(pages, self.frames)
        marked = (page + "*" * fault for page, fault in zip(pages, faults, strict=True))
        slips = {
            "That is FIFO. Under LRU a hit makes the page recent again.": sum(
                _lru_misses(pages, self.frames, refresh=False)
            ),
            "Filling the empty frames takes faults too.": sum(faults) - self.frames,
        }
        return worked(sum(faults), [f"A star marks each fault: {' '.join(marked)}"], slips)


class Translation(Drill):
    page_size: Positive
    table: Positives
    address: Address

    @classmethod
    def sample(cls, random: Random) -> Values:
        size = random.choice((16, 32, 64, 256))
        address = size * random.randint(1, 3) + random.randrange(1, size)
        return {"page_size": size, "table": random.sample(range(1, 10), 4), "address": address}

    def solve(self) -> Solution:
        size = self.page_size
        page, offset = divmod(self.address, size)
        if page >= len(self.table):
            raise ValueError("the address lies beyond the page table")
        frame = self.table[page]
        steps = [
            f"{self.address} = {page}·{size} + {offset}: page {page}, offset {offset}",
            f"Page {page} is in frame {frame}, so the address is {frame}·{size} + {offset}",
        ]
        slips = {
            "That is the start of the frame. Add the offset.": frame * size,
            "Pages are numbered from zero.": self.table[page - 1] * size + offset,
            "The frame number has to be multiplied by the page size.": frame + offset,
        }
        return worked(frame * size + offset, steps, slips)


class Turnaround(Drill):
    jobs: Positives

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {"jobs": random.sample(range(1, 13), 4)}

    def solve(self) -> Solution:
        order = sorted(self.jobs)
        ends = list(accumulate(order))
        steps = [f"Run them in the order {order}", f"Mean finish: ({added(ends)})/{len(ends)}"]
        slips = {
            "That runs them in the order given.": fmean(accumulate(self.jobs)),
            "That is the mean wait. Turnaround includes the run.": fmean(ends) - fmean(order),
        }
        return worked(fmean(ends), steps, slips)


class Amdahl(Drill):
    parallel: Percent
    cores: Positive

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {
            "parallel": random.choice((40, 50, 60, 75, 80, 90, 95)),
            "cores": random.choice((2, 4, 5, 8, 10)),
        }

    def solve(self) -> Solution:
        p = self.parallel / 100
        time = 1 - p + p / self.cores
        steps = [f"New time = {1 - p:g} + {p:g}/{self.cores} = {time:g}", f"Speedup = 1/{time:g}"]
        slips = {
            "That is the new running time. The speedup is its reciprocal.": time,
            "That is the limit with endless cores.": 1 / (1 - p),
            "Average the times, not the speeds.": 1 - p + p * self.cores,
        }
        return worked(1 / time, steps, slips)


EXPERIMENTS = {
    "cache-misses": CacheMisses,
    "access-time": AccessTime,
    "page-faults": PageFaults,
    "translation": Translation,
    "turnaround": Turnaround,
    "amdahl": Amdahl,
}
