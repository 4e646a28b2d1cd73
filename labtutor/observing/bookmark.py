"""Put a learner's variables back as they were, so that checking again says the same."""

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ..running.source import globals_of, undecorated, variables_of
from .copying import is_equal

Undo = Callable[[], None]


@contextmanager
def bookmark(function: Any) -> Iterator[Undo]:
    """Undo what calls of `function` leave in globals and default values: on demand, and at last."""
    reach = {k: v for k, v in variables_of(undecorated(function)).items() if k[0] != "_"}
    functions = [inspect.unwrap(function), *filter(inspect.isfunction, reach.values())]
    defaults = [value for f in functions for value in getattr(f, "__defaults__", None) or ()]
    boxes = [(v, v.copy()) for v in [*reach.values(), *defaults] if type(v) in (list, dict, set)]
    names = globals_of(function)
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


@contextmanager
def classes_kept(values: Iterable[object]) -> Iterator[None]:
    """Undo what a block does to the attributes of the notebook's classes, such as a count."""
    classes = {each for value in values if isinstance(value, type) for each in value.__mro__}
    own = [c for c in classes if c.__module__ == "__main__" or c.__module__ not in sys.modules]
    before = {each: data_in(each) for each in own}
    for each, data in before.items():
        for name, value in data.items():
            if type(value) in (list, dict, set) and not name.startswith("_"):
                setattr(each, name, value.copy())
    try:
        yield
    finally:
        for each, data in before.items():
            now = data_in(each)
            for name in now.keys() - data.keys():
                delattr(each, name)
            for name, value in data.items():
                if name not in now or now[name] is not value:
                    setattr(each, name, value)


def data_in(made: type) -> dict[str, Any]:
    return {name: value for name, value in vars(made).items() if not name.endswith("__")}
