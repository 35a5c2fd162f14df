"""Links to the record, and the Scribe's posts of the rulebook and of digests."""

from functools import partial

from bot.chat.router import Router
from bot.handlers.record.access import Access
from bot.handlers.record.sharing import Sharing
from bot.handlers.services import Services

HELP = [
    ("record", "A link to the web page with the rules, their history, the votes, the scores and the dice"),
    ("record revoke", "Admin: end every link to the record"),
    ("post rules [to CHANNEL]", "Scribe: post the rulebook"),
    ("post digest [to CHANNEL:] NOTE", "Scribe: post what has changed since the last digest, with a note"),
]


def register(router: Router, services: Services) -> None:
    access, sharing = Access(services), Sharing(services)
    router.typed |= {
        "record": access.typed,
        "export": lambda said, _: access.typed(said, ""),
        "record revoke": access.revoke,
        "post": lambda said, _: sharing.form(said),
        "post rules": partial(sharing.typed, "rules"),
        "post digest": partial(sharing.typed, "digest"),
    }
    router.clicks |= {
        "record.link": access.clicked,
        "record.share": sharing.form,
        "record.post": sharing.submitted,
    }
