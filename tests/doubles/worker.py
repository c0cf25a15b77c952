"""Runs real jobs without the cost of a process."""

import asyncio
import pickle
from concurrent.futures import ThreadPoolExecutor

from bot.worker import Worker

# matplotlib wants one thread, and the same picture need not be drawn for each platform.
_THREAD = ThreadPoolExecutor(1)
_RESULTS = {}


class ThreadWorker(Worker):
    async def _run(self, job):
        sent = pickle.dumps(job)
        if sent not in _RESULTS:
            result = await asyncio.get_running_loop().run_in_executor(_THREAD, pickle.loads(sent))
            _RESULTS[sent] = pickle.dumps(result)
        return pickle.loads(_RESULTS[sent])
