import json
import re
from pathlib import Path

import msgspec
from msgspec import inspect

from engine.export import Export
from engine.nomic.views.export import Nomic

ROOT = Path(__file__).parents[2]


def declared(place, struct):
    """Each key with the key of the list that holds it. The dice have a page of their own."""
    for field in struct.fields:
        yield place, field.encode_name
        item = field.type
        while inner := getattr(item, "item_type", None) or getattr(item, "types", [None])[0]:
            item = inner
        if isinstance(item, inspect.StructType) and field.name not in ("rolls", "dice", "seal"):
            yield from declared(field.encode_name, item)


def documented():
    page = (ROOT / "docs" / "record.md").read_text(encoding="utf-8")
    section, place = page.split("## The keys of the JSON export")[1].split("\n## ")[0], ""
    for named, keys in re.findall(r"^\| (?:`(\w+)` )?\| (`.*?) \|", section, re.MULTILINE):
        place = named or place
        yield from ((place, key) for key in re.findall(r"`(\w+)`", keys))


def test_the_docs_give_every_key_of_the_nomic_export_and_no_other():
    assert sorted(documented()) == sorted(declared("nomic", inspect.type_info(Nomic)))


def test_an_export_of_the_first_release_is_read_and_written_back_the_same():
    facts = ROOT / "tests" / "faults" / "fixtures" / "0.1.0" / "facts.json"
    old = json.loads(facts.read_text(encoding="utf-8"))["export"]
    assert msgspec.json.encode(msgspec.convert(old, Export)) == msgspec.json.encode(old)
