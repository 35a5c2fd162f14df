"""Reads a folder that has one file for each rule."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from msgspec.structs import replace

from bot.documents.files import check_length, check_lines
from bot.documents.findings import LeftOut, Line, Note, Unnumbered, Unreadable, left_out
from bot.documents.rulesets.front_matter import FrontMatter, front_matter_at
from bot.documents.rulesets.labels import given_label, labels_of, state_on
from bot.documents.rulesets.named import numbered_in_order
from bot.documents.rulesets.outline import Entry, Outline, Reading
from bot.documents.rulesets.reader import Ruleset, assembled, lines_in
from bot.documents.rulesets.sections import VOID, Section, section_of

SUFFIXES = ("", ".md", ".markdown", ".txt", ".text", ".rst", ".html", ".htm", ".docx")

_NUMBERED = re.compile(r"(?:rule|r)?[ _-]?([0-9]{1,6}+[a-z]?)(?![a-z0-9]|[-.][0-9])[ ._-]*+", re.I)
_ABOUT_THE_FOLDER = ("readme", "license", "licence", "index", "contributing", "changelog", "template")
_NOT_RULES = ("players", "contents", "other")


def read_folder(files: Mapping[str, bytes], in_order: bool = False) -> Ruleset:
    """`files` is by path, from the folder's own name down. One that is not a document may be empty."""
    folder = _Folder(sorted(map(PurePosixPath, files)))
    for at, path in enumerate(folder.paths, 1):
        try:
            folder.take(at, path, files[str(path)])
        except Unreadable as error:
            raise Unreadable(f"in {folder.name(at)}: {error}") from error
    renumbered = len(folder.unnumbered) > len(folder.numbered)
    reading = folder.in_order(in_order) if renumbered else folder.as_numbered()
    ruleset = assembled(reading)
    notes = [Note(0, f"in {folder.name(n.line)}: {n.text}") if n.line else n for n in ruleset.notes]
    omitted = [LeftOut(0, 0, part.text, folder.name(part.line)) for part in ruleset.left_out]
    return replace(ruleset, notes=tuple(notes), left_out=tuple(omitted), numbered_in_order=renumbered)


