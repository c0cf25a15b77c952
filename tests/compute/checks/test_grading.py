import pickle
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

from compute.checks import Outcome, check, expects, saved_for
from compute.checks.catalogue import WEEKS
from compute.datasets.load import grid, portraits
from compute.maths.confusion import confusion_matrix
from compute.maths.morph import affine_maps, delaunay, mesh_warp, morph
from compute.maths.neighbours import nearest
from compute.maths.pca import pca
from compute.maths.warps import about_centre, forward_warp, inverse_warp, rotation

KS = (1, 5, 10, 25, 50, 100)


@pytest.fixture
def send(request, saved, tmp_path):
    def send(lab, week, array=None, name="result", **named):
        folder = tmp_path if lab == "morphs" else request.getfixturevalue("datasets_folder")
        if isinstance(array, str):
            return check(lab, week, "", array.encode(), folder)
        return check(lab, week, f"{name}.npy", saved(array, **named), folder)

    return send


def agrees(verdict, words=""):
    assert verdict.outcome is Outcome.AGREES, verdict.text
    assert verdict.text.count("✅") == 1
    assert words in verdict.text


def fails(verdict, words="", outcome=Outcome.SLIP):
    assert verdict.outcome is outcome, verdict.text
    assert "✅" not in verdict.text
    assert words in verdict.text


def turn(degrees):
    return about_centre(rotation(degrees), (50, 50))


def scattered(A):
    return np.nan_to_num(forward_warp(grid(), A))


@pytest.mark.parametrize(
    ("week", "array", "words"),
    [
        (1, rotation(30).T, "x and y are swapped"),
        (1, rotation(np.degrees(30)), "degrees for radians"),
        (1, scattered(turn(30)).T, "x and y are swapped"),
        (1, inverse_warp(grid(), turn(30)), "inverse for forward"),
        (2, np.linalg.inv(turn(30)), "forward and inverse"),
        (2, about_centre(rotation(30), (51, 51)), "half a pixel"),
        (2, 255 * scattered(turn(30)), "forward for inverse"),
        (2, inverse_warp(grid(), turn(np.degrees(30))), "degrees for radians"),
        (1, grid(), "as it began"),
        (2, grid(), "as it began"),
    ],
)
def test_slips_in_turning_are_named(send, week, array, words):
    fails(send("morphs", week, array), words)


@pytest.mark.parametrize("mode", ["constant", "grid-constant", "nearest"])
def test_each_usual_treatment_of_the_edge_agrees(send, mode):
    agrees(send("morphs", 2, ndimage.rotate(grid(), -30, reshape=False, order=1, mode=mode)))


def test_a_name_decides_between_results_of_one_shape(send):
    verdict = send("morphs", 2, round_trip=inverse_warp(grid(), turn(30)))
    fails(verdict, "turned and back", Outcome.DIFFERS)


def test_rounding_is_allowed_for_until_it_hides_too_much(send):
    agrees(send("morphs", 1, "[[0.866 −0.5]\n [0.5 0.866]]"), "rounding")
    fails(send("morphs", 1, "[[0.9 -0.5] [0.5 0.9]]"), "more digits", Outcome.UNREADABLE)
    fails(send("morphs", 1, str(rotation(30.1))), "largest gap", Outcome.DIFFERS)


def test_a_mesh_agrees_in_any_order_and_its_slips_are_named(send):
    both, week = portraits(), partial(send, "morphs", 3)
    a, mean = both.points_a, (both.points_a + both.points_b) / 2
    triangles = delaunay(mean)[::-1, ::-1]
    agrees(
        week(mean=mean, triangles=triangles, maps=affine_maps(a, mean, triangles)[:, :2]), "order"
    )
    fails(week(mean[:, ::-1]), "x and y are swapped")
    fails(week(affine_maps(mean, a, triangles)), "forward for inverse")
    fails(week(mesh_warp(both.image_a, mean, a, triangles)), "forward for inverse")
    fails(week(mesh_warp(both.image_a, a[:, ::-1], mean[:, ::-1], triangles)), "x and y")


