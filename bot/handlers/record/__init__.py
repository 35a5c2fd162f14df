"""Links to the record, and the Scribe's posts of the rulebook and of digests."""

from bot.chat.commands import Commands, help_lines
from bot.chat.router import Router
from bot.handlers.record.access import Access
from bot.handlers.record.sharing import Sharing
from bot.handlers.services import Services

_links = Commands[Access]("record")

_links.help(
    "record", "A link to the web page with the rules, their history, the votes, the scores and the dice"
)
_links.typed("record", Access.typed)
_links.typed("export", lambda access, said, rest: access.typed(said, ""))
_links.clicked("link", Access.clicked)

_links.help("record revoke", "Admin: end every link to the record")
_links.typed("record revoke", Access.revoke)

_posts = Commands[Sharing]("record")

_posts.help("post rules [to CHANNEL]", "Scribe: post the rulebook")
_posts.typed("post", lambda sharing, said, rest: sharing.form(said))
_posts.typed("post rules", lambda sharing, said, rest: sharing.typed("rules", said, rest))
_posts.clicked("share", Sharing.form, reads=True)
_posts.clicked("post", Sharing.submitted)

_posts.help(
    "post digest [to CHANNEL:] NOTE", "Scribe: post what has changed since the last digest, with a note"
)
_posts.typed("post digest", lambda sharing, said, rest: sharing.typed("digest", said, rest))

_posts.help("post preview [to CHANNEL:] NOTE", "Scribe: see that digest first")
_posts.typed("post preview", Sharing.typed_preview)
_posts.clicked("preview", Sharing.previewed)

HELP = help_lines(_links.lines + _posts.lines)


def register(router: Router, services: Services) -> None:
    router.add(_links, Access(services))
    router.add(_posts, Sharing(services))
