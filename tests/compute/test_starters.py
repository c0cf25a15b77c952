# The answers are plain functions that use the notebooks' own variables.
# ruff: noqa: F821, N805
import ast
import hashlib
import inspect
import sys
import textwrap
import threading
import urllib.request
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

from compute.checks import Outcome, check, saved_for
from compute.checks.catalogue import WEEKS
from compute.datasets.sources import ORL, USPS
from compute.starters import starter

BLANK = 'raise NotImplementedError("Your turn")'
real_urlopen = urllib.request.urlopen


class Learner:
    """Answers to the blanks, written from the notebooks' words alone and pasted in as source."""

    def rotation(degrees):
        c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        return np.array([[c, -s], [s, c]])

    def forward_warp(image, M):
        warped, middle = np.zeros_like(image), (len(image) - 1) / 2
        for y, x in np.ndindex(image.shape):
            u, v = (round(value + middle) for value in M @ [x - middle, y - middle])
            if 0 <= u < len(image) and 0 <= v < len(image):
                warped[v, u] = image[y, x]
        return warped

    def turn_about_centre(degrees, shape):
        c, s, middle = np.cos(np.radians(degrees)), np.sin(np.radians(degrees)), (shape[0] - 1) / 2
        shift = np.array([[1, 0, middle], [0, 1, middle], [0, 0, 1]])
        return shift @ [[c, -s, 0], [s, c, 0], [0, 0, 1]] @ np.linalg.inv(shift)

    def inverse_warp(image, A):
        warped, back = np.zeros_like(image), np.linalg.inv(A)
        for y, x in np.ndindex(image.shape):
            u, v, _ = (back @ [x, y, 1]).tolist()
            for i in (int(u // 1), int(u // 1) + 1):
                for j in (int(v // 1), int(v // 1) + 1):
                    if 0 <= i < len(image) and 0 <= j < len(image):
                        warped[y, x] += (1 - abs(u - i)) * (1 - abs(v - j)) * image[j, i]
        return warped

    def affine_map(source, destination):
        return np.linalg.solve(np.c_[source, np.ones(3)], np.c_[destination, np.ones(3)]).T

    def morph(t):
        shape = (1 - t) * points_a + t * points_b
        first, second = mesh_warp(image_a, points_a, shape), mesh_warp(image_b, points_b, shape)
        return (1 - t) * first + t * second

    def nearest_labels(train, labels, test):
        return labels[((train**2).sum(axis=1) - 2 * test @ train.T).argmin(axis=1)]

    def principal_components(X, k):
        Xc, wide = X - X.mean(axis=0), len(X) < X.shape[1]
        values, vectors = np.linalg.eigh(Xc @ Xc.T if wide else Xc.T @ Xc)
        top = vectors[:, ::-1][:, :k].T @ Xc if wide else vectors[:, ::-1][:, :k].T
        top = top / np.linalg.norm(top, axis=1, keepdims=True)
        return X.mean(axis=0), values[::-1][:k] / (len(X) - 1), top

    def reconstruct(X, mean, top):
        return mean + (X - mean) @ top.T @ top

    def recognise(k):
        train, test = ((X - mean) @ components[:k].T for X in (X_train, X_test))
        return y_train[np.linalg.norm(test[:, None] - train, axis=2).argmin(axis=1)]

    def fit(X, labels):
        A = np.c_[np.ones(len(X)), X]
        return np.linalg.solve(A.T @ A, A.T @ np.eye(10)[labels])

    def predict(X, W):
        return (W[0] + X @ W[1:]).argmax(axis=1)

    def confusion_matrix(true, predicted):
        return [[np.sum((true == i) & (predicted == j)) for j in range(10)] for i in range(10)]


def filled(cell):
    blanks = [node.name for node in ast.parse(cell).body] if BLANK in cell else []
    answers = [textwrap.dedent(inspect.getsource(getattr(Learner, name))) for name in blanks]
    return "\n".join([cell, *answers])


def notebook(lab, week):
    return nbformat.reads(starter(lab, week)[1].decode(), as_version=4)


def code(lab, week):
    return [cell.source for cell in notebook(lab, week).cells if cell.cell_type == "code"]


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """An empty folder, no screen, and no way to reach the real addresses."""

    def loopback_only(url, **options):
        assert url.startswith("http://127.0.0.1:")
        return real_urlopen(url, **options)

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MARGIN_DATASETS", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(urllib.request, "urlopen", loopback_only)
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", partial(plt.close, "all"))


@pytest.mark.parametrize(("lab", "week"), WEEKS)
def test_a_starter_passes_once_its_blanks_are_filled_and_not_before(
    lab, week, request, tmp_path, monkeypatch
):
    folder = tmp_path if lab == "morphs" else request.getfixturevalue("datasets_folder")
    monkeypatch.setenv("MARGIN_DATASETS", str(folder))
    cells, names, saved = code(lab, week), {}, tmp_path / f"{lab}-week{week}.npz"
    blank = next(index for index, cell in enumerate(cells) if BLANK in cell)
    exec("\n".join(cells[:blank]), names)

    with pytest.raises(NotImplementedError):
        exec("\n".join(cells[blank:]), dict(names))
    with pytest.raises((NotImplementedError, NameError)):
        exec("\n".join([cells[blank], cells[-1]]), dict(names))
    assert not saved.exists()

    exec("\n".join(map(filled, cells[blank:])), names)
    assert saved_for(saved.read_bytes()) == (lab, week)
    verdict = check(lab, week, saved.name, saved.read_bytes(), folder)
    assert verdict.outcome is Outcome.AGREES, verdict.text


@pytest.mark.parametrize(("lab", "week"), WEEKS)
def test_a_starter_is_valid_and_needs_only_numpy_and_matplotlib(lab, week):
    nbformat.validate(notebook(lab, week))
    modules = {
        (getattr(node, "module", None) or node.names[0].name).split(".")[0]
        for node in ast.walk(ast.parse("\n".join(code(lab, week))))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert modules - sys.stdlib_module_names == {"numpy", "matplotlib"}


@pytest.mark.parametrize(("lab", "source"), [("usps", USPS), ("eigenfaces", ORL)])
def test_a_starter_knows_the_digest_and_both_addresses(lab, source):
    listing = next(cell for cell in code(lab, 1) if cell.startswith("FILES"))
    assert ast.literal_eval(listing.removeprefix("FILES = ")) == {
        file.name: {"sha256": file.sha256, "urls": [site + file.name for site in file.sites]}
        for file in source.files
    }


@pytest.fixture
def fetch_from(tmp_path_factory):
    """The notebooks' fetch, pointed at paths on a server that has a `good` and a `bad` file."""
    site = tmp_path_factory.mktemp("site")
    (site / "good").write_bytes(b"digits")
    (site / "bad").write_bytes(b"a login page")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def fetch(*paths):
        urls = [f"http://127.0.0.1:{server.server_port}/{path}" for path in paths]
        names = {"FILES": {"data": {"sha256": hashlib.sha256(b"digits").hexdigest(), "urls": urls}}}
        exec(next(cell for cell in code("usps", 1) if "def fetch" in cell), names)
        return names["fetch"]("data")

    yield fetch
    server.shutdown()
    server.server_close()


def test_the_mirror_replaces_a_damaged_copy_when_the_publisher_fails(fetch_from, tmp_path):
    (tmp_path / "data").write_bytes(b"dig")
    assert fetch_from("absent", "bad", "good").read_bytes() == b"digits"


def test_a_file_beside_the_notebook_is_not_downloaded(fetch_from, tmp_path):
    (tmp_path / "data").write_bytes(b"digits")
    assert fetch_from().read_bytes() == b"digits"


def test_a_download_with_the_wrong_digest_is_not_kept(fetch_from, tmp_path):
    with pytest.raises(RuntimeError, match="Put data beside this notebook"):
        fetch_from("bad")
    assert not (tmp_path / "data").exists()
