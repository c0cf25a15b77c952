"""The labs' model solutions, from NumPy primitives. Samples are rows; points are (x, y)."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
