"""The processes that are measured."""

import asyncio
import json
import os
import re
import resource
import subprocess
import sys
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import aiohttp

from tests.support.azurite import free_port

MOST_BYTES = 1_500_000_000  # a process that asks for more fails, and the benchmark with it


class Ran(NamedTuple):
    output: str
    seconds: float
    megabytes: float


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

    async def get(self, path):
        started = time.perf_counter()
        async with self._http.get(self.url + path) as response:
            text = await response.text()
        assert response.status == 200, (response.status, path)
        return time.perf_counter() - started, text

    async def export(self, channel):
        async with self._http.get(f"{self.url}/local/export", params={"channel": channel}) as response:
            return (await response.json())["nomic"]

    def peak_megabytes(self):
        return _peak_megabytes(self._process)

    def cpu_seconds(self):
        return int(self._proc("schedstat").split()[0]) / 1e9

    def _proc(self, name):
        return Path(f"/proc/{self._process.pid}/{name}").read_text()


async def capped(*arguments, refused=False):
    """Runs Python to its end, under the cap on memory."""
    started, peak = time.perf_counter(), 0
    process = await asyncio.create_subprocess_exec(
        sys.executable, *map(str, arguments), stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    _cap(process)
    ending = asyncio.create_task(process.communicate())
    try:
        while not ending.done():
            with suppress(OSError, TypeError):  # it has just ended
                peak = _peak_megabytes(process)
            await asyncio.wait([ending], timeout=0.1)
    finally:
        if process.returncode is None:
            process.kill()
    output = ending.result()[0].decode()
    assert bool(process.returncode) == refused, output
    return Ran(output, time.perf_counter() - started, peak)


def _cap(process):
    resource.prlimit(process.pid, resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))


def _peak_megabytes(process):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) * 1024 / 1e6


def baseline(http, kind, *file):
    return _running(
        http, lambda port: ["tests.bench.baselines", kind, port, *file], {"OTEL_SDK_DISABLED": "true"}, None
    )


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
    _cap(process)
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
