"""A student does the eigenfaces lab from its starters, with a slip in most weeks."""

from io import BytesIO

import numpy as np
import pytest

from compute.datasets.load import faces
from compute.maths.neighbours import nearest
from compute.maths.pca import pca

pytestmark = pytest.mark.on("terminal")


async def hand_in(me, week, **arrays):
    """As a starter's last cell saves them."""
    np.savez(file := BytesIO(), **{f"eigenfaces_week{week}_{k}": v for k, v in arrays.items()})
    return await me.send(f"eigenfaces-week{week}.npz", file.getvalue())


async def begin_week(me):
    await me.until("Mon 19:00")
    await me.tap("Start")
    await me.tap("Open lab")
    return await me.tap("Starter")


async def end_week(me, week, note):
    await me.say(f"/done {note}")
    return await me.tap(f"Week {week} finished")


async def test_four_weeks_of_eigenfaces(me, bot, datasets_folder):
    data = faces(datasets_folder)
    model = pca(data.train, 30)
    await me.say("/plan labs mon 7pm")

    # Before the data is there, a prediction is only a rehearsal.
    await me.say("/lab")
    await me.tap("Tutor question")
    await me.say("It squashes data somehow.")
    await me.tap("Partly")
    await me.tap("Predict first")
    await me.say("60%")
    assert "not graded" in await me.tap("Guessing")
    assert "Predict first" not in (await me.say("/lab")).labels
    await bot.restart(datasets=datasets_folder)

    assert "eigenfaces-week1.ipynb" in (await begin_week(me)).files
    await me.tap("Predict first")
    await me.say("60%")
    assert "0.9 (90%)" in await me.tap("Certain")
    assert "true labels" in await hand_in(me, 1, labels=data.test_labels)
    assert "✅" in await me.say("20 errors in 200")
    await end_week(me, 1, "baseline is 90%")

    await begin_week(me)
    assert "n, not n − 1" in await hand_in(me, 2, eigenvalues=model.variances * 199 / 200)
    assert "dot products" in await me.say(str(np.ones(20)))
    assert "✅" in await me.say(str(model.variances[:5]))
    assert "Tutor question" in (await end_week(me, 2, "divide by n − 1")).labels

    await begin_week(me)
    uncentred = model.decode(data.test @ model.components.T)
    assert "✅" not in await me.say(f"mse = {np.mean((uncentred - data.test) ** 2):.1f}")
    assert "k = 30" in await hand_in(me, 3, face=model.decode(model.encode(data.test[7])))
    await end_week(me, 3, "centre first")

    await begin_week(me)
    labels = data.train_labels[nearest(model.encode(data.train), model.encode(data.test))]
    assert "✅" in await hand_in(me, 4, labels=labels)
    assert "Eigenfaces is finished" in await end_week(me, 4, "30 numbers nearly do")

    await me.say("/quiz pca-after")
    assert "It squashes data somehow." in await me.say("The covariance's top eigenvectors.")
    assert "Face recognition: 0 of 1" in await me.say("/quiz stats")
