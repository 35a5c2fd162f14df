"""Checks on a card. `check_card` is cheap, and the team fixture runs it on every card that passes.

The renderer's own two checks need Chromium: see the `renderer` fixture in browser.py.
"""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path

from jsonschema import Draft6Validator

from bot.demo.reading import CHILDREN, elements_of
from cards.elements import MOST_BUTTONS_IN_A_ROW, MOST_REFRESHERS, SIZE_LIMIT, size

_SCHEMA = Path(__file__).parent / "vendor/adaptive-cards-schema/schema-1.5.json"
_NESTED = (*CHILDREN, "inlines")
_DEFAULT_TYPES = {"columns": "Column", "rows": "TableRow", "cells": "TableCell", "card": "AdaptiveCard"}


def _only(**properties):
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def _teams_element(**properties):
    """Teams' own, which the schema lacks. Not every client draws them, so each needs a fallback."""
    shape = _only(type=_TEXT, fallback={"type": "object"}, **properties)
    shape["properties"]["spacing"] = _TEXT
    return Draft6Validator(shape)


_TEXT, _NUMBER = {"type": "string"}, {"type": "number"}
_LINE = _only(legend=_TEXT, values={"type": "array", "minItems": 1, "items": _only(x=_NUMBER, y=_NUMBER)})
_TEAMS_ELEMENTS = {
    "CodeBlock": _teams_element(codeSnippet=_TEXT, language={"const": "PlainText"}),
    "Chart.Line": _teams_element(
        title=_TEXT, xAxisTitle=_TEXT, yAxisTitle=_TEXT, data={"type": "array", "minItems": 1, "items": _LINE}
    ),
}


def check_card(card):
    problems = card_problems(card)
    assert not problems, f"The card {card.get('fallbackText', '')!r} is faulty:\n" + "\n".join(problems)


def card_problems(card):
    # `msteams` is Teams' own addition, which the schema does not know.
    standard = {key: value for key, value in card.items() if key != "msteams"}
    return [*_schema_problems(standard, "AdaptiveCard")] or [*_teams_problems(card)]


def _schema_problems(node, expected):
    """Checks one element at a time: the whole schema tries every type at every depth, and is far slower."""
    kind = node.get("type", expected if expected in _definitions() else None)
    if kind in _TEAMS_ELEMENTS and expected == "Element":
        faults = [f"{kind}: {error.message:.200}" for error in _TEAMS_ELEMENTS[kind].iter_errors(node)]
        yield from faults or _schema_problems(node["fallback"], expected)
        return
    if kind not in _kinds(expected):
        yield f"{kind} cannot stand where {expected} is wanted"
        return
    shell = dict(node)
    for key in _NESTED:
        if key in node and (kind, key) != ("Table", "columns"):
            many = isinstance(node[key], list)
            shell[key] = [] if many else {}
            wanted = {"actions": "Action", "inlines": "Inline"}.get(key) or _DEFAULT_TYPES.get(key, "Element")
            for child in node[key] if many else [node[key]]:
                yield from () if child == str(child) and key == "inlines" else _schema_problems(child, wanted)
    yield from _element_problems(kind, json.dumps(shell))


@cache
def _definitions():
    return json.loads(_SCHEMA.read_text(encoding="utf-8"))["definitions"]


@cache
def _kinds(expected):
    family = _definitions().get(f"ImplementationsOf.{expected}")
    return re.findall(r"#/definitions/([\w.]+)", json.dumps(family)) if family else [expected]


@cache
def _validator(kind):
    return Draft6Validator({"$ref": f"#/definitions/{kind}", "definitions": _definitions()})


@cache
def _element_problems(kind, encoded):
    return [f"{kind}: {error.message:.200}" for error in _validator(kind).iter_errors(json.loads(encoded))]


def _teams_problems(card):
    elements = [*elements_of(card)]
    if size(card) > SIZE_LIMIT:
        yield f"its size is {size(card):,}, over {SIZE_LIMIT:,}"
    if card.get("version") not in ("1.2", "1.3", "1.4", "1.5"):
        yield "its version is not one that Teams draws everywhere"
    if "refresh" in card and "userIds" not in card["refresh"]:
        yield "its refresh names no users"
    if len(card.get("refresh", {}).get("userIds", ())) > MOST_REFRESHERS:
        yield "its refresh names too many users"
    ids = Counter(element["id"] for element in elements if "id" in element)
    yield from (f"the id {name} is used twice" for name, uses in ids.items() if uses > 1)
    for element in elements:
        if len(element.get("actions", ())) > MOST_BUTTONS_IN_A_ROW:
            yield "a row has too many buttons"
        if element.get("type") == "Input.ChoiceSet" and not element.get("choices"):
            yield f"{element['id']} has no choices"
        if element.keys() & {"isRequired", "min", "max", "regex"} and not element.get("errorMessage"):
            yield f"{element['id']} can be refused by the client, with no words"
        if element.get("type") == "Action.Execute" and "fallback" not in element:
            yield f"{element.get('title')} has no fallback for old clients"
        if element.get("associatedInputs", "").lower() != "none" and isinstance(element.get("data"), dict):
            yield from (
                f"the input {name} overwrites a button's data" for name in ids if name in element["data"]
            )
    markdown = [e["text"] for e in elements if e.get("type") == "TextBlock"]
    markdown += [side for e in elements for fact in e.get("facts", ()) for side in fact.values()]
    tags = {tag for text in markdown for tag in re.findall(r"<at>.*?</at>", text)}
    entities = {entity["text"] for entity in card.get("msteams", {}).get("entities", ())}
    yield from (f"{tag} needs both a tag and an entity" for tag in tags ^ entities)
