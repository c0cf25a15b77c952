"""Fetching the data sets, on first use and by `margin data`, from a server on loopback."""

import asyncio
import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from bot.chat import data
from bot.cli import cli
from bot.commands.lab import results
from compute import experiments
from compute.datasets import sources
from compute.datasets.sources import File, Source, missing
from compute.experiments.experiment import Solution
from compute.labs.catalog import EXPERIMENTS
from compute.labs.report import Report
from tests.doubles.worker import ThreadWorker

pytestmark = pytest.mark.on("terminal")
BODY = b"0 1 2 3\n" * 1000


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked += 1
        self.server.answering.wait(5)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    """Serves the only data set that there is to download."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as site:
        site.asked, site.body, site.answering = 0, BODY, threading.Event()
        site.answering.set()
        address = f"http://127.0.0.1:{site.server_port}/"
        file = File("tiny.txt", hashlib.sha256(BODY).hexdigest(), len(BODY), (address,))
        site.source = Source("tiny digits", "By their makers.", (file,))
        monkeypatch.setattr(sources, "DOWNLOADS", (site.source,))
        experiment = replace(EXPERIMENTS["usps", "1"], source=site.source)
        monkeypatch.setattr(results, "EXPERIMENTS", {("usps", "1"): experiment})
        threading.Thread(target=site.serve_forever, args=(0.005,)).start()
        yield site
        site.answering.set()
        site.shutdown()


class Looking(ThreadWorker):
    """Reports only whether the data was there."""

    async def _run(self, job):
        practice = bool(missing(job.args[-1]))
        empty = {"lines": (), "verified": "", "notice": "", "pictures": (), "values": {}}
        return Report(dataset="tiny digits", practice=practice, **empty)


@pytest.fixture
async def online(bot, site):
    bot.worker = Looking()
    await bot.restart(download=True)


async def until_told(person, words):
    async with asyncio.timeout(5):
        while words not in person.history:  # noqa: ASYNC110
            await asyncio.sleep(0.002)


async def test_without_downloads_a_week_runs_on_practice_data_and_says_how_to_mend_that(me):
    heard = await me.say("/lab eigenfaces 1")
    assert "practice data" in heard
    assert "margin data" in heard
    assert "Olivetti" not in heard
    assert heard.files


@pytest.mark.usefixtures("online")
async def test_one_download_serves_all_who_ask_and_delays_nobody_else(me, bot, site):
    site.answering.clear()
    people = [me, bot.person("ana")]
    asking = asyncio.gather(*(each.say("/lab usps 1") for each in people))
    for each in people:
        await until_told(each, "Downloading the tiny digits")
    assert "Eigenfaces 1/4" in await bot.person("ben").say("/lab")
    site.answering.set()
    for heard in await asking:
        assert "By their makers" in heard
    assert "Downloading" not in await me.say("/lab usps 1")
    assert site.asked == 1


@pytest.mark.usefixtures("online")
async def test_a_failed_download_is_retried_only_after_an_hour(me, site):
    site.body = b"not the published bytes"
    for _ in range(2):
        heard = await me.say("/lab usps 1")
        assert "practice data" in heard
        assert "could not download" in heard
    assert site.asked == 1
    site.body = BODY
    await me.wait(hours=1)
    assert "practice data" not in await me.say("/lab usps 1")


@pytest.mark.usefixtures("online")
async def test_a_slow_download_is_not_waited_for(me, site, monkeypatch):
    monkeypatch.setattr(data, "PATIENCE_SECONDS", 0.01)
    site.answering.clear()
    assert "still downloading" in await me.say("/lab usps 1")
    site.answering.set()
    async with asyncio.timeout(5):
        while "practice data" in await me.say("/lab usps 1"):  # noqa: ASYNC110
            await asyncio.sleep(0.002)
    assert site.asked == 1


async def test_a_prediction_fetches_the_data_before_it_is_graded(me, bot, site, monkeypatch):
    def solve(_name, _parameters, folder, **_):
        return Solution({"accuracy": 0.9}, practice=bool(missing(folder)))

    monkeypatch.setattr(experiments, "solve", solve)
    monkeypatch.setattr(experiments, "needs_worker", lambda _name: False)
    await bot.restart(download=True)
    await me.say("/quiz predict-usps-1")
    await me.say("90%")
    heard = await me.tap("Certain")
    assert "Downloading" in heard
    assert "✅" in heard


@pytest.fixture
def margin_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.logs.set_up", lambda *_: None)
    return lambda download="true": CliRunner().invoke(
        cli, ["data"], env={"MARGIN_HOME": str(tmp_path), "MARGIN_DOWNLOAD": download}
    )


def test_margin_data_fetches_only_what_is_missing_or_damaged(margin_data, site, tmp_path):
    copy = tmp_path / "datasets" / "tiny.txt"
    assert [margin_data().exit_code, margin_data().exit_code, site.asked] == [0, 0, 1]
    copy.write_bytes(BODY[:-1])
    assert "digests are right" in margin_data().output
    assert copy.read_bytes() == BODY


def test_margin_data_keeps_nothing_of_a_wrong_file(margin_data, site, tmp_path):
    site.body = BODY[::-1]
    result = margin_data()
    assert result.exit_code == 1
    assert "not the published one" in result.output
    assert list((tmp_path / "datasets").iterdir()) == []


def test_margin_data_obeys_the_switch(margin_data, site):
    result = margin_data(download="false")
    assert (result.exit_code, site.asked) == (1, 0)
    assert "copy tiny.txt into" in result.output
