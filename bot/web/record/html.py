"""The record as one web page that needs nothing else: served by the bot, or saved as a file."""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import UNSET, Struct, to_builtins

from bot.web.record.chart import brief, chart
from bot.web.record.editions import shelves
from bot.web.record.tables import moment, tables
from engine.andys.bidding import spoken
from engine.andys.export import Andys
from engine.dice.beacon import KEY, address
from engine.export import Export
from engine.nomic.views.export import Nomic
from engine.words import count

AT_ONCE = 200  # log entries or proposals that a browser builds on loading
_PROOFS = ("rolls", "dice", "rounds", "seal", "moves", "score_changes")


class Site(Struct, frozen=True):
    """What a served page can link to, and a saved one can't."""

    token: str
    games: Mapping[str, int]  # how many the channel has had, by kind
    chosen: Mapping[str, int]


def to_html(record: Export, site: Site | None = None) -> str:
    scores = {standing.turn: standing.points for standing in record.nomic.scores} if record.nomic else {}
    return _render(
        "record.html",
        nomic=record.nomic,
        andys=record.andys,
        shelves=shelves(record.nomic) if record.nomic else {},
        chart=chart(scores),
        proofs={kind: _proofs(game, site) for kind, game in record.games().items()},
        site=site,
        tables=[name for name, rows in tables(record).items() if rows] if site else [],
    )


@cache
def closed_page(title: str, words: str) -> str:
    return _render("closed.html", title=title, words=words)


@cache
def policy() -> str:
    """Only our own script and style may run, and only the bot may be asked for anything."""
    script, style = (b64encode(sha256(text.encode()).digest()).decode() for text in _assets().values())
    sources = f"script-src 'sha256-{script}'; style-src 'sha256-{style}'; img-src data:"
    return f"default-src 'none'; {sources}; connect-src 'self'; base-uri 'none'; form-action 'none'"


def _proofs(game: Nomic | Andys, site: Site | None) -> dict[str, Any]:
    """What the page's scripts check, and draw from."""
    people = {*(roll.player for roll in game.rolls), *(player.id for player in game.players)}
    proofs = {key: value for key in _PROOFS if (value := getattr(game, key, UNSET)) is not UNSET}
    if site:  # the moves outweigh all the rest, so a served page fetches them when asked
        del proofs["moves"]
        proofs["export"] = f"{site.token}/record.json?{urlencode(site.chosen)}"
    proofs["names"] = {person: game.name(person) for person in sorted(people)}
    if any(roll.round for roll in game.rolls):
        proofs["beacon"] = {"key": KEY, "address": address(0).removesuffix("0")}
    return dict(to_builtins(proofs))


def _render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(policy=policy(), **_assets(), **values)


@cache
def _assets() -> dict[str, str]:
    def joined(*names: str) -> str:
        return "\n".join((files(__package__) / "page" / name).read_text(encoding="utf-8") for name in names)

    return {
        "script": joined("checker.js", "reading.js", "scores.js", "rolls.js"),
        "style": joined("base.css", "sections.css"),
    }


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__, "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"moment": moment, "counted": count, "brief": brief}
    templates.globals |= {"at_once": AT_ONCE, "spoken": spoken}
    return templates
