"""The reverse of filling: finds the answers that would build given mechanics, if any would."""

from collections.abc import Iterator
from typing import Any

from engine.nomic.authoring.builder.filling import NONE, tree_of
from engine.nomic.authoring.builder.grammar import BLANK, TYPED, Context, Menu, Option
from engine.nomic.mechanics.syntax import LOOPS, Term

Found = tuple[dict[str, str], Context]  # the answers, and the context after them
_Held = dict[str, Any]  # what stands where each blank is


def match_blank(name: str, target: Any, place: str, context: Context) -> Found | None:
    for answer, option in _candidates(context.menu(name), target):
        if found := _match(option, target, place, context):
            return {place: answer} | found[0], found[1]
    return None


def _candidates(menu: Menu, target: Any) -> Iterator[tuple[str, Option]]:
    yield from menu.by_key.items()
    if isinstance(target, Term):
        target = str(target.value) if target.op == "const" else None
    elif isinstance(target, list) and all(isinstance(each, str) for each in target):
        target = ", ".join(target)
    if isinstance(target, str) and (option := menu.option(TYPED + target)):
        yield TYPED + target, option


def _match(option: Option, target: Any, place: str, context: Context) -> Found | None:
    held: _Held = {}
    if not (_unify(option.mechanics, target, held) if option.blanks else _same(option.mechanics, target)):
        return None
    answers, inner = {}, option.context or context
    for blank in option.blanks:
        items = _items(held.get(blank.name), repeats=blank.repeats)
        if not items and blank.mark in ("", "+"):
            return None
        answers[f"{place}.{blank.name}"] = NONE
        for index, item in enumerate(items):
            if not (found := match_blank(blank.menu, item, f"{place}.{blank.name}{index or ''}", inner)):
                return None
            answers, inner = answers | found[0], found[1]
    return answers, context if option.encloses else inner


def _items(held: Any, *, repeats: bool) -> list[Any]:
    if held is None or not repeats or isinstance(held, list):
        return [] if held is None else held if repeats else [held]
    tree = _tree(held)
    return [*tree.parts] if tree and tree.op == "&&" else [held]


def _tree(written: Any) -> Term | None:
    return written if isinstance(written, Term) else tree_of(written) if isinstance(written, str) else None


def _same(mechanics: Any, target: Any) -> bool:
    own, other = _tree(mechanics), _tree(target)
    return bool(mechanics == target or (own and other and _unify_terms(own, other, {})))


def _unify(template: Any, target: Any, held: _Held) -> bool:
    if isinstance(template, list):
        if isinstance(target, list) and template[-1].endswith(("*>", "+>")):  # the last blank takes the rest
            target = [*target[: len(template) - 1], target[len(template) - 1 :]]
        is_as_long = isinstance(target, list) and len(target) == len(template)
        return is_as_long and all(
            _unify(own, other, held) for own, other in zip(template, target, strict=True)
        )
    if isinstance(template, dict):
        return isinstance(target, dict) and _unify_mappings(template, target, held)
    if whole := BLANK.fullmatch(template):
        return bool(held.setdefault(whole[1], target) == target)
    own, other = tree_of(BLANK.sub(r"__\1", template)), _tree(target)
    return bool(template == target or (own and other and _unify_terms(own, other, held)))


def _unify_mappings(template: dict[str, Any], target: dict[str, Any], held: _Held) -> bool:
    if BLANK.search(next(iter(template), "")):  # a key with a blank in it is the only key
        pairs = zip(template.items(), target.items(), strict=False)
        return len(target) == 1 and all(_unify(a, c, held) and _unify(b, d, held) for (a, b), (c, d) in pairs)
    return target.keys() <= template.keys() and all(
        _unify(value, target[key], held) if key in target else bool(BLANK.search(repr(value)))
        for key, value in template.items()
    )


def _unify_terms(own: Term, other: Term, held: _Held) -> bool:
    if own.op == "name" and own.word.startswith("__"):
        return bool(held.setdefault(own.word[2:], other) == other)
    if own.op == "neg" and (other.number or 0) < 0:
        other = Term("neg", (Term("const", value=-(other.number or 0)),))
    if own.op == other.op == "||" and len(other.parts) > 2:
        other = Term("||", (Term("||", other.parts[:-1]), other.parts[-1]))
    if own.op in LOOPS and other.op == own.op:
        other = _renamed(other, other.word, own.word)
    if own.word.startswith("__") and own.op == other.op:
        own = own._replace(word=held.setdefault(own.word[2:], other.word))
    alike = own._replace(parts=()) == other._replace(parts=()) and type(own.value) is type(other.value)
    pairs = zip(own.parts, other.parts, strict=False)
    return alike and len(own.parts) == len(other.parts) and all(_unify_terms(a, b, held) for a, b in pairs)


def _renamed(term: Term, old: str, new: str) -> Term:
    word = new if term.word == old and term.op in ("name", *LOOPS) else term.word
    return term._replace(word=word, parts=tuple(_renamed(part, old, new) for part in term.parts))
