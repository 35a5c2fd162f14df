"""The settings that an officer may change now. One that is None is not theirs to change."""

from msgspec import Struct

from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics.settings import essential
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.play.lobby import open_readings
from engine.nomic.play.reminders import spelt


class SettingsView(Struct, frozen=True):
    readings: list[tuple[str, str, dict[str, str], str]]  # name, question, options, the one chosen
    standing: bool | None
    zone: str
    reminders: str
    room: str | None
    fallbacks: str | None

    @property
    def answers(self) -> dict[str, str]:
        """What each input of the form starts as."""
        declaration = None if self.standing is None else "always" if self.standing else "each"
        answers = {"zone": self.zone, "reminders": self.reminders}
        answers |= {f"reading_{name}": chosen for name, _, _, chosen in self.readings}
        optional = {"declaration": declaration, "room": self.room, "fallbacks": self.fallbacks}
        return answers | {name: value for name, value in optional.items() if value is not None}


def settings_view(game: Game, viewer: str) -> SettingsView:
    readings = open_readings(game) if permissions.may(game, c.ChooseReading, viewer) else {}
    has_fallbacks = game.imported or not all(map(law_of(game).source, essential(law_of(game).settings)))
    fallbacks = "\n".join(f"{name} {value}" for name, value in game.fallbacks.items() if name != "dice_room")
    questions = [
        (name, reading.question, {key: option.meaning for key, option in reading.options.items()}, chosen)
        for name, (reading, chosen) in readings.items()
    ]
    standing = game.standing_declaration if permissions.may(game, c.SetStandingDeclaration, viewer) else None
    room = None if game.started else game.fallbacks.get("dice_room", "")
    reminders = spelt(game.reminders)
    return SettingsView(questions, standing, game.zone, reminders, room, fallbacks if has_fallbacks else None)
