"""Sets the demo's game up with the commands that a group would type."""

from bot.demo.client import Client
from bot.demo.workspace import BOT
from engine.nomic.model.starting import CLASSIC

# Three players, so that one person can cast every vote without tiring of it.
_PLAYERS = ("Ana", "Ben", "Cy")
EMPTY_CHANNEL = "Your own game"


async def set_up_game(client: Client, ruleset: str = CLASSIC) -> None:
    has_dendy = ruleset == CLASSIC
    set_up = [("Ana", "new game" if has_dendy else f"new game {ruleset}")]
    set_up += [*((name, "join") for name in _PLAYERS), ("Ana", "scribe @Jacob")]
    set_up += [*[("Ana", "dendy @Scott Dendy")] * has_dendy, ("Ana", "start")]
    workspace = client.workspace
    people = {member.name: member for member in workspace.members}
    await client.install(people["Ana"], workspace.general)
    thread = ""
    for name, command in set_up:
        post = await client.post(people[name], workspace.general, f"@{BOT.name} {command}", thread)
        thread = post.root
    wish = "Good luck, all." + " Nobody wake Scott." * has_dendy
    await client.post(people["Ben"], workspace.general, wish, thread)
    for room in workspace.rooms.values():
        if room.scope != "channel" or room.name == EMPTY_CHANNEL:
            await client.install(workspace.people_in(room)[0], room)
