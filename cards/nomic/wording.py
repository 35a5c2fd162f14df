"""What a proposal or a motion says, as its draft and its ballot show it."""

from cards import elements as ui
from cards.differences import edits
from cards.elements import Element
from cards.nomic.drift import mend_buttons, warning
from cards.nomic.shared import bullets
from engine.nomic.model import commands as c
from engine.nomic.views.proposal import PartView, ProposalView
from engine.words import clipped

_MOST_DIFFERENCES = 6
_MOST_PARTS_IN_FULL = 3


def wording(view: ProposalView, longest: int) -> list[Element]:
    blocks: list[Element | None] = []
    if motion := view.motion:
        blocks += [ui.box(ui.text(clipped(motion.text, longest))) if motion.text else None]
        blocks += [ui.aside(clipped(" ".join(motion.means), longest))]
    elif len(view.parts) == 1:
        blocks += _part(view, view.parts[0], longest)
    else:
        blocks.append(ui.aside(f"Its {len(view.parts)} changes take effect in order, all or none."))
        draw = _part if len(view.parts) <= _MOST_PARTS_IN_FULL else _brief
        for part in view.parts:
            blocks += [ui.heading(f"{part.place}. {part.title}"), *draw(view, part, share_of(view, longest))]
    blocks.append(bullets(view.notes, longest // 2, color="Warning"))
    return [block for block in blocks if block]


def share_of(view: ProposalView, longest: int) -> int:
    """How much of each part's wording there is room for."""
    return max(20, longest // max(1, len(view.parts)))


def named(view: ProposalView, part: PartView | None = None) -> dict[str, str | int]:
    which = {"part": part.place} if part and len(view.parts) > 1 else {}
    return {"proposal": view.id, "version": view.version, **which}


def _part(view: ProposalView, part: PartView, longest: int) -> list[Element | None]:
    before, after = clipped(part.before, longest), clipped(part.after, longest)
    blocks: list[Element | None] = [ui.box(ui.text(before or after))]
    if before and after:
        blocks = [
            ui.box(ui.aside("Before"), ui.text(before, isSubtle=True)),
            ui.box(ui.aside("After"), ui.text(after)),
            _differences(part.before, part.after),
        ]
    blocks += [
        ui.heading(part.mechanics_change) if part.reading else ui.aside(part.mechanics_change),
        bullets(part.reading, longest),
        bullets(part.notes, longest // 2, color="Warning"),
    ]
    if part.drift and (part.drift.figures_clash or not part.keeps_mechanics or part.kind != "amend"):
        blocks.append(warning(part.drift))  # otherwise the notes have said it
    if part.drift and part.drift.mends and c.Edit in view.moves and part.has_words:
        voids = " That is an edit, so it voids the ballots cast." * bool(view.count and view.count.ballots)
        blocks.append(ui.aside(f"{view.author_name} can mend this.{voids}"))
        blocks += mend_buttons(part.drift, view.moves, "match", **named(view, part))
    return blocks


def _brief(view: ProposalView, part: PartView, longest: int) -> list[Element | None]:
    does = (
        " ".join([part.mechanics_change, *part.reading]) if part.reading and part.kind != "transmute" else ""
    )
    warnings = [part.drift.warning] if part.drift else part.notes
    lines = [part.after or part.before, does, *(f"⚠ {each}" for each in warnings[:1])]
    return [ui.text("\n".join(clipped(line, longest) for line in lines if line))]


def _differences(before: str, after: str) -> Element | None:
    """A small change to a long rule is easy to miss, so it is spelt out."""
    changes = edits(before, after) if 30 < len(before.split()) < 1_000 else []
    if not 0 < len(changes) <= _MOST_DIFFERENCES:
        return None
    parts = [ui.runs("What differs: ", weight="Bolder")]
    for index, (gone, added) in enumerate(changes):
        parts += [
            ui.runs(" · " * bool(index)),
            ui.runs(clipped(gone, 80), strikethrough=True, color="Attention"),
            ui.runs(" → " if gone and added else "+ " if added else " (cut)"),
            ui.runs(clipped(added, 80), color="Good"),
        ]
    return ui.rich(*parts, spacing="Small")
