"""A failing case as text: the call to paste, the two results, and where they first differ."""

import ast
import operator
import unicodedata
from collections.abc import Set
from contextlib import suppress
from inspect import isfunction
from itertools import zip_longest
from textwrap import indent
from typing import Any

from ..observing.cases import Case, File
from ..observing.observation import Raised
from ..observing.plain import Array, Near, Other, Table, output_lines, without_addresses
from ..observing.scenario import Scenario
from ..observing.secret import cells_of
from ..running.errors import Brief
from ..running.source import node_of
from .contract import Effects
from .screen import Screen

MAX_ROWS = 24
MAX_ARGUMENT = 4000  # characters, of one that is shown whole
SHOWN_OF_LONG = 400
LINE_END = "\n"
MAX_NAMED = 40  # characters of a value that a sentence names
MAX_LINE = 200  # characters of a line of output
BEFORE = 24  # characters that are shown before a difference
MARKS = {" ": "·", "\n": "↵", "\t": "→"}
NAMES = {
    " ": "a space",
    "\n": "a line end",
    "\t": "a tab",
    "\r": "a carriage return",
    "": "nothing more",
}
KINDS: dict[type, str] = {kind: f"a {kind.__name__}" for kind in (list, tuple, set, dict)}
KINDS |= {str: "a string", int: "a number", Near: "a float", bool: "True or False"}
KINDS |= {type(None): "None", Array: "an array", Table: "a table"}
SHORT = Brief()
SHORT.maxstring = SHORT.maxother = 160
SHORT.maxlist = SHORT.maxtuple = SHORT.maxset = SHORT.maxdict = SHORT.maxlevel = MAX_ROWS


def call_text(name: str, case: Case) -> str:
    """The call as Python. The later lines of an argument stand under its first."""
    if case.scenario:
        return scenario_text(case.scenario)
    text = f"{name}("
    keywords = [""] * case.shape.placed + [f"{keyword}=" for keyword in case.keywords]
    for keyword, value, kind in zip(keywords, case.values, case.kinds, strict=False):
        text += keyword
        indent = " " * len(text.splitlines()[-1])
        text += argument_text(value, kind, case).replace("\n", f"\n{indent}") + ", "
    return text.removesuffix(", ") + ")"


def scenario_text(scenario: Scenario) -> str:
    """Its files, what is typed, and its lines."""
    parts = [
        f"The file {name} has:\n{indent(cut_short(text.rstrip() or '(nothing)'), '    ')}"
        for name, text in scenario.files.items()
    ]
    if scenario.typed:
        typed = "  ".join(f"{line}{MARKS[LINE_END]}" for line in scenario.typed)
        parts.append(f"Typed:  {cut_short(typed)}")
    for at, line in enumerate(scenario.lines, 1):
        is_caught = line in scenario.raising and at < len(scenario.lines)
        parts.append(cut_short(line) + ("  # raises an error" if is_caught else ""))
    return "\n".join(parts) or "Your program, with nothing typed"


def argument_text(value: Any, kind: str, case: Case) -> str:
    """One argument as Python, the same on every run."""
    if isinstance(value, File):
        return f"scratch_file({cut_short(repr(str(value)))})"
    if isfunction(value):
        return function_text(value)
    if isinstance(value, set) and value:
        text = f"{{{repr(sorted(value, key=repr))[1:-1]}}}"
    else:
        text = next((each.shown for each in case.known if each.name == kind), repr)(value)
    return cut_short(without_addresses(text))


def function_text(function: Any) -> str:
    """A function by its name, or a lambda as it was written."""
    if function.__name__ != "<lambda>":
        return str(function.__name__)
    with suppress(ValueError, SyntaxError):
        return ast.unparse(node_of(function.__code__))
    return "<a lambda>"


def cut_short(text: str) -> str:
    """A whole word list would fill a page."""
    if len(text) <= MAX_ARGUMENT:
        return text
    half = SHOWN_OF_LONG // 2
    return f"{text[:half]} ... {len(text) - 2 * half:,} more characters ... {text[-half:]}"


