"""Mechanics as plain lists and mappings of text, and as the source that a person would write for them."""

from typing import Any

import yaml

Document = dict[str, Any]


class _Dumper(yaml.SafeDumper):
    """Writes as a person would. Mechanics read every scalar as text, so 100 needs no quotes."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        return super().resolve(kind, value, (False, False))  # type: ignore[no-untyped-call]

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def source_of(mechanics: Document) -> str:
    return yaml.dump(
        mechanics, Dumper=_Dumper, default_flow_style=None, sort_keys=False, allow_unicode=True, width=200
    )


def document_of(source: str) -> Document:
    return yaml.load(source, yaml.BaseLoader) or {}
