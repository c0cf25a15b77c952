import pickle
import re
from functools import cache, reduce
from io import BytesIO
from operator import getitem

import av
import numpy as np
import pytest
from PIL import Image

from compute.datasets.load import portraits
from compute.labs import entry
from compute.labs.catalog import EXPERIMENTS

# What each value must equal in reference.json, at the default parameters.
EXPECTED = {
    "morphs 1": {"holes": "warp/grid/forward_round_holes_in_disc"},
    "morphs 2": {"grid_rmse": "warp/grid/rmse", "portrait_rmse": "warp/portrait_a/rmse"},
    "morphs 3": {"triangles": "warp/delaunay_mean_mesh/triangles"},
    "morphs 4": {"flipped": "warp/delaunay_mean_mesh/flipped_over_30_frames"},
    "eigenfaces 1": {"errors": "orl/pixel_nn1/errors", "accuracy": "orl/pixel_nn1/accuracy"},
    "eigenfaces 2": {"first_variance": "orl/pca/1/cumulative_variance"},
    "eigenfaces 3": {"mse": "orl/pca/50/test_mse", "train_mse": "orl/pca/50/train_mse"},
    "eigenfaces 4": {"errors": "orl/pca/50/errors", "city_block_errors": "orl/pixel_nn1_l1/errors"},
    "eigenfaces fisherfaces": {"errors": "orl/fisherfaces/50/sw_whitened/errors"},
    "eigenfaces kernel": {"pca_errors": "orl/pca/50/errors"},
    "usps 1": {"errors": "usps/nn1/errors", "accuracy": "usps/nn1/accuracy"},
    "usps 2": {"variance": "usps/pca/50/cumulative_variance", "mse": "usps/pca/50/test_mse"},
    "usps 3": {
        "errors": "usps/least_squares/bias/errors",
        "pca_errors": "usps/pca/50/ls_bias/errors",
        "neighbour_errors": "usps/pca/50/nn1/errors",
    },
    "usps 4": {"errors": "usps/least_squares/bias/errors"},
    "usps ridge": {"errors": "usps/ridge/100/bias/errors"},
    "usps logistic": {"errors": "usps/logistic/0.1/errors"},
    "usps tangent": {
        "errors": "usps/tangent/two_sided_top100_prefilter/errors",
        "blurred_errors": "usps/tangent/smoothed_euclid/errors",
    },
    "usps subspace": {"errors": "usps/subspace/signed/10/errors"},
}


@cache
def run(name, folder, **parameters):
    return entry.run(*name.split(), parameters, folder)


@pytest.fixture(scope="session")
def empty(tmp_path_factory):
    return tmp_path_factory.mktemp("no-data")


def assert_fit_to_send(report):
    text = "\n".join([*report.lines, report.verified, report.notice])
    assert len(text) < 900
    assert not re.search(r"\b(nan|inf)\b|np\.(int|float)", text)
    assert re.search(r"×10⁻(⁷|⁸|⁹|..)|the last bit", report.verified)
    assert not re.search(r"×10(?!⁻)|×10⁻[¹²³⁴⁵⁶](?![⁰¹²³⁴⁵⁶⁷⁸⁹])", report.verified)
    assert report.values
    assert {type(value) for value in report.values.values()} <= {int, float}
    assert b"numpy" not in pickle.dumps(report)
    assert 1 <= len(report.pictures) == len({picture.name for picture in report.pictures}) <= 3
    for picture in report.pictures:
        assert 40 < len(picture.alt) <= 1024
        assert ("Practice data" in picture.alt) == report.practice
        if picture.name.endswith(".png"):
            pixels = np.asarray(Image.open(BytesIO(picture.data)).convert("RGB"))
            edges = pixels[:4], pixels[-4:], pixels[:, :4], pixels[:, -4:]
            assert all(edge.min() == 255 for edge in edges), f"{picture.name} is clipped"


@pytest.mark.parametrize("name", EXPECTED)
def test_values_match_the_reference(name, datasets_folder, reference):
    report = run(name, datasets_folder)
    for value, path in EXPECTED[name].items():
        expected = reduce(getitem, path.split("/"), reference)
        assert report.values[value] == pytest.approx(expected, rel=1e-9)
    assert not report.practice
    assert_fit_to_send(report)


