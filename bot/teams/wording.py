"""Reads a post: what was typed, whether it addresses the bot, and who else it mentions."""

import html
import re
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.chat.messages import QUOTED
from bot.documents.findings import Unreadable
from bot.teams.activity import Account, Activity, Entity
from bot.teams.markup import MARK, Typed, typed_text
from engine.words import visible

_AT_TAG = re.compile(r"</?at\b[^<>]*>")
_MENTION = re.compile(r"<at\b[^<>]*+>([^<>]*+)</at>")
_UNESCAPED = re.compile(r"<|&(?![A-Za-z][A-Za-z0-9]{1,31};|#[0-9]{1,7};|#[xX][0-9A-Fa-f]{1,6};)")
# No command starts with a tag, so a post that does is HTML and not wording.
_STARTS_AS_HTML = re.compile(
    r"\s*(<at\b[^<>]*>[^<>]*</at>(\s|&nbsp;)*)*<(p|div|span|br|b|strong|i|em|pre|code"
    r"|s|del|strike|blockquote)[ />]"
)
_NO_CHARACTER = re.compile(r"&#[0-9]{10}")  # HTML that holds such a reference is damaged
_QUOTED_REPLY = re.compile(r"<quoted messageId=[^<>]*+>(?:</quoted>)?(?:\r?\n)?")
_QUOTED_LINES = re.compile(rf"\A(?:\s*+{QUOTED}.*+\n)++")
_WORD = re.compile(r"\S+")
_SPACE_AFTER_MENTION = re.compile(f"(?<={MARK})(&nbsp;|&#160;)")


class Wording(Struct, frozen=True):
    text: str
    addressed: bool
    mentioned: tuple[Account, ...]


def read_wording(activity: Activity) -> Wording:
    entities = [e for e in activity.entities or () if e.type == "mention" and e.mentioned]
    bot = activity.recipient.id
    typed = _marked_text(activity, entities)
    parts = _merged(_paired(typed.text, entities))
    mentioned = {part.id: part for part in reversed(parts) if isinstance(part, Account)}
    accounts = [entity.mentioned for entity in entities if entity.mentioned]
    meant = (a for a in accounts if a.id in mentioned or _plain(a.name or "") not in typed.set_aside)
    others = {a.id: mentioned.get(a.id, a) for a in meant if a.is_person and a.id != bot}
    call = next((i for i, part in enumerate(parts) if isinstance(part, Account) and part.id == bot), None)
    words = [_without_strays(part) if isinstance(part, str) else part.name or "" for part in parts]
    text = "".join(words) if call is None else _joined("".join(words[:call]), "".join(words[call + 1 :]))
    return Wording(text.strip(), any(account.id == bot for account in accounts), (*others.values(),))


def _marked_text(activity: Activity, entities: list[Entity]) -> Typed:
    """The HTML is preferred: `text` loses line breaks, and cannot tell a typed `<at>` from a mention."""
    text = _QUOTED_REPLY.sub("", activity.text or "")
    sources = [a.content for a in activity.attachments or () if a.content_type == "text/html"]
    if activity.text_format == "xml" or _STARTS_AS_HTML.match(text):
        sources.append(text)
    for source in sources:
        if isinstance(source, str) and not _NO_CHARACTER.search(source):
            with suppress(Unreadable):
                typed = typed_text(source)
                if (typed.text.strip() or typed.replies) and (MARK in typed.text or not entities):
                    return typed
    return Typed(_marked_plain_text(text, entities))


def _marked_plain_text(text: str, entities: list[Entity]) -> str:
    tags = {_plain(found[1]): found[0] for found in _MENTION.finditer(text)}
    for entity in entities:
        tag = _tag(entity)
        name = _AT_TAG.sub("", tag)
        if tag not in text:  # the entity and the text may differ in attributes and in escaping
            tag = tags.get(_plain(name), tag)
        text = text.replace(tag, f"{MARK}{name}{MARK}", 1)
    # Some clients escape `text` and some don't. One bare < or & shows that this one didn't.
    if _UNESCAPED.search("".join(text.split(MARK)[::2])):
        text = _SPACE_AFTER_MENTION.sub(" ", text)
    else:
        text = html.unescape(text)
    return text.replace("\r\n", "\n").replace("\xa0", " ")


def _paired(marked: str, entities: list[Entity]) -> list[str | Account]:
    """Text and mentions by turns. A marked name that no entity vouches for is only text."""
    waiting: dict[str, list[Account]] = {}
    for entity in reversed(entities):
        if entity.mentioned:
            waiting.setdefault(_plain(_AT_TAG.sub("", _tag(entity))), []).append(entity.mentioned)
    parts: list[str | Account] = []
    for index, piece in enumerate(marked.split(MARK)):
        accounts = waiting.get(_plain(piece)) if index % 2 else None
        parts.append(replace(accounts.pop(), name=_plain(piece)) if accounts else piece)
    return parts


def _merged(parts: list[str | Account]) -> list[str | Account]:
    """Teams may send one mention as several, one for each word of the name."""
    merged: list[str | Account] = []
    for part in parts:
        match [*merged[-2:], part]:
            case [Account() as first, str(gap), Account() as second] if (
                first.id == second.id and first.name != second.name and gap.strip(" ") in ("", ",")
            ):
                merged[-2:] = [replace(first, name=f"{first.name}{gap or ' '}{second.name}")]
            case _:
                merged.append(part)
    return merged


def _without_strays(text: str) -> str:
    """Emoji and some scripts need invisible characters. In a word of ASCII they came with a paste."""
    if text.isascii():
        return text
    return _WORD.sub(lambda word: seen if (seen := visible(word[0])).isascii() else word[0], text)


def _joined(before: str, after: str) -> str:
    before = _QUOTED_LINES.sub("", before)  # what the command is an answer to
    if not before.strip():
        return after[1:] if after.startswith((",", ":")) else after
    return before + (after.removeprefix(" ") if before[-1].isspace() else after)


def _tag(entity: Entity) -> str:
    return entity.text or f"<at>{entity.mentioned and entity.mentioned.name}</at>"


def _plain(name: str) -> str:
    return " ".join(html.unescape(name[:512]).split())