def test_a_morph_needs_its_warp_and_every_frame(send):
    both = portraits()
    ends, mean = (both.image_a, both.image_b), (both.points_a + both.points_b) / 2
    times = np.linspace(0, 1, 4)
    frames = np.array(
        [morph(*ends, both.points_a, both.points_b, delaunay(mean), t) for t in times]
    )
    agrees(send("morphs", 4, (255 * frames).astype(np.uint8)), "pixel scale (0 to 255)")
    fails(send("morphs", 4, sum(ends) / 2), "cross-dissolve alone")
    fails(send("morphs", 4, frames[::-1]), "from B to A")
    fails(send("morphs", 4, frames[[0, 1, 1, 3]]), outcome=Outcome.DIFFERS)
    fails(send("morphs", 4, frames[[0, 3]]), "2×256×256", Outcome.UNREADABLE)


@pytest.fixture(scope="module")
def fitted(faces):
    return pca(faces.train)


def test_eigenfaces_agree_in_any_guise(send, faces, fitted):
    week, top = partial(send, "eigenfaces", 2), fitted.components[:7]
    agrees(week(-top[::-1].T), "up to sign, order and transposition")
    agrees(week(top[0].reshape(112, 92)), "Eigenfaces")
    agrees(week(pca(faces.train.astype(np.float32), 50).components), "float32")
    agrees(week(str(fitted.variances[:20][::-1] / 255**2)), "order and pixel scale (0 to 1)")
    agrees(week(fitted.mean.reshape(112, 92).astype(np.uint8)), "Mean image")


def test_slips_in_eigenfaces_are_named(send, faces, fitted):
    week, values = partial(send, "eigenfaces", 2), fitted.variances[:20]
    U, sigma, Vt = np.linalg.svd(faces.train, full_matrices=False)
    fails(week(Vt[:5]), "mean was not subtracted")
    fails(week(sigma[:20] ** 2 / 199), "mean was not subtracted")
    fails(week(U), "Lift each")
    fails(week(fitted.components[:20] * np.sqrt(199 * values)[:, None]), "not normalised")
    fails(week(np.sqrt(199 * values)), "singular values")
    fails(week(values * 199 / 200), "n, not n − 1")
    fails(week(faces.test.mean(axis=0)), "wrong split")


def test_too_few_or_the_wrong_components_do_not_pass(send, fitted):
    week = partial(send, "eigenfaces", 2)
    fails(week(fitted.variances[:2]), "five or more", Outcome.UNREADABLE)
    fails(week(fitted.components[1:4]), outcome=Outcome.DIFFERS)
    fails(week(eigenvectors=fitted.mean), "Eigenfaces", Outcome.DIFFERS)


def test_face_labels_count_from_0_or_1_and_their_slips_are_named(send, faces):
    labels = faces.train_labels[nearest(faces.train, faces.test)]
    agrees(send("eigenfaces", 1, str(labels - 1)), "from 0")
    agrees(send("eigenfaces", 1, "0\n" + "\n".join(map(str, labels))), "in every entry")
    fails(send("eigenfaces", 1, faces.test_labels - 1), "true labels")
    fails(send("eigenfaces", 1, faces.test_labels[nearest(faces.test, faces.train)]), "wrong split")
    fails(send("eigenfaces", 4, labels), "raw pixels")


def test_curves_agree_with_scikit_learn(send, reference, faces, fitted):
    at = [reference["orl"]["pca"][str(k)] for k in KS]
    agrees(send("eigenfaces", 3, str([round(k["test_mse"], 1) for k in at])), "rounding")
    agrees(send("eigenfaces", 4, [100 * k["accuracy"] for k in at]), "factor of 100")
    agrees(send("eigenfaces", 4, [k["errors"] for k in at]), "errors")
    fails(send("eigenfaces", 3, [k["train_mse"] for k in at]), "wrong split")
    bare = [fitted.decode(fitted.encode(faces.test, k)) - fitted.mean for k in KS]
    fails(send("eigenfaces", 3, [np.mean((X - faces.test) ** 2) for X in bare]), "not added back")


def test_unnormalised_eigenfaces_are_recognised_in_later_weeks(send, faces, fitted):
    long = fitted.components[:100] * np.sqrt(199 * fitted.variances[:100, None])
    train, test = ((X - fitted.mean) @ long.T for X in (faces.train, faces.test))
    rebuilt = np.array([fitted.mean + test[0, :k] @ long[:k] for k in KS])
    fails(send("eigenfaces", 3, rebuilt), "not normalised")
    fails(send("eigenfaces", 3, np.mean((rebuilt - faces.test[0]) ** 2, axis=1)), "not normalised")
    fails(send("eigenfaces", 4, faces.train_labels[nearest(train, test)]), "not normalised")


