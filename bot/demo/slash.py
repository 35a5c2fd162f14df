"""The menu that a slash opens in Teams' compose box, which the app's manifest fills."""

import json
import re
from functools import cache

from bot.demo.workspace import BOT, Json
from bot.deploy.files import project_file


@cache
def slash_menu() -> list[Json]:
    (bot,) = json.loads(project_file("manifest/manifest.json").read_text("utf-8"))["bots"]
    listed = (menu["commands"] for menu in bot["commandLists"] if "slash" in menu.get("triggers", ()))
    anything = {"title": BOT.name, "description": "Any other command, seen only by you"}
    return [*(command for commands in listed for command in commands), anything]


def slash_command(text: str) -> str:
    """What the bot is sent. Empty for anything not on the menu, which Teams posts for all to see."""
    titles = "|".join(re.escape(command["title"]) for command in slash_menu())
    if not re.match(rf"/({titles})(\s|$)", text):
        return ""
    return text[1:].removeprefix(BOT.name).strip() or "help"