def shown(value: Any) -> str:
    """A result as Python writes it, so that its spaces and line ends show."""
    if isinstance(value, Effects):
        return "\n".join(part_text(part, each) for part, each in value.items())
    if isinstance(value, Table):
        return repr(value)
    if isinstance(value, Screen):
        rows = [line[:MAX_LINE] for line in value.splitlines()[: MAX_ROWS + 1]] or ["(nothing)"]
    elif type(value) is str and "\n" in value[:-1]:
        rows = [SHORT.repr(line) for line in value[:10_000].splitlines(keepends=True)]
    elif type(value) is list and len(SHORT.repr(value)) > 44:
        rows = [f" {SHORT.repr(item)[:300]}," for item in value[: MAX_ROWS + 1]]
        rows[0] = "[" + rows[0][1:]
        rows[-1] = rows[-1][:-1] + "]"
    else:
        return SHORT.repr(value)[:600]
    return "\n".join(rows if len(rows) <= MAX_ROWS else [*rows[:MAX_ROWS], "... and more"])


def part_text(name: str, value: Any) -> str:
    if isinstance(value, Screen | Table):
        return f"{name}:\n{indent(shown(value), '    ')}"
    return f"{name}: {shown(value)}"


def difference(expected: Any, got: Any) -> str:
    """One sentence on the first difference, where that could be hard to see."""
    if isinstance(expected, Raised) or isinstance(got, Raised) or got is None or expected == got:
        return ""
    if isinstance(expected, Screen):
        return screen_difference(expected, got) if isinstance(got, Screen) else ""
    if isinstance(expected, set) and isinstance(got, set | frozenset):
        return set_difference(expected, got)
    if isinstance(expected, Effects) and isinstance(got, Effects):
        part = next(part for part in expected if expected[part] != got[part])
        return inner_difference(f"In {part!r}", expected, got, part)
    if {type(expected), type(got)} <= {int, Near}:
        return ""  # Either kind of number would have done, if it had been the right one.
    if type(expected) is not type(got):
        return kind_difference(expected, got)
    if isinstance(expected, Array | Table):
        return table_difference(expected, got)
    if not isinstance(expected, str | list | tuple | dict) or not expected or not got:
        return ""
    if isinstance(expected, str):
        return text_difference(expected, got)
    if isinstance(expected, dict):
        return dict_difference(expected, got)
    if len(expected) != len(got):
        return f"We expected a length of {len(expected)}, and yours has {len(got)}."
    at = first_unlike(expected, got)
    return inner_difference(f"At index {at}", expected, got, at)


def screen_difference(expected: Screen, got: Screen) -> str:
    return (
        output_difference(str(expected), str(got)) if expected.exact else expected.difference(got)
    )


def table_difference(expected: Any, got: Any) -> str:
    """Its shape, its labels, and then the first cell."""
    if expected.shape != got.shape:
        return f"We expected the shape {expected.shape}, and yours has {got.shape}."
    for noun, part in {"column": "columns", "row": "index"}.items():
        if isinstance(expected, Table) and (ours := getattr(expected, part)) != (
            theirs := getattr(got, part)
        ):
            at = first_unlike(ours, theirs)
            return f"We expected the {noun} label {ours[at]!r} where yours has {theirs[at]!r}."
    for (place, ours), (_, theirs) in zip(cells_of(expected), cells_of(got), strict=True):
        if not operator.eq(ours, theirs):
            return (
                f"We expected {place} to be {SHORT.repr(ours)}, and yours is {SHORT.repr(theirs)}."
            )
    return ""


def kind_name(value: Any) -> str:
    return KINDS.get(type(value), "another kind of value")


def kind_difference(expected: Any, got: Any) -> str:
    said = f"We expected {kind_name(expected)} where yours has {SHORT.repr(got)[:MAX_NAMED]}"
    return f"{said}." if type(got) is Other else f"{said}, which is {kind_name(got)}."


