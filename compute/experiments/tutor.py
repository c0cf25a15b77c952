"""The numbers and pictures behind the labs' tutor questions."""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np
from pydantic import Field

from compute.datasets.dataset import Dataset
from compute.datasets.load import digits, faces, portraits
from compute.experiments.experiment import DataExperiment, Experiment, Solution, Values
from compute.experiments.figures import figure, vector
from compute.labs.scoring import Score, linear_scores, neighbour_score, pixel_score, training_space
from compute.maths import Array
from compute.maths.confusion import confusion_matrix, worst_pair
from compute.maths.lighting import side_lit
from compute.maths.neighbours import nearest_city_block
from compute.maths.pca import pca
from compute.maths.warps import about_centre, forward_warp, inverse_warp, rotation
from compute.plots.sheet import Sheet
from compute.plots.tones import signed
from compute.results import Picture

CODE_LENGTH = 50


class Rotation(Experiment):
    degrees: int = Field(ge=-360, le=360)

    @classmethod
    def draw(cls, random: Random) -> Values:
        return {"degrees": random.choice([45, 60, 90, 120, 135, 150])}

    def solve(self) -> Solution:
        R = rotation(self.degrees)
        return Solution(
            {"R": R.tolist()},
            [
                f"cos {self.degrees}° = {figure(R[0, 0])}, sin {self.degrees}° = {figure(R[1, 0])}",
                f"[1, 0] lands on {vector(R[:, 0])}",
                f"[0, 1] lands on {vector(R[:, 1])}",
            ],
            {"R": {"That is the transpose, which turns clockwise.": R.T.tolist()}},
        )


class Holes(Experiment):
    degrees: int = Field(ge=-360, le=360)

    def setup_pictures(self) -> Sequence[Picture]:
        original, holed, _ = self._views()
        alt = "A portrait, and the same one turned and peppered with black dots."
        return [_side_by_side("Turned", {"Before": original, "After": holed}, alt)]

    def solve(self) -> Solution:
        return Solution({})

    def reveal_pictures(self) -> Sequence[Picture]:
        _, holed, whole = self._views()
        alt = "The turned portrait with holes, beside one without."
        return [_side_by_side("Mended", {"Forward": holed, "Inverse": whole}, alt)]

    def _views(self) -> tuple[Array, Array, Array]:
        # At half size, a hole of one pixel can be seen on a phone.
        image = portraits().image_a[::2, ::2]
        A = about_centre(rotation(self.degrees), image.shape)
        return image, np.nan_to_num(forward_warp(image, A)), inverse_warp(image, A)


class Lighting(DataExperiment):
    """Each face is lit from one side by a random amount, measured in grey levels."""

    strength: int = Field(ge=0, le=100)

    def setup_pictures(self) -> Sequence[Picture]:
        data = faces(self.folder)
        lit = side_lit(data.train, data.shape, self.strength)
        return [_first_eigenfaces(data, lit, "With side light added")]

    def solve(self) -> Solution:
        data = faces(self.folder)
        lit = side_lit(np.vstack([data.train, data.test]), data.shape, self.strength)
        space = pca(lit[: len(data.train)], CODE_LENGTH)
        train, test = np.split(space.encode(lit), [len(data.train)])
        before, after = (neighbour_score(data, train[:, k:], test[:, k:]).errors for k in (0, 1))
        values = {
            "share": round(float(space.cumulative_variance()[0]), 2),
            "mended": round(1 - after / max(before, 1), 2),
        }
        return Solution(values, practice=data.practice)

    def reveal_pictures(self) -> Sequence[Picture]:
        data = faces(self.folder)
        return [_first_eigenfaces(data, data.train, "With no light added")]


class Compression(DataExperiment):
    def solve(self) -> Solution:
        data = faces(self.folder)
        space = training_space(data, CODE_LENGTH)
        city = Score(data, data.train_labels[nearest_city_block(data.train, data.test)])
        values = {
            "k": CODE_LENGTH,
            "pixels": data.train.shape[1],
            "tested": len(data.test),
            "on_pixels": pixel_score(data).errors,
            "on_codes": neighbour_score(data, *map(space.encode, (data.train, data.test))).errors,
            "city_block": city.errors,
        }
        return Solution(values, practice=data.practice)


class Baselines(DataExperiment):
    """1-NN and least squares, both on the digits' pixels."""

    def solve(self) -> Solution:
        data = digits(self.folder)
        S = linear_scores(data)
        values: dict[str, float | str] = {"lowest": float(S.min()), "highest": float(S.max())}
        for method, score in ("nn", pixel_score(data)), ("ls", Score(data, S.argmax(axis=1))):
            first, second, _ = worst_pair(confusion_matrix(data.test_labels, score.predicted))
            values[f"{method}_accuracy"] = round(score.accuracy, 3)
            values[f"{method}_pair"] = f"{first} and {second}"
        return Solution(values, practice=data.practice)


def _side_by_side(title: str, images: Mapping[str, Array], alt: str) -> Picture:
    sheet = Sheet(title, "Eileen Collins (NASA)")
    sheet.tiles([*images.values()], len(images), [*images])
    return sheet.picture(title.lower(), alt)


def _first_eigenfaces(data: Dataset, X: Array, title: str) -> Picture:
    sheet = Sheet(title, data.name)
    sheet.note("Red adds light and blue takes it away.")
    sheet.tiles(signed(data.images(pca(X, 4).components)), 4, [*"1234"])
    return sheet.picture("eigenfaces", f"{title}: the first four eigenfaces, in red and blue.")


EXPERIMENTS = {
    "rotation": Rotation,
    "holes": Holes,
    "lighting": Lighting,
    "compression": Compression,
    "baselines": Baselines,
}
