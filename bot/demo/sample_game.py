"""Sets the demo's game up with the commands that a group would type."""

from bot.demo.client import Client
from bot.demo.workspace import BOT

# Three players, so that one person can cast every vote without tiring of it.
SET_UP = (
    ("Ana", "new game"),
    ("Ana", "join"),
    ("Ben", "join"),
    ("Cy", "join"),
    ("Ana", "scribe @Jacob"),
    ("Ana", "dendy @Scott Dendy"),
    ("Ana", "start"),
)


async def set_up_game(client: Client) -> None:
    workspace = client.workspace
    people = {member.name: member for member in workspace.members}
    await client.install(people["Ana"], workspace.general)
    thread = ""
    for name, command in SET_UP:
        post = await client.post(people[name], workspace.general, f"@{BOT.name} {command}", thread)
        thread = post.root
    await client.post(people["Ben"], workspace.general, "Good luck, all. Nobody wake Scott.", thread)
    for room in workspace.rooms.values():
        if room.scope != "channel":
            await client.install(workspace.people_in(room)[0], room)