@pytest.mark.parametrize(("lab", "part"), EXPERIMENTS)
def test_every_experiment_runs_without_the_data_at_its_lowest_parameters(lab, part, empty):
    experiment = EXPERIMENTS[lab, part]
    lowest = {parameter.name: parameter.bounds[0] for parameter in experiment.parameters}
    report = run(f"{lab} {part}", empty, **lowest)
    assert report.practice == bool(experiment.source.files) == ("practice" in report.dataset)
    assert_fit_to_send(report)


@pytest.mark.parametrize(
    "name", ["morphs 1", "morphs 3", "eigenfaces 3", "eigenfaces blend", "usps 2", "usps ridge"]
)
def test_the_highest_parameters_fit_too(name, empty):
    parameters = EXPERIMENTS[tuple(name.split())].parameters
    assert_fit_to_send(run(name, empty, **{p.name: p.bounds[1] for p in parameters}))


def test_descent_reaches_the_reference_loss(datasets_folder, reference):
    expected = reference["usps"]["logistic"]["0.1"]["objective"]
    assert run("usps logistic", datasets_folder).values["loss"] == pytest.approx(expected, abs=1e-5)


def test_a_lighting_ramp_moves_side_light_from_fourth_to_first(datasets_folder):
    plain, lit = (run("eigenfaces 2", datasets_folder, **more) for more in ({}, {"light": 60}))
    assert (plain.values["lighting_component"], lit.values["lighting_component"]) == (4, 1)
    assert "hair" in plain.notice
    assert "taken over" in lit.notice


@pytest.mark.parametrize(
    ("t", "verdict"),
    [(0.49, "as person 1."), (0.5, "tie between persons 1 and 8."), (0.51, "as person 8.")],
)
def test_a_blend_is_named_after_its_nearer_end_and_is_a_tie_halfway(t, verdict, datasets_folder):
    assert run("eigenfaces blend", datasets_folder, t=t).lines[-1].endswith(verdict)


def test_three_failures_are_explained(datasets_folder):
    lines = run("eigenfaces 4", datasets_folder).lines
    assert [line.split(":")[0] for line in lines[3:]] == [
        "Person 5, shot 10, was taken for 40",
        "Person 9, shot 7, was taken for 38",
        "Person 10, shot 10, was taken for 38",
    ]


def test_each_classifier_has_its_own_worst_pair(datasets_folder):
    text = " ".join(run("usps 4", datasets_folder).lines)
    assert re.search(r"Least squares.*3↔5, mixed up 28 .*1-NN.*4↔9, mixed up 10 ", text)


def test_a_quarter_turn_is_not_said_to_leave_holes_or_blur(empty):
    forward = run("morphs 1", empty, angle=90, scale=0.5)
    assert (forward.values["holes"], forward.values["scale_holes"]) == (0, 0)
    assert "fill them all" in forward.notice
    assert "nothing blurs" in run("morphs 2", empty, angle=90).notice


@pytest.mark.filterwarnings("error")
def test_the_film_runs_from_one_portrait_to_the_other_in_30_h264_frames(empty):
    film = entry.run("morphs", "4", {}, empty).pictures[0]
    with av.open(BytesIO(film.data)) as container:
        codec = container.streams.video[0].codec_context
        assert (film.name, codec.name, codec.pix_fmt) == ("morph.mp4", "h264", "yuv420p")
        frames = [frame.to_image().convert("L") for frame in container.decode(video=0)]
    assert len(frames) == 30
    for frame, image in ((frames[0], portraits().image_a), (frames[-1], portraits().image_b)):
        shown = frame.resize(image.shape, box=(0, 0, frame.width, frame.width))
        assert np.abs(np.asarray(shown) / 255 - image).mean() < 0.02


@pytest.mark.parametrize(
    ("name", "parameters", "words"),
    [
        ("morphs 1", {"scale": 1.125}, "Scale ×1.125,"),
        ("morphs 2", {"angle": -0.004}, "of −0.004°"),
        ("eigenfaces blend", {"t": 0.499}, "At t = 0.499,"),
        ("usps ridge", {"penalty": 0.001}, "λ = 0.001:"),
        ("usps ridge", {"penalty": 100_000}, "λ = 100,000:"),
    ],
)
def test_a_parameter_is_repeated_as_it_was_given(name, parameters, words, empty):
    assert words in " ".join(run(name, empty, **parameters).lines)


def test_alt_text_describes_no_eigenface_that_is_not_shown(empty):
    few, many = (run("eigenfaces 2", empty, light=0, k=k).pictures[0].alt for k in (1, 10))
    assert "left against right" not in few
    assert "left against right" in many
