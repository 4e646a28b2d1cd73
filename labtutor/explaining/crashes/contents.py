"""A value of the right type that holds the wrong thing; a missing file or module."""

import ast
import re
import sys
from itertools import islice
from pathlib import Path
from types import GeneratorType

from ...files.scratch import unscratched
from ...phrases import count
from ..spelling import likeliest
from .crash import Crash, quoted
from .names import attributes_of, did_you_mean
from .operations import operands
from .values import NUMBERS, SEQUENCES, is_numeral

MAX_FILES = 2000  # that are looked at
MAX_NAMED = 2  # files
DEPTHS = ("*", "*/*", "*/*/*", "../*")
ONCE_ONLY = (map, filter, zip, GeneratorType)
KEEP_THEM = "To go through them again, keep them in a `list(...)`."
MEANINGS = {  # of messages that need no values
    "Is a directory": "That is a folder. Add the name of a file in it, after a `/`.",
    "closed file": "The file is closed by now. A `with` closes it at the end of its block.",
    "not writable": 'The file was opened for reading. To write, open it with `"w"` or `"a"`.',
    "not readable": 'The file was opened for writing. To read it, close it and open it with `"r"`.',
    "changed size during": "The loop adds or removes items of the very thing that it goes through. "
    "Go through a copy, made with `list(...)`.",
    "math domain|expected a (nonnegative|positive)": "That function has no result for this number.",
    "(arg|argument) is (an )?empty": "It was given no items, so none is the largest or least.",
    "Unknown format code|Cannot specify ','": "The format after `:` is for another type of value. "
    "A number that is still a string must be converted first.",
    "empty separator": "`split` cannot split at nothing. For a list of letters, use `list(...)`.",
    "Replacement index": "The string has more `{}` than `format` has values.",
    "unhashable": "A list, a set or a dictionary cannot be a key, or be in a set. A tuple can.",
    r"non-string \(type None": "`__str__` must return its text. To print it is not enough.",
    "returned non-string": "`__str__` must return one string. An f-string can join several values.",
    "EOF when reading": "`input` asked for a line, and there were no more.",
}


def by_its_message(crash: Crash) -> str:
    found = (says for pattern, says in MEANINGS.items() if re.search(pattern, crash.message))
    meaning = next(found, "")
    return f"{meaning} {crash.values_there()}".strip() if meaning else ""


def bad_value(crash: Crash) -> str:
    if found := re.match(
        r"(?:invalid literal for (int)|could not convert string to (float)).*?: (.*)", crash.message
    ):
        return not_a_number(found[1] or found[2], found[3])
    if "values to unpack" in crash.message:
        return uneven_unpacking(crash)
    match crash.node:
        case ast.Call(ast.Name("max" | "min"), [ast.Name() as given]) if "empty" in crash.message:
            if type(crash.value_of(given)) in ONCE_ONLY:
                return f"{quoted(given)} gives each item only once, and has none left. {KEEP_THEM}"
        case ast.Call(
            ast.Attribute(_, "sqrt" | "log") | ast.Name("sqrt" | "log") as function, [given]
        ):
            if type(value := crash.value_of(given)) in NUMBERS:
                return f"{quoted(given)} is {value}, for which {quoted(function)} has no result."
    return ""


def not_a_number(function: str, literal: str) -> str:
    """`literal` is how Python's message quotes the string."""
    text = literal[1:-1].removesuffix("\\n")
    if not text.strip():
        return f"`{function}` was given {literal}, which has no digits at all."
    if is_numeral(text):
        return f"{literal} has a decimal point, and `int` reads only whole numbers. Use `float`."
    others = dict.fromkeys(re.findall(r"[^\d.-]", text.strip()))
    if others and re.search(r"\d", text):
        first = repr(next(iter(others)))
        return f"`{function}` reads one number and nothing else, and {literal} has `{first}` in it."
    return (
        f"`{function}` reads only numbers, and it was given {literal}. Text that is no number, "
        "such as a heading or a word that means stop, must be dealt with before you convert."
    )


def uneven_unpacking(crash: Crash) -> str:
    targets = crash.node
    sources = operands(crash)
    if not isinstance(targets, ast.Tuple | ast.List) or not sources:
        return ""
    amount = "more" if "too many" in crash.message else "fewer"
    wanted = f"{quoted(targets)} needs exactly {count(len(targets.elts), 'value')}"
    value = crash.value_of(sources[0])
    if not isinstance(crash.around[0], ast.Assign):
        keys = " A loop over a dictionary gives its keys. For pairs, use `.items()`."
        fact = f"{wanted}, and an item of {quoted(sources[0])} has {amount}."
        return fact + (keys if type(value) is dict else "")
    gives = len(value) if type(value) in SEQUENCES else amount
    return f"{wanted}, and {quoted(sources[0])} gives {gives}. {crash.values_there()}".strip()


def files_nearby() -> list[Path]:
    return [each for depth in DEPTHS for each in islice(Path().glob(depth), MAX_FILES)]


def missing_file(crash: Crash) -> str:
    name = getattr(crash.error, "filename", None)
    if not isinstance(name, str):
        return ""
    path = Path(name)
    fact = f"There is no file `{unscratched(repr(name))}`."
    if re.search(r"[\a\b\f\n\r\t\v]", name.strip()):
        return f"{fact} In a string, `\\` starts a special character. Write `/` in a path."
    nearby = files_nearby()
    wanted = path.name.strip().lower()
    same = [each for each in nearby if wanted in (each.name.lower(), each.stem.lower())]
    near = likeliest(path.name, [each.name for each in nearby])
    same = same or [each for each in nearby if each.name in near or each.stem == path.stem]
    if files := [each.as_posix() for each in same if each.is_file()]:
        named = " and ".join(f"`{each!r}`" for each in sorted(files, key=len)[:MAX_NAMED])
        is_elsewhere = any(Path(each).parent != path.parent for each in files)
        why = " A path starts from the folder that you work in." if is_elsewhere else ""
        return f"{fact} But there is {named}.{why}"
    if not path.parent.is_dir():
        return f"{fact} There is no folder `{path.parent.as_posix()!r}` either."
    return f"{fact} Python looks for it from the folder that you work in. Is it there?"


def missing_import(crash: Crash) -> str:
    node = crash.node
    module = getattr(crash.error, "name", None)
    if not isinstance(node, ast.Import | ast.ImportFrom) or not module:
        return ""
    if isinstance(crash.error, ModuleNotFoundError):
        if re.search(r"\.py\b", ast.unparse(node)):
            return "A module is imported by its name alone, with no `.py`."
        owner, _, part = module.rpartition(".")
        if owner in sys.modules and part in attributes_of(sys.modules[owner]):
            return f"`{part}` is not a module. Write `from {owner} import {part}`."
        for path in (each for each in files_nearby() if each.name == f"{module}.py"):
            return f"Python looks in the folder that you work in, and not at `{path.as_posix()}`."
        own = [each.stem for each in islice(Path().glob("*.py"), MAX_FILES)]
        near = likeliest(module, [*own, *sorted(sys.stdlib_module_names), "numpy", "matplotlib"])
        advice = did_you_mean(near) if near else "Is it spelt rightly, and is it installed?"
        return f"There is no module `{module}`. {advice}"
    has = attributes_of(sys.modules[module]) if module in sys.modules else []
    for name in (each.name for each in node.names if has and each.name not in has):
        near = likeliest(name, has)
        listed = f"After `import {module}`, `dir({module})` lists what it has."
        return f"The module `{module}` has no `{name}`. {did_you_mean(near) if near else listed}"
    return ""
