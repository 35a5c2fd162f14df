"""`pickaxe deploy` in front of the stand-in for `az` and a web app on loopback."""

import json
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main

IDENTITY = "3f2b8c1e-5a4d-4e6f-9b7a-0c1d2e3f4a5b"
PRINCIPAL = "5d0c1e2f-6a7b-4c8d-9e0f-1a2b3c4d5e6f"
FIRST = ("--location", "westeurope", "--yes")
PACKAGE = Path("pickaxe-teams.zip")
_AZ = Path(__file__).parents[1] / "bot/deploy/stand_in_az.py"


def packaged():
    with zipfile.ZipFile(PACKAGE) as package:
        return json.loads(package.read("manifest.json"))


class Cloud:
    """The stand-in's state, and the web app's answers: first those queued, then the uploaded build's."""

    def __init__(self, file):
        self.file = file
        self.queued = []
        file.write_text("{}")

    def __getitem__(self, key):
        return json.loads(self.file.read_text())[key]

    def set(self, **changes):
        self.file.write_text(json.dumps(json.loads(self.file.read_text()) | changes))

    def health(self):
        return self.queued.pop(0) if self.queued else (200, json.dumps({"build": self["build"]}))

    def deploy(self, *options, typed=""):
        self.set(calls=[])
        return CliRunner().invoke(main, ["deploy", *options], input=typed, catch_exceptions=False)

    @property
    def app(self):
        [only] = self["apps"].values()
        return only

    def parameters(self, group="pickaxe"):
        given = self["groups"][group]["history"]["pickaxe"]["parameters"]
        return {name: entry["value"] for name, entry in given.items()}


@pytest.fixture
def cloud(tmp_path, monkeypatch):
    cloud = Cloud(tmp_path / "cloud.json")

    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = cloud.health() if self.path == "/healthz" else (404, "")
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

    program = tmp_path / "az"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -IS "{_AZ}" "$@"')
    program.chmod(0o755)
    # Nothing else is on the path, so a real az cannot run.
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("STAND_IN_CLOUD", str(cloud.file))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("bot.deploy.az.SETTLE_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    with HTTPServer(("127.0.0.1", 0), Site) as site:
        url = f"http://127.0.0.1:{site.server_port}"
        made = {"appId": IDENTITY, "site": "pickaxe-abc", "url": url, "tableEndpoint": f"{url}/tables"}
        made["principalId"] = PRINCIPAL
        cloud.set(subscription="sub-1", signed_in=True, failing="", groups={}, made=made)
        cloud.set(default_tenant="games", apps={}, principals=[], restarting=0, credentials={}, closed=[])
        threading.Thread(target=site.serve_forever, args=(0.01,)).start()
        yield cloud
        site.shutdown()
