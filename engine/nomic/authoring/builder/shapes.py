"""Phrases say one thing a step, and leave nothing unsaid. People write more briefly. This goes both ways."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from engine.nomic.authoring.sources import Document
from engine.nomic.interpreter.effects import EFFECTS
from engine.nomic.mechanics.inputs import SHORT_FORMS
from engine.nomic.mechanics.reader import SECTIONS
from engine.nomic.mechanics.things import OWNER
from engine.nomic.mechanics.trigger_events import EVENTS
from engine.nomic.mechanics.vocabulary import Reach

# The keys that put a step's effects under something, in the order in which they apply.
_WRAPPERS = (("for", "random", "among"), ("if", "else"), ("after",), ("roll",))
_BY_NAME = ("add", "set", "transfer")  # effects that can list several values
_LISTS = ("triggers", "modifies", "secret", "quiet", "overrides", "yields")
_DECLARING = ("things", "counters", "labels", "links", "formulas", "seats", "secret", "quiet")


class Unfit(Exception):
    """These mechanics would mean something else if they were spelt out."""


def split(document: Document) -> Iterator[Document]:
    """Each declaration, action and so on as mechanics of its own, with declarations first."""
    for section in dict.fromkeys((*_DECLARING, *SECTIONS)):
        content = document.get(section)
        if content and section in _LISTS:
            yield from ({section: [item]} for item in _listed(content))
        elif isinstance(content, dict):
            yield from ({section: {name: value}} for name, value in content.items())
        elif content:
            yield {section: content}


def merged(parts: Iterable[Document]) -> Document:
    whole: Document = {}
    for section, content in (pair for part in parts for pair in part.items()):
        before = whole.get(section, type(content)())
        whole[section] = before | content if isinstance(content, dict) else before + content
    return whole


def spelt_out(part: Document) -> Document:
    """One part of a rule, as a phrase would have it. Raises `Unfit`."""
    ((section, content),) = part.items()
    if section == "actions":
        ((name, action),) = content.items()
        return {"button": _spelt_action(name, action)}
    if section == "triggers":
        return {"trigger": _spelt_trigger(content[0])}
    if section == "modifies":
        instead = content[0].get("instead")
        return {"modifier": content[0] | ({"instead": _spelt_steps(instead)} if instead else {})}
    if section == "things":
        return {section: {name: terms or {} for name, terms in content.items()}}
    return part


def shortened(part: Document) -> Document:
    ((section, content),) = part.items()
    if section == "button":
        return {"actions": {content["name"]: _short_action(content)}}
    if section == "trigger":
        return {"triggers": [_short_step(content)]}
    if section == "modifier":
        instead = content.get("instead")
        return {"modifies": [content | ({"instead": [*map(_short_step, instead)]} if instead else {})]}
    return part


def _listed(content: Any) -> list[Any]:
    return content if isinstance(content, list) else [content]


def _spelt_trigger(trigger: Document) -> Document:
    about = EVENTS[trigger["when"]].value
    timing = {key: trigger[key] for key in ("when", *about.needs, *about.takes) if key in trigger}
    steps = _spelt_step({key: value for key, value in trigger.items() if key not in timing})
    body = steps[0] if len(steps) == 1 and steps[0].keys() == {"if", "do"} else {"do": steps}
    return ({"at": "09:00"} if "at" in about.takes else {}) | timing | body


def _spelt_action(name: str, action: Document) -> Document:
    spelt: Document = {
        "name": name,
        "label": name.replace("_", " ").capitalize(),
        "who": "anyone",
        "asks": [],
    }
    for key, value in action.items():
        if key in SHORT_FORMS:
            value = {"min": "1"} | value if key == "amount" else value
            spelt["asks"] = [*spelt["asks"], {key: value}]
        elif key == "inputs":
            spelt["asks"] = [*spelt["asks"], *({key: {word: asked}} for word, asked in value.items())]
        elif key == "cost":
            spelt[key] = [{word: price} for word, price in value.items()]
        elif key != "roll":
            spelt[key] = _listed(value) if key in ("tags", "during") else value
    body = {"roll": action["roll"], "do": action["do"]} if "roll" in action else action["do"]
    return spelt | {"do": _spelt_steps(body)}


def _short_action(button: Document) -> Document:
    action: Document = {}
    for key, value in button.items():
        if key == "asks":
            action |= {word: asked for each in value for word, asked in each.items() if word != "inputs"}
            action |= merged(each for each in value if "inputs" in each)
        elif key == "cost":
            prices = action[key] = {}
            for word, price in (pair for each in value for pair in each.items()):
                prices[word] = f"{prices[word]} + {price}" if word in prices else price
        elif key != "name" and (key, value) != ("who", "anyone"):
            action[key] = [*map(_short_step, value)] if key == "do" else value
    return action


def _spelt_steps(steps: Any) -> list[Document]:
    return [each for step in _listed(steps) for each in _spelt_step(step)]


def _spelt_step(step: Document) -> list[Document]:
    if ("random" in step and "if" in step) or _hangs_together(step):
        raise Unfit
    for keys in _WRAPPERS:
        if outer := {key: step[key] for key in keys if key in step}:
            inner = _spelt_step({key: value for key, value in step.items() if key not in keys})
            return [outer | {"do": inner} | ({"else": _spelt_steps(step["else"])} if "else" in outer else {})]
    if step.keys() - {*EFFECTS, "to", "from", "do"}:
        raise Unfit
    in_order = sorted((key for key in EFFECTS if key in step), key=_reach)
    return [
        *(each for key in in_order for each in _spelt_effect(key, step)),
        *_spelt_steps(step.get("do", [])),
    ]


def _reach(key: str) -> Reach:
    return getattr(EFFECTS[key], "reach", Reach.GAME)


def _spelt_effect(key: str, step: Document) -> Iterator[Document]:
    aim, value = {"to": step.get("to", "player")}, step[key]
    if key in _BY_NAME or key == "reset":
        payer = {"from": step.get("from", "player")} if EFFECTS[key].has_payer else {}
        for name in _listed(value) if key == "reset" else value:
            holder, _, word = name.rpartition(".")
            to = {} if holder == "game" else {"to": holder} if holder else aim
            word = name if holder == "game" else word
            yield to | payer | {key: word if key == "reset" else {word: value[name]}}
    elif _reach(key) == Reach.PLAYERS or (key == "order" and value in ("front", "back")):
        yield aim | {key: value}
    else:
        yield {key: value}


def _hangs_together(step: Document) -> bool:
    """Whether one of its effects reads what another changes. A step works them all out beforehand."""
    changed = [name for key in (*_BY_NAME, "reset") for name in _names(step.get(key, []))]
    effects = len(changed) + len(step.keys() & EFFECTS.keys() - {*_BY_NAME, "reset"})
    read = repr([value for key, value in step.items() if key in (*EFFECTS, "to", "from")])
    read += step.get("if", "") if "for" in step else ""
    values = re.sub(r"'[\w.]+':", "", read)
    return effects > 1 and any(re.search(rf"\.{name.rpartition('.')[2]}\b", values) for name in changed)


def _names(effect: Any) -> list[str]:
    return [*effect] if isinstance(effect, dict) else _listed(effect)


def _short_step(step: Document) -> Document:
    short: Document = {
        key: [*map(_short_step, value)] if key in ("do", "else") else value for key, value in step.items()
    }
    if OWNER in short.get("set", ()):  # this is how a trial knows that a thing is handed over
        return {"set": {f"{short['to']}.{OWNER}": short["set"][OWNER]}}
    if short.get("from") == "player" or short.get("to") == "player":
        del short["from" if short.get("from") == "player" else "to"]
    if len(inner := short.get("do", [])) == 1 and _may_join(short, inner[0]):
        before = dict(takewhile(lambda pair: pair[0] != "do", short.items()))
        short = before | inner[0] | {key: value for key, value in short.items() if key != "do"}
    return short


def _may_join(outer: Document, inner: Document) -> bool:
    """Whether the keys of both, in one step, would still apply in this order and to the same players."""
    ranks = [[rank for rank, keys in enumerate(_WRAPPERS) if step.keys() & keys] for step in (outer, inner)]
    in_order = max(ranks[0], default=-1) < min(ranks[1], default=len(_WRAPPERS))
    return in_order and not ("random" in outer and "if" in inner)
