"""What only shows something, or checks it, does nothing when a notebook is run unseen."""

from collections.abc import Iterator
from typing import Any


class Inert:
    """It can be called, entered and indexed, has every attribute, and gives only itself."""

    def __init__(self, *args: Any, **named: Any) -> None:
        pass

    def __call__(self, *args: Any, **named: Any) -> "Inert":
        return self

    __enter__ = __getitem__ = __setitem__ = __call__

    def __exit__(self, *error: object) -> None:
        pass

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self
