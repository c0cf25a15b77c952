import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from compute.datasets import download as downloading
from compute.datasets.download import DownloadError, download
from compute.datasets.sources import File

BODY = bytes(range(256)) * 600
FILE = File("digits.gz", hashlib.sha256(BODY).hexdigest(), len(BODY), ())


class Site(BaseHTTPRequestHandler):
    """The first part of the path says how this site behaves."""

    def do_GET(self):
        manner = self.path.split("/")[1]
        self.server.asked.append(manner)
        if manner == "gone":
            return self.send_error(404)
        if manner == "silent":
            return self.rfile.read(1)
        self.send_response(200)
        if manner != "endless":
            self.send_header("Content-Length", str(len(BODY)))
        if manner == "encoded":
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        while manner == "endless":
            self.wfile.write(BODY)
        return self.wfile.write({"cut": BODY[:999], "altered": BODY[::-1]}.get(manner, BODY))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.asked = []
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def at(server):
    def file(*manners):
        sites = tuple(f"http://127.0.0.1:{server.server_port}/{manner}/" for manner in manners)
        return replace(FILE, sites=sites)

    return file


def test_the_mirror_is_left_alone_when_the_publisher_answers(tmp_path, server, at, capsys):
    download(tmp_path / "new" / "folder", [at("good", "mirror")])
    assert (tmp_path / "new" / "folder" / FILE.name).read_bytes() == BODY
    assert server.asked == ["good"]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("manner", ["gone", "cut", "altered", "endless"])
def test_the_mirror_makes_up_for_a_failing_publisher(tmp_path, at, manner):
    download(tmp_path, [at(manner, "good")])
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [BODY]


def test_a_failure_names_each_cause_and_leaves_nothing(tmp_path, at):
    with pytest.raises(DownloadError, match=r"digits\.gz.*404.*not the published one"):
        download(tmp_path, [at("gone", "cut")])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("manner", "limit", "seconds"),
    [("silent", "SILENCE_SECONDS", 0.05), ("good", "FILE_SECONDS", -1)],
)
def test_a_slow_site_is_given_up(tmp_path, at, monkeypatch, manner, limit, seconds):
    monkeypatch.setattr(downloading, limit, seconds)
    with pytest.raises(DownloadError, match="timed out"):
        download(tmp_path, [at(manner)])
    assert not list(tmp_path.iterdir())


def test_one_failure_does_not_stop_the_next_file(tmp_path, at):
    with pytest.raises(DownloadError, match="lost"):
        download(tmp_path, [replace(at("gone"), name="lost"), at("good")])
    assert FILE.is_in(tmp_path)


def test_a_file_announced_as_gzip_is_kept_as_it_is(tmp_path, at):
    download(tmp_path, [at("encoded")])
    assert FILE.is_in(tmp_path)


def test_a_damaged_copy_is_replaced_and_a_sound_one_kept(tmp_path, server, at):
    (tmp_path / FILE.name).write_bytes(BODY[::-1])
    assert not FILE.is_in(tmp_path)
    download(tmp_path, [at("good"), at("again")])
    assert FILE.is_in(tmp_path)
    assert server.asked == ["good"]


def test_a_folder_that_cannot_be_written_is_a_download_error(tmp_path, at):
    (tmp_path / "file").touch()
    with pytest.raises(DownloadError, match=r"digits\.gz"):
        download(tmp_path / "file" / "folder", [at("good")])


def test_the_progress_bar_names_the_file(tmp_path, at, capsys):
    download(tmp_path, [at("good")], progress_bar=True)
    shown = capsys.readouterr().out
    assert FILE.name in shown
    assert "100%" in shown
