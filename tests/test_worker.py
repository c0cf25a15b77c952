import asyncio
import os
import time
from contextlib import closing
from functools import partial

import pytest

from bot.worker import CACHE_BYTES, MAX_WAITING, Worker, WorkerError


@pytest.fixture
def worker():
    with closing(Worker(idle_limit=0.05)) as worker:
        yield worker


async def test_jobs_share_one_other_process_until_it_is_idle(worker):
    first = await worker.run(os.getpid)
    assert await worker.run(os.getpid) == first != os.getpid()
    await asyncio.sleep(0.1)
    assert await worker.run(os.getpid) != first


async def test_a_worker_that_dies_is_replaced(worker):
    with pytest.raises(WorkerError, match="crashed"):
        await worker.run(partial(os._exit, 1))
    assert await worker.run(partial(abs, -1)) == 1


async def test_a_worker_that_overruns_is_replaced(worker, monkeypatch):
    first = await worker.run(os.getpid)
    monkeypatch.setattr(worker, "_time_limit", 0.05)
    with pytest.raises(WorkerError, match="too long"):
        await worker.run(partial(time.sleep, 60))
    monkeypatch.undo()
    assert await worker.run(os.getpid) != first


async def test_a_full_queue_refuses_at_once(worker):
    jobs = (worker.run(os.getpid) for _ in range(MAX_WAITING + 1))
    *served, refused = await asyncio.gather(*jobs, return_exceptions=True)
    assert len(set(served)) == 1
    assert isinstance(refused, WorkerError)


async def test_a_result_is_kept_only_under_a_key_and_within_the_budget(worker):
    first, second = await asyncio.gather(*(worker.run(time.time_ns, "now") for _ in range(2)))
    assert first == second == worker.recall("now")
    assert await worker.run(time.time_ns) != await worker.run(time.time_ns)

    for key, size in [("old", CACHE_BYTES // 2), ("new", CACHE_BYTES // 2), ("vast", CACHE_BYTES)]:
        assert len(await worker.run(partial(bytes, size), key)) == size
    assert [key for key in ("old", "new", "vast") if worker.recall(key)] == ["new"]
