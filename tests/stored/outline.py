"""Stored types as lines of text, like `nomic Reordered.will_miss: str = ""`, and whether old data fits them.

A line names the path to a value in the JSON, so a class that is not a tag can be renamed freely.
"""

import json
import re

import msgspec
from msgspec import inspect


def outline(path, kind, without=()):
    """The lines for a struct and all that is inside it."""
    return dict(_lines(path, inspect.type_info(kind), "", without))


def _lines(path, node, default, without=()):
    options = node.types if isinstance(node, inspect.UnionType) else (node,)
    yield path, (frozenset(word for option in options for word in _words(option)), default)
    for option in options:
        if isinstance(option, inspect.StructType):
            tag = f"<{option.tag}>" if option.tag and option is not node else ""
            for field in option.fields:
                if field.name not in without:
                    yield from _lines(f"{path}{tag}.{field.encode_name}", field.type, _default(field))
        elif isinstance(option, inspect.CollectionType):
            yield from _lines(f"{path}[]", option.item_type, "")
        elif isinstance(option, inspect.TupleType):
            for place, item in enumerate(option.item_types):
                yield from _lines(f"{path}[{place}]", item, "")
        elif isinstance(option, inspect.DictType):
            yield from _lines(f"{path}[key]", option.key_type, "")
            yield from _lines(f"{path}[value]", option.value_type, "")


def _words(node):
    match node:
        case inspect.LiteralType():
            return map(repr, node.values)
        case inspect.EnumType():
            return (repr(member.value) for member in node.cls)
        case inspect.CollectionType() | inspect.TupleType():
            return ["list"]
        case inspect.StructType() if node.tag:
            return [f"{node.tag_field}:{node.tag}"]
        case inspect.StructType() if node.array_like:
            return [f"list({','.join(field.name for field in node.fields)})"]
        case inspect.NamedTupleType():
            return [f"list({','.join(field.name for field in node.fields)})"]
    return [type(node).__name__.removesuffix("Type").lower()]


def _default(field):
    if field.required:
        return ""
    if field.default is not msgspec.NODEFAULT:
        value = field.default
    elif (value := field.default_factory()) != field.default_factory():
        return "random"
    # Each field of a struct has a line of its own, and more may be added.
    if isinstance(value, msgspec.Struct):
        unusual = {
            f.encode_name for f in msgspec.structs.fields(value) if getattr(value, f.name) != f.default
        }
        value = {key: each for key, each in msgspec.to_builtins(value).items() if key in unusual}
    return json.dumps(msgspec.to_builtins(value))


def written(lines):
    return "".join(
        f"{path}: {' | '.join(sorted(words))}{f' = {default}' if default else ''}\n"
        for path, (words, default) in sorted(lines.items())
    )


def parsed(text):
    found = re.findall(r"^(.*?): (.*?)(?: = (.*))?$", text, re.MULTILINE)
    return {path: (frozenset(words.split(" | ")), default) for path, words, default in found}


def misfits(old, new):
    """By path, each way in which what was stored as `old` would be lost, refused or misread as `new`."""
    found = {}
    for path, (words, default) in old.items():
        if path not in new:
            found[path] = "is gone"
            continue
        takes, default_now = new[path]
        if lost := {w for w in words - takes if "any" not in takes and not (w[0] == "'" and "str" in takes)}:
            found[path] = f"cannot hold {' or '.join(sorted(lost))}"
        elif default not in ("", default_now):
            found[path] = f"has lost its default of {default}"
    for path, (_, default) in new.items():
        owner, _, field = path.rpartition(".")
        was_struct = any(word == "struct" or ":" in word for word in old.get(owner, [()])[0])
        if path not in old and was_struct and field.isidentifier() and not default:
            found[path] = "is new, and has no default"
    return found
