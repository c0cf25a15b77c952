from io import BytesIO

import numpy as np
import pytest


@pytest.fixture(scope="session")
def saved():
    """The bytes of np.save for one array, or of np.savez for named ones."""

    def save(array=None, **named):
        file = BytesIO()
        np.savez(file, **named) if named else np.save(file, array)
        return file.getvalue()

    return save
