import json
import subprocess
import sys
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


@pytest.fixture
def libraries_loaded_by():
    """The heavy libraries that a fresh interpreter holds after running a script."""

    def run(script):
        command = [sys.executable, "-c", f"{script}; import sys; print(*sys.modules)"]
        modules = subprocess.check_output(command, cwd=HERE.parents[1], text=True).split()
        return {"numpy", "matplotlib", "PIL", "av"}.intersection(modules)

    return run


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
