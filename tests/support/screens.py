"""What each person has in front of them, so that a test can press a button by its title."""

import re
from dataclasses import dataclass, field

from bot.demo.workspace import Message
from tests.support.controls import buttons_of, inputs_of


@dataclass
class Surface:
    """A card that someone can see: a message's own, their private view of it, or a dialog opened from it."""

    message: Message
    card: dict
    is_dialog: bool = False
    drawn_at: int = field(init=False)

    def __post_init__(self):
        self.drawn_at = self.message.updates

    @property
    def titles(self):
        return [button.get("title", "") for button in buttons_of(self.card)]

    def button(self, title, inputs, *, exact):
        pattern = rf"^{re.escape(title)}$" if exact else rf"(?i)(?<!\w){re.escape(title)}(?!\w)"
        if inputs.keys() <= inputs_of(self.card).keys():
            return next((b for b in buttons_of(self.card) if re.search(pattern, b.get("title", ""))), None)
        return None

    def values(self, button, typed):
        """Every input as text, as the renderer sends them. A choice may be given by its title."""
        if button.get("associatedInputs", "").lower() == "none":
            return {}
        values = {}
        for name, element in inputs_of(self.card).items():
            value = typed.get(name, element.get("value", ""))
            if element["type"] == "Input.Toggle":
                on = value in (True, element.get("valueOn", "true"))
                value = element.get("valueOn", "true") if on else element.get("valueOff", "false")
            by_title = {c["title"]: c["value"] for c in element.get("choices", ())}
            values[name] = str(value if str(value) in by_title.values() else by_title.get(value, value))
        return values


@dataclass
class Screen:
    dialog: Surface | None = None
    views: dict[str, Surface] = field(default_factory=dict)  # by message id, oldest first

    def take(self, message, answer):
        self.dialog = Surface(message, answer.card, is_dialog=True) if answer.kind == "dialog" else None
        if answer.kind == "view":
            self.views.pop(message.id, None)
            self.views[message.id] = Surface(message, answer.card)

    def private(self):
        """The open dialog, then the private views, newest first. An update of its message wipes a view."""
        views = [view for view in reversed(self.views.values()) if view.drawn_at == view.message.updates]
        return [self.dialog, *views] if self.dialog else views
