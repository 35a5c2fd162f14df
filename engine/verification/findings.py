"""What a check of one game comes to."""

from dataclasses import dataclass, field


class Fault(Exception):
    """The first thing that does not follow."""


@dataclass
class Report:
    fault: str = ""
    checked: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
