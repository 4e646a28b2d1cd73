"""All HTML comes from templates, which keep a user's text as text."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

TEMPLATES = Environment(
    loader=PackageLoader(__package__.partition(".")[0], "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def html(template: str, macro: str, *args: Any) -> str:
    """What one macro of a template gives."""
    return str(getattr(TEMPLATES.get_template(template).module, macro)(*args))
