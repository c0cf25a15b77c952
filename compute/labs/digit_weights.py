"""Better weights for the digits' linear classifier: a penalty, then another loss."""

import numpy as np

from compute.datasets.dataset import Dataset
from compute.labs.report import Report, against, as_given, counted
from compute.labs.scoring import Score, difference
from compute.maths import Array
from compute.maths.confusion import errors
from compute.maths.least_squares import (
    least_squares,
    normal_equations,
    one_hot,
    penalties,
    predict,
    solve_ridge,
    with_bias,
)
from compute.maths.logistic import descend, gradient, loss
from compute.plots.charts import Curve, curves
from compute.plots.sheet import Sheet
from compute.plots.tones import signed
from compute.results import Picture


def ridge(data: Dataset, penalty: float) -> Report:
    Y = one_hot(data.train_labels)
    equations = normal_equations(data.train, Y)
    W, free = solve_ridge(*equations, penalty), solve_ridge(*equations)
    score, plain = Score(data, predict(data.test, W)), Score(data, predict(data.test, free))
    size, free_size = (float(np.linalg.norm(weights[:-1])) for weights in (W, free))
    # Ridge is ordinary least squares with extra rows that pull each weight towards zero.
    A = np.vstack([with_bias(data.train), np.diag(np.sqrt(penalties(len(W), penalty)))])
    stacked = np.linalg.lstsq(A, np.pad(Y, ((0, len(W)), (0, 0))))[0]

    on_chart = penalty >= 0.1
    lambdas = sorted({*np.logspace(-1, 5, 19), *([penalty] if on_chart else [])})
    path = [solve_ridge(*equations, value) for value in lambdas]
    tested = [100 * errors(data.test_labels, predict(data.test, U)) / len(data.test) for U in path]
    trained = [100 * errors(data.train_labels, predict(data.train, U)) / len(Y) for U in path]
    chart = Sheet("Errors against the penalty", data.name)
    curves(
        chart,
        [Curve("Test digits", lambdas, tested), Curve("Training digits", lambdas, trained)],
        "Penalty, λ",
        "Digits misread, %",
        chosen=penalty if on_chart else None,
        log_x=True,
    )
    alt = f"Test error is {min(tested):.1f}% at best, and {tested[-1]:.1f}% at the largest penalty."
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(
            f"Ridge, λ = {as_given(penalty)}: {score}",
            f"No penalty: {plain}",
            f"‖W‖ is {size:.2f}, against {free_size:.2f} with no penalty.",
        ),
        verified=f"W matches np.linalg.lstsq on the stacked system to {difference(W, stacked)}.",
        notice=(
            f"This penalty makes {against(score.errors, plain.errors, 'none')}. With "
            f"{len(Y) // len(W)} training digits for each pixel there is little overfitting to "
            "cure, and a heavy penalty shrinks the useful weights too."
        ),
        pictures=(
            chart.picture("ridge", alt),
            _templates(data, {f"Ridge, λ = {as_given(penalty)}": W, "No penalty": free}),
        ),
        values={**score.values, "plain_errors": plain.errors, "weight_norm": size},
    )


def logistic(data: Dataset, penalty: float, steps: int) -> Report:
    A, Y = with_bias(data.train), one_hot(data.train_labels)
    path = descend(A.astype(np.float32), Y.astype(np.float32), penalty, steps)
    W, linear = path[-1], least_squares(data.train, Y)
    score, plain = Score(data, predict(data.test, W)), Score(data, predict(data.test, linear))
    taken = np.unique(np.geomspace(1, steps, 30).round().astype(int))
    losses = [loss(A, Y, path[step], penalty) for step in taken]
    start = loss(A, Y, path[0], penalty)

    nudge = 1e-6 * np.random.default_rng(0).standard_normal(W.shape)
    rise = loss(A, Y, path[1] + nudge, penalty) - loss(A, Y, path[1] - nudge, penalty)
    slip = difference(rise / 2e-6, np.vdot(gradient(A, Y, path[1], penalty), nudge) / 1e-6)

    chart = Sheet("Gradient descent", data.name)
    curves(chart, [Curve("Loss", taken, losses)], "Steps taken", "Training loss", log_x=True)
    fall = f"The loss falls from {start:.3f} to {losses[-1]:.3f} in {counted(steps, 'step')}."
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(f"Logistic, λ = {as_given(penalty)}: {score}", f"Least squares: {plain}", fall),
        verified=f"Along a random direction, the gradient matches a centred difference to {slip}.",
        notice=(
            f"The same kind of model makes {against(score.errors, plain.errors, 'least squares')}. "
            + (
                "Squared error punishes a score for being too right; cross-entropy does not, so "
                "descent spends its effort on digits near the boundaries."
                if score.errors < plain.errors
                else "It needs more steps or a smaller penalty to pull ahead."
            )
        ),
        pictures=(
            chart.picture("descent", fall),
            _templates(data, {"Logistic regression": W, "Least squares": linear}),
        ),
        values={**score.values, "loss": losses[-1], "least_squares_errors": plain.errors},
    )


def _templates(data: Dataset, weights: dict[str, Array]) -> Picture:
    sheet = Sheet("Each digit's weights", data.name)
    sheet.note("Ink on red votes for the digit, on blue against.")
    for label, W in weights.items():
        sheet.note(label, bold=True)
        sheet.tiles(signed(data.images(W[:-1].T)), 5, [str(digit) for digit in range(W.shape[1])])
    alt = f"The weights of each digit as a red and blue image, twice. {'. '.join(weights)}."
    return sheet.picture("weights", alt)
