"""The docs name only files that exist, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOMIC = ROOT / "engine" / "nomic"
TOP = "bot|cards|engine|tests|docs|infra|manifest|\\.ci"
FLOORS = "|".join(path.parent.name for path in NOMIC.glob("*/__init__.py"))

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


@each_page
def test_every_path_exists(page):
    text = re.sub(r"(?m)^\+\+\+ .*", "", page.read_text(encoding="utf-8"))  # a file that a recipe makes
    paths = [ROOT / path for path in re.findall(rf"(?<![\w/.-])(?:{TOP})/[\w./-]*\w", text)]
    paths += [NOMIC / path for path in re.findall(rf"`((?:{FLOORS})/[\w./]*)`", text)]
    for module in re.findall(r"python -m\s+([\w.]*\w)", text):
        path = ROOT / module.replace(".", "/")
        paths.append(path / "__main__.py" if path.is_dir() else path.with_suffix(".py"))
    assert [path for path in paths if not path.exists()] == []


@each_page
def test_every_link_resolves(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target.name


def test_the_readme_links_to_every_page():
    assert set(PAGES[1:]) - {target for target, _ in links(PAGES[0])} == set()
