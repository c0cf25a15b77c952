"""The library's requests over aiohttp, which is quicker than its own httpx."""

import ssl
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
from telegram.error import TimedOut
from telegram.request import BaseRequest, RequestData

CONNECT_SECONDS, UPLOAD_SECONDS = 5, 60


class Transport(BaseRequest):
    # A send that times out can never be repeated, so it is given longer than usual.
    read_timeout = 20.0

    def __init__(self, server: str) -> None:
        self._proxy = _proxy_to(server)
        self._session: aiohttp.ClientSession | None = None

    async def initialize(self) -> None:
        if self._session is None:
            # The system's authorities too, for a server or a proxy of the operator's own.
            trusted = ssl.create_default_context()
            trusted.load_verify_locations(certifi.where())
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(ssl=trusted),
                cookie_jar=aiohttp.DummyCookieJar(),
                headers={"User-Agent": self.USER_AGENT},
                proxy=self._proxy,
            )

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    async def do_request(  # type: ignore[override]
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        **_other_timeouts: object,
    ) -> tuple[int, bytes]:
        assert self._session, "initialize comes first"
        patience = read_timeout if isinstance(read_timeout, int | float) else self.read_timeout
        timeout = aiohttp.ClientTimeout(
            total=UPLOAD_SECONDS + patience, connect=CONNECT_SECONDS, sock_read=patience
        )
        form = request_data and _form(request_data)
        try:
            async with self._session.request(
                method, url, data=form, timeout=timeout, allow_redirects=False
            ) as response:
                return response.status, await response.read()
        except TimeoutError as error:
            raise TimedOut from error


def _proxy_to(server: str) -> str | None:
    """aiohttp's `trust_env` would look it up for each request, in a thread."""
    address, proxies = urlsplit(server), getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(address.netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _form(request: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request.json_parameters, quote_fields=False)
    for field, (name, data, kind) in request.multipart_data.items():
        form.add_field(field, data, filename=name, content_type=kind)
    return form
