"""What is typed in a widget's boxes outlives its kernel, in a file beside the notebook."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import ipywidgets
from traitlets import TraitError

from ..files.save import replace_file
from .controls import is_on_a_page

FILE = ".labtutor-{}.json"


def remember(name: str, *boxes: ipywidgets.Widget) -> None:
    """Give each control the value that it last had under this name, and keep each later one."""
    if not is_on_a_page():
        return
    controls = {box.description: box for box in boxes}
    path = Path(FILE.format(name)).resolve()
    kept: dict[str, Any] = {}
    with suppress(OSError, ValueError, TypeError):
        kept = {**json.loads(path.read_bytes())}
    for key in kept.keys() & controls.keys():
        with suppress(TraitError):
            controls[key].value = kept[key]

    def keep(change: object) -> None:
        values = {key: control.value for key, control in controls.items()}
        with suppress(OSError):
            replace_file(path, json.dumps(values).encode())

    for control in controls.values():
        control.observe(keep, "value")
