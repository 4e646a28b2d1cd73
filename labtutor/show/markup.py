"""All HTML comes from templates, which keep a user's text as text."""

from importlib.resources import files
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined


def template_text(name: str) -> str:
    """The file whose name starts with that of its package, as in "labtutor/show/widgets.html"."""
    package, _, within = name.partition("/")
    return (files(package) / within).read_text(encoding="utf-8")


TEMPLATES = Environment(
    loader=FunctionLoader(template_text),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def html(template: str, macro: str, *args: Any) -> str:
    """What one macro of a template gives."""
    return str(getattr(TEMPLATES.get_template(template).module, macro)(*args))
