"""A button that saves a file from a widget."""

import base64
from collections.abc import Callable
from pathlib import Path

import ipywidgets

from labtutor.files.save import add_numbered
from labtutor.running.browser import IN_BROWSER
from labtutor.show.controls import NARROW
from labtutor.show.markup import html

from ..errors import PuzzleError


def notice(message: str) -> str:
    return html("wordsearch_lib/show/widgets.html", "notice", message)


def saver(
    name: str, kinds: list[str], contents: Callable[[str], bytes], *inputs: ipywidgets.Widget
) -> list[ipywidgets.Widget]:
    """Controls that save `contents(kind)` beside the notebook, and never over another file.

    What they say goes when one of the `inputs` changes.
    """
    kind = ipywidgets.Dropdown(
        options=kinds, description="as", style=NARROW, layout={"width": "7em"}
    )
    button = ipywidgets.Button(description=f"Save {name}")
    said = ipywidgets.HTML()

    def save(_: object) -> None:
        try:
            data = contents(kind.value)
            path = add_numbered(Path(f"{name}.{kind.value}"), data)
        except (OSError, PuzzleError) as error:
            said.value = notice(f"Not saved: {error}")
            return
        if IN_BROWSER:  # The notebook's folder is inside the browser, out of a printer's reach.
            encoded = base64.b64encode(data).decode()
            said.value = html("labtutor/show/widgets.html", "download", path.name, encoded)
        else:
            said.value = notice(f"Saved as {path}, beside this notebook.")

    button.on_click(save)
    for control in inputs:
        control.observe(lambda change: setattr(said, "value", ""), "value")
    return [button, kind, said]
