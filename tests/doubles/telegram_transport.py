"""Two ways to reach a BotApi: inside the process, or over a loopback socket."""

import asyncio
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from aiohttp import web
from telegram.request import BaseRequest

from tests.doubles.loopback import on_loopback


class DirectRequest(BaseRequest):
    """For `Telegram(token, request=...)`. The library wraps a fault as it wraps aiohttp's."""

    read_timeout = None

    def __init__(self, api):
        self._api = api

    async def initialize(self):
        pass

    async def shutdown(self):
        pass

    async def do_request(self, url, method, request_data=None, **timeouts):
        # A real request always lets other tasks run.
        await asyncio.sleep(0)
        form = request_data.json_parameters if request_data else {}
        parts = request_data.multipart_data if request_data else {}
        files = {field: (name, data) for field, (name, data, _) in parts.items()}
        return await self._api.request(urlsplit(url).path, form, files)


@asynccontextmanager
async def serve(api, port=0):
    """Yields the `api_url`. A fault that is no ApiError drops the connection."""

    async def answer(request):
        form, files = {}, {}
        for field, value in (await request.post()).items():
            if isinstance(value, web.FileField):
                with value.file as file:
                    files[field] = (value.filename, file.read())
            else:
                form[field] = value
        try:
            status, body = await api.request(request.path, form, files)
        except Exception as error:
            if not any(error is fault.error for fault in api.faults):
                raise
            request.transport.abort()
            return web.Response()
        return web.Response(status=status, body=body, content_type="application/json")

    async with on_loopback(answer, port) as url:
        yield url
