"""Speak of a learner's values without calling any method of theirs."""

import inspect
from itertools import islice
from pathlib import PurePath
from typing import Any

from ...files.scratch import unscratched
from ...running.errors import Brief

UNKNOWN: Any = object()  # what an expression is worth, if only running it would tell
NUMBERS = (int, float)
SEQUENCES = (list, tuple, str, range)
KINDS: dict[type, str] = {
    str: "a string",
    int: "a whole number",
    float: "a float",
    bool: "a truth value",
    list: "a list",
    tuple: "a tuple",
    dict: "a dictionary",
    set: "a set",
    range: "a range",
    bytes: "bytes",
    type(None): "None",
}
MAX_SORTED = 1000  # keys


class Inert(Brief):
    """Values cut short, with only a label for any that is not plain data."""

    def repr1(self, x: Any, level: int) -> str:
        if type(x) in (dict, set):  # Their keys are sorted, so they must be plain too.
            keys = [*islice(x, MAX_SORTED)]
            if not all(type(key) in (str, *NUMBERS) for key in keys):
                return f"<{kind_of(x)}>"
            x = {key: x[key] for key in keys} if type(x) is dict else set(keys)
        if type(x) is str:
            x = unscratched(x)
        return super().repr1(x, level) if type(x) in KINDS else f"<{kind_of(x)}>"


INERT = Inert()
INERT.maxstring = 60
INERT.maxlist = 8
INERT.maxlevel = 2


def kind_of(value: Any) -> str:
    """What a beginner would call it: "a list"."""
    own = type(value)
    if own in KINDS:
        return KINDS[own]
    if issubclass(own, type):
        return "a class"
    if own is type(inspect):
        return "a module"
    if is_function(value):
        return "a function"
    if own.__module__ == "_io":
        return "a file"
    if issubclass(own, PurePath):
        return "a path"
    return f"{'an' if own.__name__[0] in 'AEIOUaeiou' else 'a'} {own.__name__} object"


def is_function(value: Any) -> bool:
    return type(value) in (type(kind_of), type(len), type(INERT.repr1), type(str.lower))


def is_numeral(value: Any) -> bool:
    """Whether it is a string that spells a number."""
    return type(value) is str and value.strip().lstrip("-").replace(".", "", 1).isdecimal()


def in_full(value: Any) -> str:
    """Its kind and its value: "a string, 'cat'"."""
    is_shown = type(value) in KINDS and value is not None
    return f"{kind_of(value)}, `{INERT.repr(value)}`" if is_shown else kind_of(value)


def converter(numeral: str) -> str:
    """The function that reads this number."""
    return "float" if "." in numeral else "int"
