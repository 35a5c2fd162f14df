"""The record as one web page: served by the bot, or saved as a file that needs nothing else."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from functools import cache
from hashlib import sha256
from importlib.resources import files
from string import ascii_uppercase
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from msgspec import UNSET, Struct

from bot.web.record.as_json import compact
from bot.web.record.chart import brief, chart, polyline
from bot.web.record.contents import Contents
from bot.web.record.editions import shelves
from bot.web.record.maps import layout
from bot.web.record.tables import first_rows, moment
from cards.nomic.world import marks_of
from engine.andys.bidding import spoken
from engine.andys.export import Andys
from engine.dice.beacon import KEY, address
from engine.export import Export
from engine.nomic.replay.history import History
from engine.nomic.views.export import Nomic
from engine.paged import backwards
from engine.words import clipped, count

AT_ONCE = 200  # log entries or proposals that a browser builds on loading a saved page
# How many of the newest a served page comes with. It fetches the others from `older`.
SERVED = {"log": 200, "proposals": 30, "rulings": 30, "scores": 32}
# With more than so many, it comes with none.
MOST_SERVED = {"rolls": 500, "score_changes": 500, "rule changes": 60}
_PROOFS = ("rolls", "dice", "rounds", "seal", "moves", "score_changes")


class Site(Struct, frozen=True):
    """What a served page has, and a saved one hasn't."""

    token: str
    games: Mapping[str, int]  # how many the channel has had, by kind
    chosen: Mapping[str, int]
    history: History | None

    def older(self, part: str) -> str:
        return f"{self.token}/older/{part}?{urlencode(self.chosen)}"


def to_html(record: Export, site: Site | None = None) -> Iterator[str]:
    nomic, values = record.nomic, {}
    if nomic:
        contents = Contents.of_history(site.history) if site and site.history else Contents.of_export(nomic)
        changes = sum(len(history) - 1 for history in nomic.histories())
        past = not site or changes <= MOST_SERVED["rule changes"]
        values = {
            "contents": contents,
            "chart": chart(contents.scores),
            "shelves": shelves(nomic, past=past),
            "past": past,
        }
    yield from drawn(
        "record.html",
        nomic=nomic,
        andys=record.andys,
        proofs={kind: _proofs(kind, game, site) for kind, game in record.games().items()},
        site=site,
        tables=[*first_rows(record)] if site else [],
        **values,
    )


def drawn(template: str, **values: Any) -> Iterator[str]:
    return _templates().get_template(template).generate(policy=policy(), **_assets(), **values)


def macros(template: str) -> Any:
    return _templates().get_template(template).module


def dice_proofs(game: Nomic | Andys) -> dict[str, Any]:
    """What a browser needs beside the rolls to show them."""
    people = {*(roll.player for roll in game.rolls), *(player.id for player in game.players)}
    proofs: dict[str, Any] = {"names": {person: game.name(person) for person in sorted(people)}}
    if any(roll.round for roll in game.rolls):
        proofs["beacon"] = {"key": KEY, "address": address(0).removesuffix("0")}
    return proofs


@cache
def closed_page(title: str, words: str) -> str:
    return "".join(drawn("closed.html", title=title, words=words))


@cache
def policy() -> str:
    """Only our own script and style may run, and only the bot may be asked for anything."""
    script, style = (b64encode(sha256(text.encode()).digest()).decode() for text in _assets().values())
    sources = f"script-src 'sha256-{script}'; style-src 'sha256-{style}'; img-src data:"
    return f"default-src 'none'; {sources}; connect-src 'self'; base-uri 'none'; form-action 'none'"


def _proofs(kind: str, game: Nomic | Andys, site: Site | None) -> dict[str, Any]:
    """What the page's scripts check, and draw from. `older` says where to fetch what is left out."""
    proofs = {key: value for key in _PROOFS if (value := getattr(game, key, UNSET)) is not UNSET}
    if site:
        long = [key for key in MOST_SERVED if kind == "nomic" and len(proofs.get(key, ())) > MOST_SERVED[key]]
        proofs["older"] = {
            key: site.older(f"{kind}-{key}" if key == "moves" else key) for key in ("moves", *long)
        }
        proofs["changes_so_far"] = len(proofs.get("score_changes", ()))  # since play goes on behind the page
        proofs = {key: value for key, value in proofs.items() if key not in proofs["older"]}
    if "rolls" in proofs:
        return proofs | dice_proofs(game)
    return proofs | {"names": {player.id: player.name for player in game.players}}


def _script_json(value: dict[str, Any]) -> Iterator[Markup]:
    """JSON in which nothing can end the <script> that holds it."""
    return (Markup(piece.replace(b"<", b"\\u003c").decode()) for piece in compact(value))


@cache
def _assets() -> dict[str, str]:
    def joined(*names: str) -> str:
        return "\n".join((files(__package__) / "page" / name).read_text(encoding="utf-8") for name in names)

    return {
        "script": joined("checker.js", "lists.js", "reading.js", "scores.js", "rolls.js"),
        "style": joined("base.css", "sections.css", "world.css"),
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
    templates.filters |= {
        "moment": moment,
        "counted": count,
        "clipped": clipped,
        "brief": brief,
        "polyline": polyline,
        "script_json": _script_json,
    }
    templates.globals |= {"at_once": AT_ONCE, "served": SERVED, "spoken": spoken, "backwards": backwards}
    templates.globals |= {"layout": layout, "marks_of": marks_of, "letters": ascii_uppercase}
    return templates
