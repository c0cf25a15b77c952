import shutil

import numpy as np
import pytest

from compute.datasets import load
from compute.datasets.sources import ORL, USPS, missing


def test_the_digits_have_their_published_split(digits):
    assert (digits.train.shape, digits.test.shape) == ((7291, 256), (2007, 256))
    assert (digits.train.min(), digits.train.max()) == (-1, 1)
    assert (digits.name, digits.practice) == ("USPS digits", False)


@pytest.mark.parametrize("name", ["digits", "faces"])
def test_practice_data_has_the_form_of_the_real_data(name, datasets_folder, tmp_path):
    real, practice = (getattr(load, name)(folder) for folder in (datasets_folder, tmp_path))
    assert practice.practice
    assert "practice data" in practice.name
    assert (practice.train.shape, practice.test.shape) == (real.train.shape, real.test.shape)
    assert set(practice.test_labels) == set(real.test_labels)
    assert practice.train.std() == pytest.approx(real.train.std(), rel=0.25)


def test_an_empty_folder_lacks_every_file(tmp_path):
    assert missing(tmp_path) == [*USPS.files, *ORL.files]
    assert missing(tmp_path / "absent", ORL) == [*ORL.files]


def test_half_of_a_data_set_is_not_used(datasets_folder, tmp_path):
    shutil.copy(datasets_folder / "zip.test.gz", tmp_path)
    assert [file.name for file in missing(tmp_path, USPS)] == ["zip.train.gz"]
    assert load.digits(tmp_path).practice


def test_a_damaged_file_gives_practice_data_until_it_is_replaced(datasets_folder, tmp_path):
    sound = (datasets_folder / "att_faces.zip").read_bytes()
    (tmp_path / "att_faces.zip").write_bytes(sound[:5000] + bytes(10) + sound[5010:])
    assert load.faces(tmp_path).practice
    (tmp_path / "download").write_bytes(sound)
    (tmp_path / "download").replace(tmp_path / "att_faces.zip")
    assert not load.faces(tmp_path).practice


def test_data_is_read_once_and_cannot_be_changed(datasets_folder):
    digits = load.digits(datasets_folder)
    assert load.digits(datasets_folder) is digits
    with pytest.raises(ValueError, match="read-only"):
        digits.train[0] = 0


def test_the_portraits_come_with_matching_landmarks():
    pair = load.portraits()
    assert pair.image_a.shape == pair.image_b.shape == (256, 256)
    assert pair.points_a.shape == pair.points_b.shape == (40, 2)
    assert np.array_equal(pair.points_a[-8:], pair.points_b[-8:])
