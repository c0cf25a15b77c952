from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from compute.plots.charts import HEIGHT, LEFT, RIGHT, Curve, curves
from compute.plots.sheet import Sheet


@pytest.mark.parametrize(("x", "log_x"), [([0, 5, 10], False), ([1, 10, 100], True)])
def test_a_peak_halfway_along_the_scale_is_drawn_in_the_middle_at_its_height(x, log_x):
    sheet = Sheet("Peak")
    curves(sheet, [Curve("Peak", x, [0, 7, 0])], "x", "y", log_x=log_x)
    rgb = np.asarray(Image.open(BytesIO(sheet.picture("peak", "").data)).convert("RGB"), int)
    rows, columns = np.nonzero(rgb[..., 2] - rgb[..., 0] > 100)
    assert columns[rows == rows.min()].mean() == pytest.approx((LEFT + RIGHT) / 2, abs=2)
    assert np.ptp(rows) == pytest.approx(HEIGHT, rel=0.05)
