"""Judges each array that a learner sent against the results that the week accepts."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from compute.checks.agreement import ROUNDING, Pair, agreement, too_coarse, up_to
from compute.checks.catalogue import WEEKS, expects, split_name
from compute.checks.difference import describe, draw, figures
from compute.checks.reading import read
from compute.checks.reading.sent import Precision, Sent
from compute.checks.result import Answers, Result
from compute.checks.verdict import Outcome, UnreadableError, Verdict, dimensions, quoted
from compute.datasets.sources import missing
from compute.labs.catalog import EXPERIMENTS
from compute.maths import Array

MORE_DIGITS = "Print more digits, or send a file saved with np.save."


@dataclass(frozen=True)
class Finding:
    outcome: Outcome
    title: str
    text: str
    pair: Pair | None = None


def grade(lab: str, week: int, name: str, data: bytes, folder: Path) -> Verdict:
    if (lab, week) not in WEEKS:
        return Verdict(Outcome.NOT_GRADABLE, "There is no such lab week to check against.")
    check, source = WEEKS[lab, week], EXPERIMENTS[lab, str(week)].source
    data_name = check.on or source.name
    arrays = read(name, data)
    for sent in arrays:
        marked, _ = split_name(sent.name)
        if marked and marked != (lab, week):
            raise UnreadableError(
                f"That was saved by the starter for {marked[0]} {marked[1]}, not {lab} {week}."
            )
    if missing(folder, source):
        return Verdict(
            Outcome.NOT_GRADABLE,
            f"I can read that, but cannot grade it: I have only practice data in place of the "
            f"{source.name}. Running “margin data” where the bot lives fetches the real set.",
        )
    results = resolve_name(f"{__package__}.weeks.{check.function}")(folder)
    findings = [_judge(sent, results) for sent in arrays]
    outcome = max((finding.outcome for finding in findings), key=lambda found: found.rank)
    heading = {
        Outcome.AGREES: f"✅ That agrees with my result on the {data_name}.",
        Outcome.SLIP: "Not yet, but I can see the slip.",
        Outcome.DIFFERS: "That differs from mine, and no slip that I know explains it.",
        Outcome.UNREADABLE: f"I cannot check {'all of ' * (len(arrays) > 1)}that.",
    }[outcome]
    lines = [heading, *dict.fromkeys(f"• {found.title}: {found.text}" for found in findings)]
    if outcome is Outcome.UNREADABLE:
        lines.append(expects(lab, week))
    differing = [(found.pair, found.title) for found in findings if found.pair]
    pictures = tuple(
        draw(pair, title.partition(" (")[0], data_name) for pair, title in differing[:1]
    )
    return Verdict(outcome, "\n".join(lines), pictures)


def _judge(sent: Sent, results: list[Result]) -> Finding:
    _, name = split_name(sent.name)
    readings = [(r, values) for values in (sent.values, *sent.unlabelled) for r in results]
    fitting = [(result, values) for result, values in readings if result.kind.layouts(values)]
    # Where one shape could be several results, the name decides.
    fitting = [(result, values) for result, values in fitting if result.is_called(name)] or fitting

    if finding := _recognise(fitting, sent.precision):
        return finding
    for result, values in fitting or readings:
        for explanation, shows in result.signs.items():
            if shows(values):
                return Finding(Outcome.SLIP, result.title, explanation)
    if not fitting:
        text = f"its shape ({dimensions(sent.values.shape)}) fits no result of this week."
        return Finding(Outcome.UNREADABLE, quoted(name) if name else "Your array", text)
    for result, values in fitting:
        others = [(other, values) for other in result.retuned(values)]
        if finding := _recognise(others, sent.precision):
            return finding
    return _closest(fitting, sent.precision)


def _recognise(fitting: list[tuple[Result, Array]], precision: Precision) -> Finding | None:
    """As a right answer, or else as a known slip."""
    for result, values in fitting:
        for key, allowances in _matches(result, values, result.right, precision):
            short = ROUNDING in allowances and values.size <= 300
            if short and any(_matches(result, values, result.slips, precision)):
                text = f"at this rounding, a slip would look the same. {MORE_DIGITS}"
                return Finding(Outcome.UNREADABLE, result.title, text)
            text = f"{_same(values, allowances)} {result.caveat}".strip()
            return Finding(Outcome.AGREES, _titled(result, key), text)
    for result, values in fitting:
        for explanation, _ in _matches(result, values, result.slips, precision):
            return Finding(Outcome.SLIP, result.title, explanation)
    return None


def _same(values: Array, allowances: tuple[str, ...]) -> str:
    return f"the same {up_to(allowances)}." if allowances or values.size > 1 else "the same."


def _matches(
    result: Result, values: Array, answers: Answers, precision: Precision
) -> Iterator[tuple[str, tuple[str, ...]]]:
    for key, pair in result.pairs(values, answers):
        if (allowances := agreement(pair, precision)) is not None:
            yield key, allowances


def _closest(fitting: list[tuple[Result, Array]], precision: Precision) -> Finding:
    title, hint, pair = min(
        (
            (_titled(result, key), result.near_miss, pair)
            for result, values in fitting
            for key, pair in result.pairs(values, result.right)
        ),
        # Far from every answer, the first is the likeliest to have been meant.
        key=lambda candidate: min(candidate[2].distance, 0.7),
    )
    if pair.yours.size == 1:
        yours, mine = (figures(side.item(), 5) for side in (pair.yours, pair.mine))
        text = f"yours is {yours}, and mine {mine}. One number cannot show why: send the array."
        return Finding(Outcome.DIFFERS, title, text)
    if too_coarse(pair, precision):
        return Finding(Outcome.UNREADABLE, title, f"rounded too far to tell. {MORE_DIGITS}")
    text = describe(pair) + (f" {hint}" if hint and pair.distance < 0.25 else "")
    return Finding(Outcome.DIFFERS, title, text[0].lower() + text[1:], pair)


def _titled(result: Result, key: str) -> str:
    return f"{result.title} ({key})" if key else result.title
