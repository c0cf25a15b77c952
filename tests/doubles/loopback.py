from contextlib import asynccontextmanager

from aiohttp import web


@asynccontextmanager
async def on_loopback(answer, port=0):
    """Gives every request to `answer`. Yields the server's address."""
    application = web.Application(client_max_size=60 * 2**20)
    application.router.add_route("*", "/{path:.*}", answer)
    runner = web.AppRunner(
        application, access_log=None, handler_cancellation=True, shutdown_timeout=0.05
    )
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