def set_difference(expected: Set[Any], got: Set[Any], noun: str = "") -> str:
    """An item that is missing, and one too many. Escapes tell apart two that look the same."""
    lacking = expected - got
    extra = got - expected
    if lacking or len(extra) > 1:  # An exercise may accept an empty string, so it is blamed last.
        extra -= {""}
    sides = {"lacks": lacking, "should not have": extra}
    named = {how: min(odd, key=repr) for how, odd in sides.items() if odd}
    said = [f"Yours {how} {noun}{escaped(SHORT.repr(item))}." for how, item in named.items()]
    if len(named) == len(sides) and len({*map(SHORT.repr, named.values())}) == 1:  # cut short
        said.append(difference(*named.values()))
    return " ".join(said)


def dict_difference(expected: dict[Any, Any], got: dict[Any, Any]) -> str:
    if expected.keys() != got.keys():
        return set_difference(expected.keys(), got.keys(), "the key ")
    key = next(key for key in expected if not operator.eq(expected[key], got[key]))
    return inner_difference(f"At key {SHORT.repr(key)}", expected, got, key)


def inner_difference(place: str, expected: Any, got: Any, at: Any) -> str:
    """How two items differ. A plain difference is told only if it is cut from what is shown."""
    if inner := difference(expected[at], got[at]):
        return f"{place}: {inner[0].lower()}{inner[1:]}"
    if shown(expected) != shown(got):
        return ""
    return f"{place}: we expected {SHORT.repr(expected[at])}, and yours has {SHORT.repr(got[at])}."


def first_unlike(expected: Any, got: Any) -> int:
    """The first index at which two sequences differ."""
    pairs = enumerate(zip_longest(expected, got))
    return next((i for i, (ours, theirs) in pairs if not operator.eq(ours, theirs)), 0)


def text_difference(expected: str, got: str) -> str:
    """The first character in which two strings differ, by name."""
    at = first_unlike(expected, got)
    if at == 0 and is_plain(expected[:1]) and is_plain(got[:1]):
        return ""  # They differ plainly, from the start.
    place = f"After {expected[:at][-BEFORE:]!r}" if at else "At the start"
    ours, theirs = (character_name(text[at : at + 1]) for text in (expected, got))
    return f"{place} we expected {ours}, and yours has {theirs}."


def is_plain(character: str) -> bool:
    """Whether it can be seen, and can be taken for no other."""
    return "!" <= character <= "~"


def character_name(character: str) -> str:
    if character in NAMES:
        return NAMES[character]
    name = "" if is_plain(character) else unicodedata.name(character, "a control character")
    return f"{character!a} ({name.lower()})" if name else ascii(character)


def escaped(text: str) -> str:
    """`text` in ASCII, with Python's escapes for all else."""
    return text.encode("ascii", "backslashreplace").decode()


def visible(line: str, at: int) -> str:
    """The part of a line round index `at`, with a mark or an escape for all that does not show."""
    start = at - BEFORE if at >= MAX_LINE else 0
    part = line[start : start + MAX_LINE]
    seen = "".join(MARKS.get(each) or visible_character(each) for each in part)
    return f"{'...' if start else ''}{seen}{'...' if line[start + MAX_LINE :] else ''}"


def visible_character(character: str) -> str:
    shows = character.isprintable() and character not in MARKS.values()
    return character if shows else ascii(character)[1:-1]


def output_difference(expected: str, got: str) -> str:
    """The first line of output that is wrong, with its spaces made visible."""
    texts = output_lines(expected), output_lines(got)
    index = first_unlike(*texts)
    ours, theirs = ("".join(lines[index : index + 1]) for lines in texts)
    at = first_unlike(ours, theirs)
    said = [
        f"Line {index + 1} of the output differs (· is a space, ↵ a line end):",
        f"    expected  {visible(ours, at) or '(nothing more)'}",
        f"    yours     {visible(theirs, at) or '(nothing more)'}",
    ]
    differing = ours[at : at + 1] + theirs[at : at + 1]
    if not all(is_plain(each) or each in " \n" for each in differing):
        said.append(text_difference(ours, theirs))
    return "\n".join(said)
