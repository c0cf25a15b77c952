"""Lists each step's median in milliseconds and its ratio, the worst first.

The empty database is set against the echo, and the others against the empty one. `!` is a miss.
"""

import argparse
import asyncio
import sys

from tests.benchmarks.commands import measure
from tests.benchmarks.commands.figures import TARGETS, listing, summary
from tests.benchmarks.commands.script import scripts
from tests.benchmarks.commands.simulated import on_simcord
from tests.benchmarks.harness import HEADER
from tests.benchmarks.population import PLATFORMS


def main():
    known = scripts()
    parser = argparse.ArgumentParser(f"python -m {__package__}", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SCRIPT", help=f"any of {', '.join(known)}")
    parser.add_argument("--platform", choices=PLATFORMS, help="only this one")
    parser.add_argument("--empty", action="store_true", help="only the empty database")
    parser.add_argument("--simcord", action="store_true", help="Discord through simcord")
    parser.add_argument("--rounds", type=int, help="play each script just so many times")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"no script named {', '.join(unknown)}; choose from {', '.join(known)}")
    chosen = [known[name] for name in options.names or known]
    platforms = [options.platform] if options.platform else PLATFORMS
    sides = ["empty"] if options.empty else list(TARGETS)
    if options.simcord:
        measuring = measure(chosen, ["discord"], sides, options.rounds, on_simcord)
    else:
        measuring = measure(chosen, platforms, sides, options.rounds)
    for platform, figures in asyncio.run(measuring).items():
        name = platform.title() + " through simcord" * options.simcord
        lines = (*listing(name, figures), "", HEADER, *summary(name, figures))
        sys.stdout.writelines(f"{line}\n" for line in lines)


if __name__ == "__main__":
    main()
