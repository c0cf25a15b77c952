"""`/lab`: its card, its pages and its results."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest

from bot.chat.message import Address
from bot.commands.lab import parameters
from bot.worker import WorkerError
from compute.labs.catalog import EXPERIMENTS, LABS
from compute.labs.report import Report
from content.lesson import load_lessons
from content.model import BUILT_IN
from content.track import load_tracks
from tests.doubles.worker import ThreadWorker

pytestmark = pytest.mark.on("terminal")
CONTENT = [lab for track in load_tracks() for lab in track.labs]


class Echo(ThreadWorker):
    """Reports what it was asked to run, so that reading a request costs no mathematics."""

    def __init__(self):
        super().__init__()
        self.jobs = []
        self.free = asyncio.Event()
        self.free.set()

    async def _run(self, job):
        self.jobs.append(job.args[:3])
        await self.free.wait()
        return Report(dataset="", lines=(), verified="", notice="", pictures=(), values={})


@pytest.fixture
async def echo(bot):
    bot.worker = Echo()
    await bot.restart()
    return bot.worker


def test_the_content_and_the_experiments_name_the_same_parts():
    parts = {
        lab.id: [*(str(n + 1) for n in range(len(lab.weeks))), *(e.id for e in lab.extensions)]
        for lab in CONTENT
    }
    assert {lab: parts[lab] for lab in LABS} == {lab: list(it) for lab, it in LABS.items()}


def test_every_value_on_offer_is_read_back_as_it_was_meant():
    for experiment in EXPERIMENTS.values():
        for each in experiment.parameters:
            for value in (*each.suggested, *each.bounds):
                values = experiment.settle({each.name: value})
                typed = parameters.written(experiment, values)
                assert parameters.read(experiment, typed, "") == values


def test_the_bot_and_its_downloader_load_without_numpy():
    script = (
        "import sys, compute.datasets.download; from bot import app, commands;"
        "app.Registry.of_package(commands);"
        "sys.exit(str({'numpy', 'matplotlib', 'PIL', 'av'} & set(sys.modules) or '') or 0)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)


async def test_bare_shows_the_week_and_no_result(me, echo):
    heard = await me.say("/lab")
    assert "Eigenfaces 1/4" in heard
    assert {"Starter", "Check my work", "Show the result", "Change week"} <= set(heard.labels)
    assert (heard.files, echo.jobs) == ({}, [])


async def test_a_request_is_read_as_people_type_it(me, echo):
    for typed, (lab, part, changed) in {
        "usps 3": ("usps", "3", {}),
        "3 2": ("usps", "2", {}),
        "lab 1, week 4": ("morphs", "4", {}),
        "USPS4": ("usps", "4", {}),
        "Digits: week 1": ("usps", "1", {}),
        "eigenface 3 K = 25": ("eigenfaces", "3", {"k": 25}),
        "faces 2/4 --lighting 60": ("eigenfaces", "2", {"light": 60}),
        "week 4 rank 7": ("eigenfaces", "4", {"k": 7}),
        "person=3": ("eigenfaces", "1", {"person": 3}),
        "warps 1 θ=-45 zoom=0,75": ("morphs", "1", {"angle": -45, "scale": 0.75}),
        "morphs 2 angle=45°": ("morphs", "2", {"angle": 45}),
        "usps ridge": ("usps", "ridge", {}),
        "ridge λ=1e3": ("usps", "ridge", {"penalty": 1000}),
        "3 ridge 10": ("usps", "ridge", {"penalty": 10}),
        "kernel pca": ("eigenfaces", "kernel", {}),
        "fisherfaces": ("eigenfaces", "fisherfaces", {}),
        "usps tangnet": ("usps", "tangent", {}),
    }.items():
        heard = await me.say(f"/lab {typed}")
        assert echo.jobs[-1:] == [(lab, part, EXPERIMENTS[lab, part].settle(changed))], (
            typed,
            heard,
        )
        assert len(heard.labels) <= 6
    assert "Eigenfaces 1/4" in await me.say("/lab")
    assert "USPS digits 1/4" in await me.say("/lab usps")


async def test_a_bad_request_names_its_cause_and_runs_nothing(me, echo):
    for typed, cause in {
        "guitar": "no lab “guitar”",
        "40": "no lab “40”",
        "usps 5": "no week 5",
        "usps 0": "no week 0",
        "morphs ridge": "Morphs has no “ridge”",
        "usps 3 k=0": "from 1 to 256",
        "usps 3 q=1": "“q”",
        "ridge penalty=1,000": "thousands",
    }.items():
        heard = await me.say(f"/lab {typed}")
        assert cause in heard
        assert heard.labels
    assert echo.jobs == []


async def test_a_button_changes_one_value_and_keeps_the_rest(me, echo):
    await me.say("/lab eigenfaces 3 k=25")
    await me.tap("person = 1")
    assert echo.jobs[-1][2] == {"k": 25, "person": 1}
    assert "a whole number from 1 to 199" in await me.tap("Other values")


async def test_a_repeat_is_shared_and_does_not_wait_for_a_running_job(me, bot, echo):
    await me.say("/lab usps 3")
    echo.free.clear()
    slow = asyncio.create_task(me.say("/lab usps tangent"))
    async with asyncio.timeout(5):
        assert "Least squares" in await bot.person("ana").say("/lab 3 3 k=50")
    assert not slow.done()
    echo.free.set()
    await slow
    assert [part for _, part, _ in echo.jobs] == ["3", "tangent"]


async def test_a_worker_that_fails_is_reported_and_the_next_try_runs(me, echo, monkeypatch):
    async def crash(job):
        raise WorkerError("The computation crashed.")

    with monkeypatch.context() as patch:
        patch.setattr(echo, "_run", crash)
        assert "crashed" in await me.say("/lab usps 3")
    assert "Least squares" in await me.say("/lab usps 3")


@pytest.mark.on("terminal", "telegram", "discord")
async def test_the_film_and_the_starter_arrive_as_files(me):
    heard = await me.say("/lab morphs 4")
    assert set(heard.files) == {"morph.mp4", "morph-stills.png"}
    assert "Verified" in heard
    assert "portraits: public domain" in heard
    starter = (await me.say("/lab starter morphs 4")).files["morphs-week4.ipynb"]
    assert json.loads(starter)["nbformat"] == 4


@pytest.mark.parametrize("lab", [it for it in CONTENT if it.equation], ids=lambda lab: lab.id)
async def test_all_that_is_written_about_a_lab_can_be_reached(me, lab):
    await me.say(f"/lab {lab.id}")
    assert lab.motivation in await me.tap("About")
    assert (await me.tap("Key equation")).files["formula.png"].startswith(b"\x89PNG")
    await me.tap("Reading")
    if lab.extensions:
        assert (await me.tap("Extensions")).labels == [each.name for each in lab.extensions]
        await me.tap("Common questions")
    for question in lab.questions:
        if "anyway" in str((await me.tap(question.ask)).labels):
            await me.tap("anyway")
    written = [*lab.ideas, *lab.reading, *lab.videos, *(each.answer for each in lab.questions)]
    assert [each for each in written if each not in me.history] == []


@pytest.mark.on("discord")
async def test_labs_weeks_and_extensions_are_completed(me, bot):
    sender = Address("discord", str(me.chat.user("me").id))
    assert await bot.app.router.suggest(sender, "lab", "Digits 3") == ["usps 3"]
    assert await bot.app.router.suggest(sender, "lab", "rid") == ["usps ridge"]


def test_common_questions_spoil_only_questions_that_exist():
    ids = {
        step.id for lesson in load_lessons(BUILT_IN / "lessons").values() for step in lesson.steps
    }
    assert {each for lab in CONTENT for asked in lab.questions for each in asked.spoils} <= ids


@pytest.mark.parametrize("line", ["/lab", "/now labs"])
async def test_the_weeks_prediction_is_one_of_six_buttons(me, line):
    labels = [button.label for button in (await me.say(line))[-1].buttons]
    assert "Predict first" in labels
    assert len(labels) == 6


async def test_tutor_questions_are_offered_before_a_week_and_after_it(me):
    await me.say("/lab")
    assert "Define PCA" in await me.tap("Tutor question")
    for label in ("Change week", "Week 4"):
        heard = await me.tap(label)
    assert "Tutor question" not in heard.labels
    for label in ("Change week", "Week 4 finished"):
        await me.tap(label)
    assert "Now that you have built it" in await me.tap("Tutor question")


async def test_a_common_question_first_offers_what_it_would_give_away(me):
    await me.say("/lab about")
    await me.tap("Common questions")
    assert "hair" not in await me.tap("ugly")
    assert "I lit each face" in await me.tap("Question first")
    assert "hair" in await me.tap("anyway")


async def test_fit_takes_the_worksheets_flags(me):
    assert "--w 1.5" in await me.say("/lab Fit --model affine --w 1,5")


def test_the_manual_gives_every_parameter_its_default_and_bounds():
    page = (Path(__file__).parents[2] / "docs" / "labs.md").read_text("utf-8")
    for (lab, part), experiment in EXPERIMENTS.items():
        ranges = "; ".join(
            f"`{each.name}` {each.default:g} ({each.bounds[0]:g} to {each.bounds[1]:g})"
            for each in experiment.parameters
        )
        assert f"| `{lab} {part}` | {experiment.title} | {ranges} |" in page


@pytest.mark.on("terminal")
async def test_the_full_credit_is_with_the_reading(me):
    await me.say("/lab morphs about")
    assert "Eileen Collins (NASA" in await me.tap("Reading")


@pytest.mark.on("terminal")
async def test_a_seed_is_offered_as_another_sample(me):
    first = await me.say("/lab usps 1")
    assert first.labels == ["Another sample", "Check my work", "Open lab"]
    assert (await me.tap("Another sample")).files != first.files
