"""A button that saves a file from a widget."""

import base64
from collections.abc import Callable
from itertools import count
from pathlib import Path

import ipywidgets

from labtutor.files.save import add_numbered
from labtutor.running.browser import IN_BROWSER
from labtutor.show.controls import NARROW, is_on_a_page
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
    presses = count()

    # A press overtakes the last keys, which wait for the kernel. So the page is asked to press
    # this hidden button, whose message follows theirs.
    follower = ipywidgets.Button(layout={"display": "none"}).add_class("labtutor-follower")
    presser = ipywidgets.HTML(layout={"display": "none"})

    def ask(_: object) -> None:
        said.value = notice("Saving…")
        presser.value = html("labtutor/show/widgets.html", "follow", next(presses))

    def save_if_asked(_: object) -> None:
        if presser.value:  # The widget may be on the page twice.
            presser.value = ""
            save(button)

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

    button.on_click(ask if is_on_a_page() else save)
    follower.on_click(save_if_asked)
    for control in inputs:
        control.observe(lambda change: setattr(said, "value", ""), "value")
    return [button, kind, said, follower, presser]
