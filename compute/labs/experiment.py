"""How an experiment and its parameters are declared."""

from collections.abc import Mapping
from dataclasses import dataclass

from compute.datasets.sources import Source
from compute.labs.report import number


class ParameterError(ValueError):
    """Its message is fit to show to the person who chose the parameter."""


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    label: str
    default: float
    bounds: tuple[float, float]
    suggested: tuple[float, ...]
    aliases: tuple[str, ...] = ()
    integer: bool = True
    shuffle: str = ""
    """For a seed, whose value means nothing: the label of one button that draws the next."""

    @property
    def allowed(self) -> str:
        low, high = map(number, self.bounds)
        return f"a {'whole ' if self.integer else ''}number from {low} to {high}"

    def alternatives(self, current: float) -> list[float]:
        """The values worth a button."""
        if self.shuffle:
            return [current + 1 if current < self.bounds[1] else self.bounds[0]]
        return [it for it in dict.fromkeys((*self.suggested, self.default)) if it != current]

    def accept(self, value: float) -> float:
        low, high = self.bounds
        if not low <= value <= high or (self.integer and value != int(value)):
            raise ParameterError(f"{self.name} must be {self.allowed}.")
        # Adding zero turns −0.0 into 0.0.
        return int(value) if self.integer else value + 0.0


@dataclass(frozen=True, slots=True)
class Check:
    """How a week's results are judged. A week that has one has a starter too."""

    function: str
    """As "module:name" within `compute.checks.weeks`. It lists the results that are accepted."""
    expects: str
    """Ends the sentence "Send …"."""
    on: str = ""
    """What the verdict calls the data, if not by the name of the experiment's source."""


@dataclass(frozen=True, slots=True)
class Experiment:
    title: str
    function: str
    """As "module:name" within this package. It takes the data, then the parameters by name."""
    source: Source
    parameters: tuple[Parameter, ...]
    check: Check | None = None

    def parameter(self, name: str) -> Parameter:
        """The parameter with this name or alias, in any letter case."""
        for parameter in self.parameters:
            if name.casefold() in (parameter.name, *parameter.aliases):
                return parameter
        names = ", ".join(parameter.name for parameter in self.parameters)
        raise ParameterError(f"That is not something you can change here. Try: {names}.")

    def settle(self, chosen: Mapping[str, float]) -> dict[str, float]:
        """Every parameter under its own name and in its declared order, so fit for a cache key."""
        given: dict[str, float] = {}
        for name, value in chosen.items():
            parameter = self.parameter(name)
            if given.setdefault(parameter.name, parameter.accept(value)) != value:
                raise ParameterError(f"{parameter.name} was given two different values.")
        return {p.name: given.get(p.name, p.accept(p.default)) for p in self.parameters}