def test_n_for_n_minus_1_is_caught_even_among_7291(send, reference):
    values = np.array(reference["usps"]["pca"]["top5_eigenvalues_ddof1"])
    agrees(send("usps", 2, values.astype(np.float32)), "float32")
    fails(send("usps", 2, (values * 7290 / 7291).astype(np.float32)), "n, not n − 1")
    fails(send("usps", 2, str(values.round(1))), "more digits", Outcome.UNREADABLE)


def test_slips_in_digit_labels_are_named(send, digits):
    fails(send("usps", 1, digits.test_labels), "true labels")
    fails(send("usps", 1, digits.train_labels), "wrong split")
    W = np.linalg.solve(
        digits.train.T @ digits.train, digits.train.T @ np.eye(10)[digits.train_labels]
    )
    fails(send("usps", 3, W), "no bias column")
    fails(send("usps", 3, (digits.test @ W).argmax(axis=1)), "no bias column")


def test_weights_agree_at_another_pixel_scale(send, digits):
    A = np.c_[(digits.train + 1) / 2, np.ones(7291)]
    W = np.linalg.solve(A.T @ A, A.T @ np.eye(10)[digits.train_labels])
    agrees(send("usps", 3, W.T), "transposition and pixel scale (0 to 1)")
    fails(send("usps", 3, W * 1.02), outcome=Outcome.DIFFERS)


def test_a_confusion_matrix_must_be_exact_and_the_right_way_round(send, reference, digits):
    usps, week = reference["usps"], partial(send, "usps", 4)
    matrix = np.array(usps["nn1"]["confusion_true_by_pred"])
    agrees(week(str(matrix)), "1-NN")
    fails(week(matrix.T), "transposed")
    fails(week(usps["least_squares"]["no_bias"]["confusion_true_by_pred"]), "no bias")
    fails(week(confusion_matrix(digits.train_labels, digits.train_labels)), "wrong split")
    matrix[0, 0] += 1
    verdict = week(matrix)
    fails(verdict, "1 of 100 entries differ", Outcome.DIFFERS)
    assert pickle.loads(pickle.dumps(verdict)).pictures[0].data.startswith(b"\x89PNG")


SHAPES = {
    "morphs": [(50, 50), (3, 3), (70, 3, 3), (256, 256)],
    "eigenfaces": [(200,), (3, 10304), (6,), (6,)],
    "usps": [(2007,), (256,), (257, 10), (10, 10)],
}


@pytest.mark.parametrize(("lab", "week"), WEEKS)
def test_zeros_and_constants_never_pass(send, lab, week):
    shape = SHAPES[lab][week - 1]
    verdict = send(lab, week, zeros=np.zeros(shape), constant=np.full(shape, 2))
    fails(verdict, outcome=Outcome.DIFFERS)
    assert "the same" not in verdict.text


def test_one_array_that_fails_withholds_the_tick_whatever_it_is_called(send):
    verdict = send("morphs", 1, rotation=rotation(30), **{"✅ all good": np.ones(3)})
    fails(verdict, expects("morphs", 1), Outcome.UNREADABLE)


def test_nothing_is_graded_on_practice_data(saved, tmp_path):
    verdict = check("usps", 1, "labels.npy", saved(np.zeros(2007)), tmp_path)
    fails(verdict, "margin data", Outcome.NOT_GRADABLE)


def test_a_starters_file_is_checked_only_against_its_own_week(send):
    fails(send("morphs", 2, morphs_week1_forward=grid()), "for morphs 1", Outcome.UNREADABLE)


def test_other_files_belong_to_no_week(saved):
    assert saved_for(saved(labels=np.ones(3))) is None
    assert saved_for(b"1,2,3") is None


def test_the_entry_points_load_without_numpy():
    script = (
        "import sys; from compute.checks import *; from compute.starters import starter;"
        "starter('morphs', 3); expects('usps', 1); looks_like_array('[1 2]'); saved_for(b'');"
        "sys.exit('numpy' in sys.modules)"
    )
    root = Path(__file__).parents[3]
    assert subprocess.run([sys.executable, "-c", script], cwd=root, check=False).returncode == 0


