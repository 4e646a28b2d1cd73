"""A button that saves a file from a widget."""

from collections.abc import Callable
from pathlib import Path

import ipywidgets

from ..files.save import add_numbered
from ..grid import PuzzleError
from .markup import html
from .panel import NARROW


def saver(
    name: str, kinds: list[str], contents: Callable[[str], bytes], *inputs: ipywidgets.Widget
) -> list[ipywidgets.Widget]:
    """Controls that save `contents(kind)` beside the notebook, and never over another file.

    What they say goes when one of the `inputs` changes.
    """
    kind = ipywidgets.Dropdown(
        options=kinds, description="as", style=NARROW, layout={"width": "7em"}
    )
    button, said = ipywidgets.Button(description=f"Save {name}"), ipywidgets.HTML()

    def save(_: object) -> None:
        try:
            path = add_numbered(Path(f"{name}.{kind.value}"), contents(kind.value))
            message = f"Saved as {path}, beside this notebook."
        except (OSError, PuzzleError) as error:
            message = f"Not saved: {error}"
        said.value = html("show/widgets.html", "notice", message)

    button.on_click(save)
    for control in inputs:
        control.observe(lambda change: setattr(said, "value", ""), "value")
    return [button, kind, said]
