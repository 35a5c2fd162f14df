"""The zip that App Service builds and runs: this very code, and what to install beside it."""

import hashlib
import tomllib
from datetime import UTC, datetime
from typing import NamedTuple

from bot.deploy import BUILD_FILE
from bot.deploy.files import CODE_ROOT, MANUAL, SHIPPED, project_file, zipped

_PACKAGES = ("bot", "cards", "engine")
# Things that may lie in a checkout and must not leave the admin's machine: caches, games, .env.
_LEFT_OUT = ("*.pyc", "*.db", "*.db-*", ".*")


class Bundle(NamedTuple):
    build: str  # what the bot's health check will say once this code is running
    content: bytes


def make_bundle(dated: datetime | None = None) -> Bundle:
    files = _code() | _packaging()
    build = hashlib.sha256(zipped(files)).hexdigest()[:12]
    files[f"bot/deploy/{BUILD_FILE}"] = build.encode()
    # App Service does not replace a file whose date has not changed.
    return Bundle(build, zipped(files, dated or datetime.now(UTC)))


def _code() -> dict[str, bytes]:
    paths = sorted(path for package in _PACKAGES for path in (CODE_ROOT / package).rglob("*"))
    return {
        path.relative_to(CODE_ROOT).as_posix(): path.read_bytes()
        for path in paths
        if path.is_file() and SHIPPED not in path.parents and not any(map(path.match, _LEFT_OUT))
    }


def _packaging() -> dict[str, bytes]:
    project = tomllib.loads(project_file("pyproject.toml").read_text("utf-8"))["project"]
    name, version = project["name"], project["version"]
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    return {
        "requirements.txt": "\n".join(["-c constraints.txt", *project["dependencies"], ""]).encode(),
        "constraints.txt": project_file("constraints.txt").read_bytes(),
        **{name: project_file(name).read_bytes() for name in MANUAL},
        # The code runs from the unpacked zip, not from an install, and still has to know its version.
        f"{name.replace('-', '_')}-{version}.dist-info/METADATA": metadata.encode(),
    }
