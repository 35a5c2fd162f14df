"""A real Azurite table server on loopback."""

import base64
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

_TOOLS = Path(__file__).parents[2] / ".tools" / "node_modules" / ".bin"
ACCOUNT = "pickaxe"
MISSING = "azurite-table is neither on PATH nor in .tools/node_modules/.bin"


@dataclass(frozen=True)
class Azurite:
    port: int
    key: str

    def connection_string(self, port=None):
        """Give the port of a proxy to go through it."""
        endpoint = f"http://127.0.0.1:{port or self.port}/{ACCOUNT}"
        return f"AccountName={ACCOUNT};AccountKey={self.key};TableEndpoint={endpoint}"


def find_azurite():
    return shutil.which("azurite-table") or shutil.which("azurite-table", path=_TOOLS)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def new_table_spec():
    return f"azure-table:t{secrets.token_hex(8)}"


@contextmanager
def running_azurite(*options):
    server = Azurite(free_port(), base64.b64encode(secrets.token_bytes(32)).decode())
    command = [find_azurite(), "--tableHost", "127.0.0.1", "--tablePort", str(server.port), *options]
    command += ["--inMemoryPersistence", "--disableTelemetry", "--silent"]
    environment = os.environ | {"AZURITE_ACCOUNTS": f"{ACCOUNT}:{server.key}"}
    with tempfile.TemporaryDirectory() as folder:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
        try:
            _wait_until_listening(process, server.port)
            yield server
        finally:
            process.kill()
            process.wait()


def _wait_until_listening(process, port):
    give_up = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < give_up:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError("Azurite did not start.")
