"""Rules with blanks. Filling them in drafts both the prose and the mechanics."""

from engine.nomic.gallery.blanks import Blank, options_of
from engine.nomic.gallery.drafting import Draft, draft
from engine.nomic.gallery.templates import Template, template, templates

__all__ = ["Blank", "Draft", "Template", "draft", "options_of", "template", "templates"]
