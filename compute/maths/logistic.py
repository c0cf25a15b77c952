"""Softmax regression by gradient descent. W has the bias as its last row, and A = [X 1]."""

import numpy as np

from compute.maths import Array
from compute.maths.least_squares import penalties


def softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    probabilities: Array = odds / odds.sum(axis=1, keepdims=True)
    return probabilities


def loss(A: Array, Y: Array, W: Array, penalty: float) -> float:
    """(Cross-entropy + λ‖W‖²/2) per sample, with the bias left out of the norm."""
    cross_entropy = -np.log(np.vecdot(softmax(A @ W), Y)).sum()
    return float(cross_entropy + penalty / 2 * np.sum(W[:-1] ** 2)) / len(A)


def gradient(A: Array, Y: Array, W: Array, penalty: float) -> Array:
    surprise = softmax(A @ W.astype(A.dtype)) - Y
    slope: Array = ((surprise.T @ A).T + penalties(len(W), penalty)[:, None] * W) / len(A)
    return slope


def descend(A: Array, Y: Array, penalty: float, steps: int) -> list[Array]:
    """W at the start and after each step of gradient descent with Nesterov's momentum.

    The loss never curves more than (AᵀA/2 + λI)/n, so the inverse of that is a safe step in
    every direction, and there is no learning rate to tune.
    """
    step = np.linalg.inv((A.T @ A / 2 + np.diag(penalties(A.shape[1], penalty))) / len(A))
    path = [ahead := np.zeros((A.shape[1], Y.shape[1]))]
    for taken in range(steps):
        W = ahead - step @ gradient(A, Y, ahead, penalty)
        ahead = W + taken / (taken + 3) * (W - path[-1])
        path.append(W)
    return path
