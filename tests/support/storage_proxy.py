"""A loopback proxy in front of Azurite, which counts requests and makes Table Storage's faults."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

FAULTS = ("lost answer", "late answer", "late request", "500 after", "500", "503", "empty page")
_LATE = 1.8  # seconds: the bot has given up by then
_NO_ROWS_YET = "1!4!bm9uZQ--"
_HOP_HEADERS = {"connection", "content-length", "host", "keep-alive", "transfer-encoding"}


class StorageProxy:
    def __init__(self, azurite, http):
        self.choose = lambda kind: (
            None
        )  # given "write", "query" or "get", gives one of FAULTS, "hang" or None
        self.requests = []
        self.made = Counter()
        self.connection_string = ""
        self._target = f"http://127.0.0.1:{azurite.port}"
        self._http = http

    async def handle(self, request):
        body = await request.read()
        kind = "write" if request.method != "GET" else "query" if "$filter" in request.query else "get"
        self.requests.append("agenda" if "'agenda.'" in request.query.get("$filter", "") else kind)
        fault = self.choose(kind)
        if fault == "empty page" and (kind != "query" or "NextRowKey" in request.query):
            fault = None
        self.made[fault] += 1
        match fault:
            case "500" | "503":
                return _error(int(fault))
            case "empty page":
                more = {f"x-ms-continuation-Next{key}Key": _NO_ROWS_YET for key in ("Partition", "Row")}
                return web.json_response({"value": []}, headers=more)
            case "hang":
                await asyncio.Event().wait()
        # The request goes on even when the bot has hung up, as it would across a real network.
        answer = await asyncio.shield(self._forward(request, body, _LATE * (fault == "late request")))
        match fault:
            case "lost answer" if request.transport:
                request.transport.abort()
            case "late answer":
                await asyncio.sleep(_LATE)
            case "500 after":
                return _error(500)
        return answer

    async def _forward(self, request, body, delay):
        await asyncio.sleep(delay)
        query = {name: value for name, value in request.query.items() if value != _NO_ROWS_YET}
        url = self._target + request.rel_url.raw_path
        headers = _end_to_end(request.headers)
        async with self._http.request(
            request.method, url, params=query, headers=headers, data=body
        ) as answer:
            return web.Response(
                status=answer.status, headers=_end_to_end(answer.headers), body=await answer.read()
            )


def _end_to_end(headers):
    return {name: value for name, value in headers.items() if name.lower() not in _HOP_HEADERS}


def _error(status):
    code = {500: "OperationTimedOut", 503: "ServerBusy"}[status]
    return web.json_response({"odata.error": {"code": code, "message": {"value": code}}}, status=status)


@asynccontextmanager
async def storage_proxy(azurite):
    async with aiohttp.ClientSession(skip_auto_headers=["Content-Type"]) as http:
        proxy = StorageProxy(azurite, http)
        app = web.Application(client_max_size=8 << 20)
        app.router.add_route("*", "/{path:.*}", proxy.handle)
        server = TestServer(app)
        await server.start_server(access_log=None, shutdown_timeout=0.1)
        proxy.connection_string = azurite.connection_string(server.port)
        try:
            yield proxy
        finally:
            await server.close()
