import math

import pytest

from compute.labs.catalog import EXPERIMENTS
from compute.labs.experiment import ParameterError
from compute.labs.report import against, number, tiny

RIDGE, REBUILD = EXPERIMENTS["usps", "ridge"], EXPERIMENTS["eigenfaces", "3"]


def test_what_the_bot_imports_stays_light(libraries_loaded_by):
    assert not libraries_loaded_by("import compute.labs.entry, compute.datasets.download")


@pytest.mark.parametrize("experiment", EXPERIMENTS.values(), ids=lambda found: found.function)
def test_parameters_have_distinct_names_and_allowed_suggestions(experiment):
    names = [name for p in experiment.parameters for name in (p.name, *p.aliases)]
    assert len({name.casefold() for name in names}) == len(names)
    for parameter in experiment.parameters:
        assert parameter.shuffle or 2 <= len(parameter.suggested) <= 3
        for value in (parameter.default, *parameter.suggested):
            assert parameter.accept(value) == value


@pytest.mark.parametrize("name", ["penalty", "Lambda", "ALPHA", "λ"])
def test_an_alias_sets_the_parameter(name):
    assert RIDGE.settle({name: 5}) == {"penalty": 5.0}


def test_equal_choices_settle_alike():
    assert repr(REBUILD.settle({"person": 17.0, "K": 50})) == repr(REBUILD.settle({}))


@pytest.mark.parametrize(
    "value", [0, 200, 2.5, math.nan, math.inf, 10**400], ids=lambda v: str(v)[:4]
)
def test_a_value_out_of_bounds_is_refused_with_the_bounds(value):
    with pytest.raises(ParameterError, match="k must be a whole number from 1 to 199"):
        REBUILD.settle({"k": value})


def test_an_unknown_name_is_refused_with_the_known_ones():
    with pytest.raises(ParameterError, match="k, person"):
        REBUILD.settle({"angle": 3})


def test_two_values_for_one_parameter_are_refused():
    with pytest.raises(ParameterError, match="two different values"):
        RIDGE.settle({"alpha": 1, "lambda": 2})


def test_numbers_are_written_for_people():
    assert [number(x) for x in (-0.001, -0.5, 100, 10_000.0)] == ["0", "−0.5", "100", "10,000"]
    assert [tiny(x) for x in (0, 3.2e-14, 9.9e-7)] == ["0", "3×10⁻¹⁴", "1×10⁻⁶"]


def test_a_comparison_follows_the_counts():
    assert [against(errors, 20, "pixels") for errors in (19, 20, 23)] == [
        "1 fewer error than pixels",
        "as many errors as pixels",
        "3 more errors than pixels",
    ]
