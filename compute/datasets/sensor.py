"""The worksheet's sensor readings. Only the training rows ever leave this module.

Generated from the recipe of HealthML/deep-learning-exercises (Christoph Lippert and
contributors, MIT).
"""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from compute.datasets.dataset import freeze
from compute.maths import Array


@dataclass(frozen=True, eq=False)
class Readings:
    x: Array
    y: Array
    draws: tuple[int, ...]
    """The rows that SGD takes in turn, drawn once, uniformly and with replacement."""


@cache
def sensor() -> Readings:
    saved = json.loads((files(__package__) / "worksheet_sensor.json").read_bytes())
    x, y = (np.array(saved[column])[saved["train"]] for column in ("x_all", "y_all"))
    freeze(x, y)
    return Readings(x, y, tuple(saved["sgd_indices_seed31"]))
