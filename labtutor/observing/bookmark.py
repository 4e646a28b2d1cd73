"""Put a learner's variables back as they were, so that checking again says the same."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..running.source import undecorated, variables_of
from .cases import Function
from .observation import is_equal

Undo = Callable[[], None]


@contextmanager
def bookmark(function: Function) -> Iterator[Undo]:
    """Undo what calls of `function` leave in globals and default values: on demand, and at last."""
    reach = {k: v for k, v in variables_of(undecorated(function)).items() if k[0] != "_"}
    functions = [inspect.unwrap(function), *filter(inspect.isfunction, reach.values())]
    defaults = [value for f in functions for value in getattr(f, "__defaults__", None) or ()]
    boxes = [(v, v.copy()) for v in [*reach.values(), *defaults] if type(v) in (list, dict, set)]
    names = getattr(undecorated(function), "__globals__", {})
    bound = {name: names[name] for name in reach if name in names}

    def go_back() -> None:
        names.update(bound)
        for box, contents in boxes:
            if not is_equal(contents, box):
                box.clear()
                box.extend(contents) if isinstance(box, list) else box.update(contents)

    try:
        yield go_back
    finally:
        go_back()