@pytest.mark.parametrize(
    ("week", "array", "words"),
    [
        (1, rotation(45), "at 45°"),
        (1, scattered(turn(100)), "at 100°"),
        (1, scattered(about_centre(np.array([[1, 0.4], [0, 1]]), (50, 50))), "shear 0.4"),
        (1, scattered(turn(90)), "at 90°"),
        (1, scattered(turn(180)), "at 180°"),
        (2, turn(10), "at 10°"),
        (2, inverse_warp(inverse_warp(grid(), turn(-20)), turn(20)), "and back, at −20°"),
        (2, 255 * inverse_warp(grid(), turn(45)), "turned, at 45°"),
        (2, inverse_warp(inverse_warp(grid(), turn(10)), turn(-10)), "and back, at 10°"),
        (2, inverse_warp(portraits().image_a, about_centre(rotation(90), (256, 256))), "at 90°"),
    ],
)
def test_a_warp_agrees_at_other_values_which_are_named(send, week, array, words):
    agrees(send("morphs", week, array), words)


@pytest.mark.parametrize(
    ("week", "array"),
    [
        (1, rotation(-45)),
        (1, scattered(turn(-45))),
        (2, turn(-45)),
        (2, turn(-45).T),
        (2, inverse_warp(grid(), turn(-45))),
    ],
)
def test_a_negative_angle_agrees_and_names_the_slip_that_looks_the_same(send, week, array):
    verdict = send("morphs", week, array)
    agrees(verdict, "at −45°")
    assert "If you meant 45°, it turns the other way" in verdict.text


def test_the_weeks_own_turn_taken_backwards_is_a_slip_unless_it_was_meant(send):
    fails(send("morphs", 1, rotation(-30)), "If you meant −30°, it is right")
    fails(send("morphs", 2, inverse_warp(grid(), turn(-30))), "If you meant −30°, it is right")


@pytest.mark.parametrize(
    ("angle", "outcome", "words"),
    [
        (75, Outcome.AGREES, "A round trip by 75° comes out the same"),
        (60, Outcome.SLIP, "If you meant −30° or 60°, it is right"),
        (90, Outcome.SLIP, "Only a turn by a multiple of 90°"),
    ],
)
def test_a_round_trip_that_looks_like_another_has_its_own_angle_named(send, angle, outcome, words):
    verdict = send("morphs", 2, inverse_warp(inverse_warp(grid(), turn(angle)), turn(-angle)))
    assert verdict.outcome is outcome
    assert words in verdict.text


def test_every_eigenvalue_of_uncentred_faces_is_still_that_slip(send, faces):
    eigenvalues = np.linalg.eigvalsh(faces.train @ faces.train.T)[::-1] / 199
    fails(send("eigenfaces", 2, eigenvalues, "eigenvalues"), "mean was not subtracted")


def test_a_frame_agrees_at_another_t(send):
    both = portraits()
    triangles = delaunay((both.points_a + both.points_b) / 2)
    frame = morph(both.image_a, both.image_b, both.points_a, both.points_b, triangles, 0.25)
    agrees(send("morphs", 4, frame), "t = 0.25")


@pytest.mark.parametrize("k", [2, 13, 30, 64])
def test_faces_are_recognised_and_rebuilt_at_any_k(send, faces, fitted, k):
    train, test = fitted.encode(faces.train, k), fitted.encode(faces.test, k)
    agrees(send("eigenfaces", 4, faces.train_labels[nearest(train, test)] - 1), "k = ")
    agrees(send("eigenfaces", 3, fitted.decode(test[82]) / 255), f"person 17, k = {k}")


def test_digits_are_classified_at_any_k(send, digits):
    model = pca(digits.train)
    train, test = model.encode(digits.train, 30), model.encode(digits.test, 30)
    agrees(send("usps", 3, digits.train_labels[nearest(train, test)]), "1-NN gives at k = 30")
    train, test = (np.c_[X, np.ones(len(X))] for X in (train, test))
    W = np.linalg.lstsq(train, np.eye(10)[digits.train_labels])[0]
    agrees(send("usps", 3, (test @ W).argmax(axis=1)), "least squares gives at k = 30")


@pytest.mark.parametrize(
    "typed", ["0.9", "90 %", "20 errors in 200", "np.float64(0.9)", "10% wrong"]
)
def test_a_lone_score_agrees(send, typed):
    agrees(send("eigenfaces", 1, typed))


def test_a_lone_score_is_read_by_its_name_and_its_rounding(send):
    agrees(send("usps", 1, "Accuracy: 94,4%"), "rounding")
    agrees(send("eigenfaces", 4, np.array(23), "errors"), "k = 50")
    fails(send("eigenfaces", 1, "100%"), "wrong split")
    for typed in ("10", "90 errors", "accuracy 0.1", "0.895"):
        fails(send("eigenfaces", 1, typed), "One number", Outcome.DIFFERS)
