import json
from pathlib import Path

import pytest

from compute.datasets import load
from compute.datasets.sources import missing

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def datasets_folder():
    folder = HERE.parents[2] / "shared" / "data"
    if missing(folder):
        pytest.skip("the USPS digits and ORL faces are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def digits(datasets_folder):
    return load.digits(datasets_folder)


@pytest.fixture(scope="session")
def faces(datasets_folder):
    return load.faces(datasets_folder)


@pytest.fixture(scope="session")
def reference():
    """What scikit-learn, SciPy and scikit-image compute, each figure with its protocol."""
    return json.loads((HERE / "reference.json").read_text(encoding="utf-8"))
