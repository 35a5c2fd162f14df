"""The processes that are measured."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

from tests.support.azurite import free_port


class Server:
    def __init__(self, http, process, port):
        self.url = f"http://127.0.0.1:{port}"
        self.headers = {"Content-Type": "application/json"}
        self._http = http
        self._process = process

    async def time(self, activity):
        """The seconds from sending an activity to having the whole answer, and the answer's value."""
        body = json.dumps(activity).encode()
        started = time.perf_counter()
        async with self._http.post(f"{self.url}/api/messages", data=body, headers=self.headers) as response:
            answer = await response.read()
        taken = time.perf_counter() - started
        assert response.status == 200, (response.status, answer)
        return taken, json.loads(answer)["value"] if activity["type"] == "invoke" else None

    async def export(self, channel):
        async with self._http.get(f"{self.url}/local/export", params={"channel": channel}) as response:
            return (await response.json())["nomic"]

    def peak_megabytes(self):
        return int(re.search(r"VmHWM:\s*(\d+)", self._proc("status"))[1]) * 1024 / 1e6

    def cpu_seconds(self):
        return int(self._proc("schedstat").split()[0]) / 1e9

    def _proc(self, name):
        return Path(f"/proc/{self._process.pid}/{name}").read_text()


def baseline(http, kind):
    return _running(http, lambda port: ["tests.bench.baselines", kind, port], {}, None)


@asynccontextmanager
async def pickaxe(http, spec, log, environment=None, *, local=True):
    """The real command, logging at its usual level to a file."""
    serve = ["bot", "serve", "--store", spec, *["--local"] * local, "--port"]
    with log.open("ab") as output:
        async with _running(http, lambda port: [*serve, port], environment or {}, output) as server:
            yield server


@asynccontextmanager
async def _running(http, arguments, environment, output):
    port = free_port()
    # The developer's own settings must not point a benchmark at a real store or bot.
    ours = {
        k: v for k, v in os.environ.items() if not k.upper().startswith(("PICKAXE", "MICROSOFTAPP", "AZURE"))
    }
    command = [sys.executable, "-m", *arguments(str(port))]
    process = subprocess.Popen(command, env=ours | environment, stdout=output, stderr=output)
    server = Server(http, process, port)
    try:
        while True:
            assert process.poll() is None, f"{command} did not start"
            try:
                async with http.get(f"{server.url}/healthz"):
                    break
            except aiohttp.ClientError:
                await asyncio.sleep(0.05)
        yield server
    finally:
        process.terminate()
        await asyncio.to_thread(process.wait)