class _Folder:
    """A file's place in `paths`, from 1, stands for the line of all that it holds."""

    def __init__(self, paths: list[PurePosixPath]) -> None:
        self.paths = paths
        self.numbered: list[Entry] = []
        self.unnumbered: list[Entry] = []
        self._omitted: list[LeftOut] = []
        self._notes: list[Note] = []
        self._sorted = any(_section(path.parts[1:-1]) in ("rules", "mutable", "immutable") for path in paths)
        self._lines = self._characters = 0

    def name(self, at: int) -> str:
        return "/".join(self.paths[at - 1].parts[1:])

    def take(self, at: int, path: PurePosixPath, data: bytes) -> None:
        section = _section(path.parts[1:-1])
        stem = path.stem if path.suffix.lower() in SUFFIXES else path.name
        elsewhere = section in _NOT_RULES or (self._sorted and not section and len(path.parts) > 2)
        if elsewhere or stem.lower() in _ABOUT_THE_FOLDER or not is_document(path):
            self._omitted.append(LeftOut(at, at, ""))
            return
        lines, notes = lines_in(data)
        self._lines += len(lines)
        self._characters += sum(len(line.text) for line in lines)
        check_lines(self._lines)
        check_length(self._characters)
        self._notes += [Note(at, note.text) for note in notes]
        self._add(at, stem, section or _section(path.parts[:1]), [replace(line, at=at) for line in lines])

    def _add(self, at: int, stem: str, section: Section, lines: list[Line]) -> None:
        matter = front_matter_at(lines, 0) or FrontMatter(0)
        if matter.standing == "other":
            self._omitted += left_out(lines)
            return
        self._omitted += left_out(matter.unused)
        body = lines[matter.end :]
        body = body[next((index for index, line in enumerate(body) if line.text), len(body)) :]
        in_name = _NUMBERED.match(stem)
        number = matter.number or (in_name[1].lower() if in_name else "")
        label = given_label(number or "0", matter.state, matter.title)
        own = labels_of(body[:1]).get(0)
        if not number and sum(not e.label.small for e in Outline(body).reading.entries) > 1:
            self._notes.append(Note(at, "this holds several rules, so it was left out. Read it by itself."))
            self._omitted += left_out(lines)
            return
        if (
            own
            and own.firm
            and (own.number == label.number if number else own.kind != "bare" or not own.small)
        ):
            title = own.rest if matter.title in own.rest else f"{matter.title}\n{own.rest}"
            number, label, body = (
                own.number,
                given_label(own.number, label.state or own.state, title),
                body[1:],
            )
        elif own and own.firm and number and not own.small:
            raise Unreadable(f"this is called rule {number}, but it begins as rule {own.number}.")
        for index, line in enumerate(body[:4]):
            if not label.state and (state := state_on(line)):
                label, body = label._replace(state=state), body[:index] + body[index + 1 :]
        untitled = not label.rest and not (body and body[0].heading)
        if untitled and not (number and any(line.text for line in body)):
            label = label._replace(rest=re.sub("[-_]", " ", stem[in_name.end() if in_name else 0 :]))
        section = matter.standing or (section if section in ("mutable", "immutable", *VOID) else "")
        entry = Entry(at, Line(at, label.rest), label, section, label.state, body)
        if not (label.rest or any(line.text for line in body) or {section, label.state} & {*VOID}):
            raise Unreadable(f"rule {number} has no text. Write it, or remove the file.")
        (self.numbered if number else self.unnumbered).append(entry)

    def as_numbered(self) -> Reading:
        if not self.numbered:
            several = next((f" In {self.name(note.line)}: {note.text}" for note in self._notes), "")
            raise Unreadable(f"no file in this folder is one rule.{several}")
        seen: dict[str, int] = {}
        for entry in self.numbered:
            number, at = entry.label.number, entry.index
            if not {entry.section, entry.state} & {*VOID} and seen.setdefault(number, at) != at:
                both = f"{self.name(seen[number])} and {self.name(at)}"
                raise Unreadable(f"rule {number} is in both {both}. Renumber or remove one of them.")
        for entry in self.unnumbered:
            self._notes.append(Note(entry.index, "nothing gives a rule's number, so it was left out."))
            self._omitted += left_out([entry.line, *entry.body])
        ordered = sorted(self.numbered, key=lambda entry: (entry.label.value, entry.label.letter))
        return Reading(ordered, self._omitted, self._notes)

    def in_order(self, agreed: bool) -> Reading:
        first = self.name(self.unnumbered[0].index)
        if self.numbered:
            advice = "Start the name of each rule's file with its number, and remove the others."
            raise Unreadable(f"most of the files would be left out: {first} has no number. {advice}")
        if not agreed:
            raise Unnumbered(f"the rules have no numbers, in their files or in names such as {first}.")
        return numbered_in_order(Reading(self.unnumbered, self._omitted, self._notes))


def is_document(path: PurePosixPath) -> bool:
    """What follows a dot in "101. Obey the rules" is not a kind of file."""
    return path.suffix.lower() in SUFFIXES or not path.suffix[1:].isalnum()


def _section(folders: tuple[str, ...]) -> Section:
    """What these folders' names, such as "immutable_rules", say of the files in them."""
    names = [re.sub("[-_]", " ", name).lower() for name in folders]
    found = [section_of(Line(0, name, heading=1), after_gap=True) for name in names]
    if {"proposals", "archive", "old", "drafts"} & {*names}:
        return "other"
    telling: tuple[Section, ...] = (
        "other",
        "players",
        "rejected",
        "repealed",
        "immutable",
        "mutable",
        "rules",
    )
    return next((section for section in telling if section in found), "")
