"""Posts with formatting, in the shapes that Teams' editor sends."""

import re

from bot.demo.workspace import BOT


async def post_html(team, who, html, *, thread=None, channel=None):
    """Write @Name for a mention. As in Teams, the activity's `text` has lost all formatting."""
    post = _written(team, who, re.sub(r"<[^<>]*>", "", html.replace("</p>", " ")), thread, channel)
    for person in post.mentioned:
        html = html.replace(f"@{person.name}", f"<at>{person.name}</at>")
    return await _sent(team, post, attachments=[{"contentType": "text/html", "content": html}])


async def post_quoted_reply(team, who, text, *, thread=None):
    """A reply that quotes another post, from a client that sends no HTML."""
    marked = '<quoted messageId="1700000000001"/>\n' + text.replace(f"@{BOT.name}", f"<at>{BOT.name}</at>")
    return await _sent(team, _written(team, who, text, thread), text=marked, attachments=None)


def _written(team, who, text, thread, channel=None):
    return team.client.write(team.person(who), team.channel(channel), text, thread.root if thread else "")


async def _sent(team, post, **fields):
    await team.client.send(team.client.activities.post(post) | fields)
    return await team._reply_to(post)
