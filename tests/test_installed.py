"""The package as users get it: installed away from the checkout, with nothing but what it ships."""

import ast
import asyncio
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import aiohttp
import pytest
from aiohttp.test_utils import unused_port
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from tenacity import AsyncRetrying, stop_after_delay, wait_fixed

ROOT = Path(__file__).parents[1]
PACKAGES = ("bot", "cards", "engine")
FOLDERS = (*PACKAGES, "docs", "infra", "manifest")
OFFLINE = ("--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir")

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def run(*command, cwd, **environment):
    done = subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree as it stands, committed elsewhere."""
    copy = tmp_path_factory.mktemp("repository")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in filter(Path.is_file, ROOT.iterdir()):
        if file.name != ".git":
            shutil.copy(file, copy)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.com")
    for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *step, cwd=copy, GIT_CONFIG_GLOBAL=os.devnull)
    return copy


@pytest.fixture(scope="module", params=["wheel", "git"])
def home(request, repository, tmp_path_factory):
    """A new environment. It borrows this one's libraries, but not its link to the checkout."""
    home = tmp_path_factory.mktemp(request.param)
    venv.create(home, symlinks=True)
    [libraries] = home.glob("lib/*/site-packages")
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    source = f"git+{repository.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "pip", "wheel", *OFFLINE, repository, cwd=home)
        [source] = home.glob("*.whl")
    python = home / "bin/python"
    run(python, "-m", "pip", "install", *OFFLINE, "--ignore-installed", "--no-compile", source, cwd=home)
    assert run(python, "-c", "import bot; print(bot.__file__)", cwd=home).startswith(str(libraries))
    return home


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def test_it_declares_every_library_that_it_imports():
    """The environments here borrow the test tools too, which would hide a missing one."""
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    declared = {canonicalize_name(Requirement(line).name) for line in wanted}
    provided = {
        module
        for module, libraries in packages_distributions().items()
        if declared & set(map(canonicalize_name, libraries))
    }
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    imported = {name.partition(".")[0] for file in files for name in imported_by(file)}

    assert imported - provided - sys.stdlib_module_names == set(PACKAGES)


def test_it_builds_the_app_package(home):
    app_id = "3f2b8c1e-5a4d-4e6f-9b7a-0c1d2e3f4a5b"
    run("bin/pickaxe", "manifest", "--app-id", app_id, "--host", "a.example", "--out", "app.zip", cwd=home)

    with zipfile.ZipFile(home / "app.zip") as package:
        assert app_id in package.read("manifest.json").decode()
        assert package.read("color.png") == (ROOT / "manifest/color.png").read_bytes()


def test_it_would_deploy_the_same_template_and_code_as_the_checkout(home, repository):
    said = run("bin/pickaxe", "deploy", "--dry-run", cwd=home, PATH=str(home / "bin"))
    from_checkout = run(sys.executable, "-m", "bot", "deploy", "--dry-run", cwd=repository, PATH=str(home))

    template = Path(re.search(r"--template-file '?(.+?\.bicep)", said)[1])
    assert template.is_relative_to(home)
    assert template.read_text() == (repository / "infra/main.bicep").read_text()
    assert re.search(r"build \w+ ", from_checkout)[0] in said


async def test_it_serves_the_demo_with_all_that_the_page_loads(home):
    port = unused_port()
    command = ["bin/pickaxe", "demo", "--no-browser", "--port", str(port)]
    demo = subprocess.Popen(command, cwd=home, env=os.environ | {"HOME": str(home)})
    try:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", raise_for_status=True) as browser:

            async def fetch(path):
                return await (await browser.get(path)).read()

            starting = AsyncRetrying(stop=stop_after_delay(60), wait=wait_fixed(0.1), reraise=True)
            page = (await starting(fetch, "/")).decode()
            files = re.findall(r'(?:src|href)="/?([^":]+\.(?:js|css))"', page)
            assert any("adaptivecards" in file for file in files)
            assert all(await asyncio.gather(*(fetch(f"/{file}") for file in files)))
    finally:
        demo.terminate()
        demo.wait()
