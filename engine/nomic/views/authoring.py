"""Templates without their mechanics, and what a trial found."""

from msgspec import Struct

from engine.nomic.authoring.blanks import default_of, options_of
from engine.nomic.authoring.templates import Template, templates
from engine.nomic.authoring.trial import Report
from engine.nomic.model.state import Game

ReportView = Report  # already in words


class TemplateView(Struct, frozen=True):
    name: str
    group: str
    title: str


class BlankView(Struct, frozen=True):
    name: str
    ask: str
    kind: str
    default: str
    least: int
    most: int
    options: dict[str, str]
    longest: int


def template_view(template: Template) -> TemplateView:
    return TemplateView(template.name, template.group, template.title)


def gallery_view() -> list[TemplateView]:
    return [template_view(template) for template in templates()]


def blank_views(game: Game, template: Template) -> list[BlankView]:
    views = []
    for name, blank in template.blanks.items():
        options = {key: option.words for key, option in options_of(blank, game).items()}
        about = name, blank.ask, blank.kind, default_of(blank, game)
        views.append(BlankView(*about, blank.least, blank.most, options, blank.longest))
    return views
