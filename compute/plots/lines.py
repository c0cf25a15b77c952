"""A line through points, and the loss as a landscape over its two parameters."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from compute.maths.line import Fit, Line
from compute.plots.style import BLUE, INK, MUTED, ORANGE, SKY, canvas, picture
from compute.results import Picture

Point = tuple[float, float]


def scatter(fit: Fit) -> Picture:
    figure = canvas(3.4)
    figure.subplots_adjust(left=0.14, right=0.97, bottom=0.15, top=0.96)
    axes = figure.subplots()
    axes.plot(fit.x, fit.y, "o", color=BLUE, ms=4)
    axes.set(xlabel="sensor reading x", ylabel="reference y")
    axes.grid()
    return picture(figure, "readings", f"{len(fit.x)} readings of y against x.")


def fitted_line(fit: Fit, line: Line) -> Picture:
    figure = canvas(3.6)
    figure.subplots_adjust(left=0.14, right=0.97, bottom=0.14, top=0.9)
    axes = figure.subplots()
    _draw_line(axes, fit, line)
    return picture(figure, "line", _describe(fit, line))


def descent(fit: Fit, path: Sequence[Line]) -> Picture:
    """The final line, above the full loss after each update."""
    figure = canvas(5.6)
    figure.subplots_adjust(left=0.21, right=0.96, bottom=0.09, top=0.94, hspace=0.42)
    above, below = figure.subplots(2, height_ratios=[3, 2])
    _draw_line(above, fit, path[-1], path[0])
    losses = np.array([fit.loss(line) for line in path])
    below.plot(losses, color=BLUE, marker="o" if len(path) <= 12 else None)
    if losses.max() > 100 * losses.min():
        below.set_yscale("log")
    below.yaxis.set_major_formatter("{x:.3g}")
    below.yaxis.set_minor_formatter("")
    below.locator_params(axis="x", integer=True, nbins=6)
    below.set(xlabel="step", ylabel="full MSE")
    below.grid(axis="y")
    alt = f"{_describe(fit, path[-1])} Below, the loss from {losses[0]:.4g} to {losses[-1]:.4g}."
    return picture(figure, "descent", alt)


def contours(fit: Fit, at: Line, arrows: Mapping[str, Point]) -> Picture:
    """Arrows differ only in their letters. Equal scales keep a gradient square to its contour."""
    figure = canvas(4.5)
    figure.subplots_adjust(left=0.15, right=0.97, bottom=0.11, top=0.92)
    axes = figure.subplots()
    best = fit.solve()
    ws = np.linspace(-2.4, 2.4, 41) + (best.w + at.w) / 2
    bs = np.linspace(-2.4, 2.4, 41) + (best.b + at.b) / 2
    heights = [[fit.loss(Line(w, b)) for w in ws] for b in bs]
    rings = axes.contour(ws, bs, heights, levels=[0.25, 0.5, 1, 2, 4, 8, 12], colors=SKY)
    axes.clabel(rings, fmt="%g", colors=MUTED, fontsize=10)
    for letter, (dw, db) in arrows.items():
        style = {"arrowstyle": "-|>", "color": INK, "lw": 2.2, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", (at.w + dw, at.b + db), at, arrowprops=style)
        axes.text(
            at.w + 1.22 * dw,
            at.b + 1.22 * db,
            letter,
            size=16,
            weight="bold",
            ha="center",
            va="center",
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 1},
        )
    axes.plot(*at, "o", color=INK)
    axes.set(xlabel="weight w", ylabel="bias b", title="Contours of the loss", aspect="equal")
    alt = (
        f"Oval loss contours over w and b, lowest near ({best.w:.1f}, {best.b:.1f}). "
        f"From ({at.w:g}, {at.b:g}), "
        + " and ".join(
            f"arrow {letter} points to ({at.w + dw:.1f}, {at.b + db:.1f})"
            for letter, (dw, db) in arrows.items()
        )
    )
    return picture(figure, "contours", f"{alt}.")


def strides(fit: Fit, start: Line, rates: Sequence[float]) -> Picture:
    """The loss after a single step downhill, against the length of that step."""
    figure = canvas(3.2)
    figure.subplots_adjust(left=0.13, right=0.97, bottom=0.16, top=0.95)
    axes = figure.subplots()
    smooth = np.linspace(0, 1.08 * max(rates), 50)
    axes.plot(smooth, [fit.loss(fit.step(start, rate)) for rate in smooth], color=BLUE)
    axes.plot(rates, [fit.loss(fit.step(start, rate)) for rate in rates], "o", color=INK)
    axes.axhline(fit.loss(start), color=MUTED, ls="--", label="before the step")
    axes.set(xlabel="learning rate", ylabel="MSE after one step", xticks=[0, *rates])
    axes.set_ylim(bottom=0)
    axes.legend(loc="upper left")
    return picture(figure, "strides", "The loss after one step: a parabola in the learning rate.")


def _draw_line(axes: Axes, fit: Fit, line: Line, earlier: Line | None = None) -> None:
    ends = np.array([fit.x.min(), fit.x.max()])
    predicted = fit.y - fit.residuals(line)
    axes.vlines(fit.x, predicted, fit.y, color=ORANGE, lw=1.3, label="residual")
    if earlier is not None and earlier != line:
        axes.plot(ends, earlier.w * ends + earlier.b, "--", color=MUTED, label="before")
    axes.plot(ends, line.w * ends + line.b, color=INK, lw=2, label="line")
    axes.plot(fit.x, fit.y, "o", color=BLUE, ms=4 if len(fit.x) > 10 else 7)
    # A runaway line must not squash the points into one row of pixels.
    reach = 2 * np.abs(fit.y).max() + 3
    shown = np.concatenate([fit.y, predicted[np.abs(predicted) < reach]])
    low, high = shown.min(), shown.max()
    margin = 0.12 * (high - low) or 1
    axes.set(xlabel="x", ylabel="y", title=_equation(line), ylim=(low - margin, high + margin))
    axes.grid()
    axes.legend(handlelength=1.4, frameon=True, edgecolor="none", framealpha=0.9)


def _equation(line: Line) -> str:
    w, b = (round(value, 4) + 0.0 for value in line)
    bias = f" {'+' if b > 0 else '-'} {abs(b):.4g}" if b else ""
    return f"ŷ = {w:.4g}x{bias}".replace("-", "−")


def _describe(fit: Fit, line: Line) -> str:
    return f"{len(fit.x)} points, the line {_equation(line)}, and the gaps between them."
