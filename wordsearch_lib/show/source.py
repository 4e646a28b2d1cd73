"""A box to type or paste in, which a file can fill. What a file replaces can be put back."""

import warnings
from collections import deque
from collections.abc import Callable
from typing import Any

import ipywidgets

from labtutor.show.controls import NARROW

from ..errors import PuzzleError
from .save_button import notice

MAX_UPLOAD = 10_000_000  # bytes; a box with more would stall the browser


class Source(ipywidgets.VBox):
    """`read(data, name)` gives the text for the box from a file's bytes, or refuses them."""

    def __init__(
        self, name: str, text: str, placeholder: str, read: Callable[[bytes, str], str]
    ) -> None:
        self.box = ipywidgets.Textarea(
            text, description=name, placeholder=placeholder, rows=7, style=NARROW
        )
        self.box.layout.width = "98%"
        self.read = read
        self.done: Callable[[str], None] = print  # is told what was wrong with a file, or ""
        self.file_names: dict[str, str] = {}  # by the text that each file gave
        self.earlier: deque[str] = deque()  # what the box has held, the latest last
        self.upload = ipywidgets.FileUpload(
            description=f"Upload {name.lower()}", layout={"width": "12em"}
        )
        self.back = ipywidgets.Button(
            description="Put back what was there", layout={"width": "auto", "display": "none"}
        )
        self.said = ipywidgets.HTML()
        self.upload.observe(self.fill, "value")
        self.back.on_click(self.put_back)
        self.box.observe(lambda change: setattr(self.said, "value", ""), "value")
        buttons = ipywidgets.Box([self.upload, self.back], layout={"flex_flow": "row wrap"})
        super().__init__([self.box, buttons, self.said], layout={"flex": "1 1 280px"})

    def fill(self, change: Any) -> None:
        for file in change.new:
            self.upload.value = ()  # so that the same file can come again
            try:
                with warnings.catch_warnings(record=True, action="always") as caught:
                    self.take(bytes(file["content"]), file["name"])
            except PuzzleError as error:
                self.done(f"{error}\nThe {self.box.description} box is as it was.")
                return
            self.said.value = notice(" ".join(dict.fromkeys(str(each.message) for each in caught)))
            self.done("")

    def take(self, data: bytes, name: str) -> None:
        if len(data) > MAX_UPLOAD:
            limit = "is over 10 MB, the limit here. The wordsearch command reads it."
            raise PuzzleError(f"{name} {limit}")
        text = self.read(data, name)
        if self.box.value.strip() and self.box.value != text:
            self.earlier.append(self.box.value)
            self.back.layout.display = None
        self.file_names[text] = name
        self.box.value = text

    def put_back(self, button: object) -> None:
        """Go back by one text. The present one comes round again after the earliest."""
        if self.earlier:
            self.earlier.appendleft(self.box.value)
            self.box.value = self.earlier.pop()

    @property
    def name(self) -> str:
        """What an error message should call the text."""
        return self.file_names.get(self.box.value, f"the {self.box.description} box")
