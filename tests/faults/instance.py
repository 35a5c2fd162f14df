"""`pickaxe serve --local` in a process of its own.

Each is forked from a server that has the imports done, so hundreds of restarts take seconds.
"""

import asyncio
import multiprocessing
import os
import pkgutil
import resource
from contextlib import contextmanager
from functools import partial

import aiohttp

import bot
from tests.support.azurite import free_port

_processes = multiprocessing.get_context("forkserver")
_modules = [
    module.name for module in pkgutil.walk_packages(bot.__path__, "bot.") if "__main__" not in module.name
]
_processes.set_forkserver_preload([*_modules, "tests.support.network", __name__])


def _serve(arguments, environment, log, ahead, lease):
    import bot.runtime.publishing.lease
    import bot.server
    from bot.cli import main
    from bot.runtime import utc_now
    from tests.support.network import pytest_configure as keep_to_loopback

    keep_to_loopback()
    os.environ.update(environment)
    with open(log, "ab") as output:
        for stream in (1, 2):
            os.dup2(output.fileno(), stream)
    if ahead:
        bot.server.build_app = partial(bot.server.build_app, clock=lambda: utc_now() + ahead)
    if lease:
        bot.runtime.publishing.lease.LEASE = lease
    main(arguments)


class Instance:
    def __init__(self, spec, environment, log):
        self.url = ""
        self._settings = spec, environment, str(log)
        self._process = None

    async def start(self, http, *, ahead=None, lease=None):
        """`ahead` sets its clock forward. `lease` shortens the wait for a dead publisher."""
        spec, environment, log = self._settings
        port = free_port()
        arguments = ["serve", "--local", "--port", str(port), "--store", spec]
        self._process = _processes.Process(
            target=_serve, args=(arguments, environment, log, ahead, lease), daemon=True
        )
        await asyncio.to_thread(self._process.start)
        while self._process.is_alive():
            try:
                async with http.get(f"http://127.0.0.1:{port}/healthz"):
                    self.url = f"http://127.0.0.1:{port}"
                    return
            except aiohttp.ClientError:
                await asyncio.sleep(0.02)
        raise AssertionError(f"The bot did not start. See {log}.")

    @contextmanager
    def full_disk(self):
        """The kernel refuses its every write to a file, as under a quota."""
        limits = resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
        yield
        resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE, limits)

    async def kill(self):
        await self._end(self._process.kill)

    async def stop(self):
        await self._end(self._process.terminate)
        return self._process.exitcode

    async def _end(self, signal):
        if self._process.is_alive():
            signal()
        self.url = ""
        await asyncio.to_thread(self._process.join)
