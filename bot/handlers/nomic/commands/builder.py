"""Building a rule from choices. Nothing is stored until it is proposed: the choices travel on the card."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bot.chat.messages import Answer, Clicked, Incoming, Said, Show
from bot.handlers.nomic.choices import Unfinished, fit_a_card, packed, unpacked
from bot.handlers.nomic.commands.authoring import tried
from bot.handlers.nomic.part import Part
from bot.handlers.nomic.playing import Games
from cards.elements import Card
from cards.nomic import builder as cards
from engine.basics import Refused
from engine.nomic.authoring.builder.building import Builder, Choice
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import RULE_LENGTH, Change
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.play.amending import check_cap, check_change
from engine.nomic.play.drafts import checked_change
from engine.nomic.views.builder import TYPED, QuestionView, builder_view

_LONGEST_ANSWER = 700


class _Building(NamedTuple):
    builder: Builder
    choices: list[Choice]
    asker: Incoming

    @property
    def stage(self) -> cards.Stage:
        game, rule = self.builder.game, self.builder.rule
        about: dict[str, str | int] = {"game": game.id, "once": self.asker.id}
        about |= {"rule": rule.label, "shown": rule.stamp} if rule else {}
        before = about | {"choices": packed(self.choices[:-1])} if self.choices else None
        title = f"Amend rule {rule.label}" if rule else "Build a rule"
        return cards.Stage(title, about | {"choices": packed(self.choices)}, before)


def _opened(game: Game, asker: Incoming, data: Mapping[str, str]) -> _Building:
    permissions.check_card(game, c.Command(game=data.get("game", "")))
    permissions.playing(game)
    rule = game.rulebook.find(data["rule"]) if data.get("rule") else None
    if rule:
        check_change(game, Change("amend", rule.number, rule.text))
        if data.get("shown", rule.stamp) != rule.stamp:
            raise Refused(f"Rule {rule.label} has changed since you opened it. Say “build {rule.label}”.")
    elif not data.get("choices"):  # nobody should build a rule only to hear that there is no room for it
        check_cap(game)
    return _Building(Builder(game, rule), unpacked(data.get("choices", "")), asker)


def _screen(
    game: Game, asker: Incoming, data: Mapping[str, str], left: Unfinished
) -> tuple[Card, Unfinished]:
    building, trouble = _opened(game, asker, data), ""
    if data.get("place"):
        try:
            building = building._replace(choices=_answered(building, data))
        except Refused as refused:
            trouble = str(refused.refusal)
    view, stage = builder_view(building.builder, building.choices), building.stage
    is_the_same = all(left.data.get(key) == stage.here.get(key) for key in ("game", "rule", "shown"))
    if "choices" in data:
        is_begun_anew = not is_the_same or (len(building.choices) == 1 and "place" in data)
        left = Unfinished(stage.here, data.get("text", "" if is_begun_anew else left.wording)[:RULE_LENGTH])
    elif is_the_same:
        stage = stage._replace(unfinished=left.data)
    if isinstance(view, QuestionView):
        if trouble and view.entry and view.place == data["place"]:
            view = replace(view, entry=replace(view.entry, value=data.get("typed", "")[:_LONGEST_ANSWER]))
        return cards.question_card(stage, view, trouble), left
    if trouble:
        raise Refused(trouble)
    if data.get("screen") == "wording":
        return cards.wording_card(stage, view, left.wording), left
    if data.get("screen"):
        return cards.blanks_card(stage, view, adding=data["screen"] == "add"), left
    obstacle = permissions.refusal(game, c.Propose, asker.sender.id)
    return cards.review_card(stage, view, str(obstacle or ""), _draft_to_fill(building)), left


def _answered(building: _Building, data: Mapping[str, str]) -> list[Choice]:
    answer = data.get("answer") or TYPED
    if answer == TYPED and not data.get("typed", "").strip():
        raise Refused("Give an answer first.")
    answer += data["typed"][:_LONGEST_ANSWER] if answer == TYPED else ""
    choices = building.builder.answered(building.choices, data["place"], answer)
    if not fit_a_card(choices):
        raise Refused(
            "That is as much as one card can carry. Go back, propose this much, and amend it later."
        )
    return choices


def _draft_to_fill(building: _Building) -> dict[str, str | int] | None:
    """Someone who has already proposed a rule in words can give it what they have built."""
    game, rule = building.builder.game, building.builder.rule
    wanted = ("amend", rule.number) if rule else ("enact", 0)
    for each in reversed(game.undecided):
        is_alike = not each.further and (each.change.kind, each.change.target) == wanted
        is_bare = not (each.vote or each.change.mechanics)
        if is_alike and is_bare and permissions.may(game, c.Edit, building.asker.sender.id, each.id):
            return {"proposal": each.id, "version": each.version}
    return None


async def _show(games: Games, asker: Incoming, data: Mapping[str, str]) -> Answer:
    game, left = await games.game(asker), games.unfinished.get(_who(asker), Unfinished({}))
    card, games.unfinished[_who(asker)] = await games.services.runner.right_of_way.aside(
        _screen, game, asker, data, left
    )
    return Show(card, "Nomic")


def _who(asker: Incoming) -> tuple[str, str]:
    return asker.place.channel, asker.sender.id


async def _typed(games: Games, said: Said, rest: str) -> Answer:
    words = [word for word in rest.lower().rstrip(".!").split() if word not in ("a", "new", "rule")]
    if len(words) > 1 or (words and not words[0].lstrip("#")[:1].isdecimal()):
        raise Refused("Say just “build” for a new rule, or “build 207” to amend that one.")
    return await _show(games, said, {"rule": "".join(words).lstrip("#")})


async def _finished(games: Games, click: Clicked) -> tuple[_Building, Change]:
    def finish(game: Game) -> tuple[_Building, Change]:
        building = _opened(game, click, click.data)
        if "own" in click.data and not click.data.get("text", "").strip():
            raise Refused("Write the rule's wording, or go back and use mine.")
        return building, building.builder.change(building.choices, click.data.get("text", "").strip())

    return await games.services.runner.right_of_way.aside(finish, await games.game(click))


async def _propose(games: Games, click: Clicked) -> Answer:
    return await _hand_in(games, click, c.Propose((await _finished(games, click))[1]))


async def _edit(games: Games, click: Clicked) -> Answer:
    return await _hand_in(games, click, c.Edit(mechanics=(await _finished(games, click))[1].mechanics))


async def _hand_in(games: Games, click: Clicked, command: c.Command) -> Answer:
    answer = await games.play(click, command)
    games.unfinished.pop(_who(click), None)
    return answer


async def _try(games: Games, click: Clicked) -> Answer:
    building, change = await _finished(games, click)
    game = building.builder.game
    change = checked_change(game, replace(change, text=change.text[:1_000]))
    return await tried(games, click, game, [change], cards.after_a_trial(building.stage))


part = Part()

part.help(
    "build · build 207", "Put together a rule that the bot enforces, a phrase at a time.", "Proposing", 35
)
part.typed("build", _typed)
part.clicked("build", lambda games, click: _show(games, click, click.data), reads=True)
part.clicked("build.try", _try, reads=True)
part.clicked("build.propose", _propose)
part.clicked("build.edit", _edit)
