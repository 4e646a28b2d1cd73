"""Edits of the text in a string. The learner's own words stay."""

import ast
import re

from .code import Spot
from .seen import types_of
from .sorts import Texts, constant, is_in_a_sum, is_operand

MARKS = (" ", ",", ".", ":", "!", "\\n")  # as Python writes them
MAX_WORDS = 8  # in a string, of which one may be meant as a variable


def is_string(spot: Spot) -> bool:
    return constant(spot, str) or isinstance(spot.node, ast.JoinedStr)


def add_the_f(spot: Spot) -> Texts:
    if constant(spot, str) and "{" in spot.text:
        yield f"f{spot.text}"


def other_string(spot: Spot) -> Texts:
    """A slash the other way, other capitals, or one of the answer's strings."""
    if constant(spot, str):
        yield spot.text.replace("/", "\\")
        yield spot.text.swapcase()
        yield from (spot.code.literal(each) for each in spot.model.constants if type(each) is str)


def other_spaces(spot: Spot) -> Texts:
    """A space less, or one more at an end or beside a curly bracket."""
    if is_string(spot):
        text = spot.text
        yield from (text[: gap.start()] + text[gap.end() :] for gap in re.finditer(" ", text))
        for edge in re.finditer(r"""(?<=["'}])(?=[^ ])|(?<=[^ f])(?=[{]|["']$)|(?=\\n)""", text):
            yield f"{text[: edge.start()]} {text[edge.start() :]}"


def mend_a_typo(spot: Spot) -> Texts:
    """Where the result differs from the expected one, in text that this string has too."""
    if is_string(spot):
        for typo in spot.code.typos:
            if typo.got.strip("'\"") == typo.got and typo.got in spot.text[1:-1]:
                yield spot.text[0] + spot.text[1:].replace(typo.got, typo.expected, 1)


def add_a_mark(spot: Spot) -> Texts:
    """A space, a comma or a line end that the result lacks, after a piece that is no literal."""
    is_piece = spot.role == "value" or (is_in_a_sum(spot) and spot.place == "right")
    ends_in_text = spot.text.endswith(("'", '"'))
    if is_piece and is_operand(spot, str) and not ends_in_text:
        for mark in MARKS:
            if any(typo.expected.count(mark) > typo.got.count(mark) for typo in spot.code.typos):
                yield f"{spot.text} + {spot.code.quote}{mark}{spot.code.quote}"


def add_the_comma(spot: Spot) -> Texts:
    """Two strings with nothing between them are one."""
    if constant(spot, str) and spot.place == "elts":
        yield re.sub(r"""^(["'])([^"']*)\1(?=\s+["'])""", r"\g<0>,", spot.text)


def one_value_each(spot: Spot) -> Texts:
    """`{a},{b}` for `{a,b}`, and `+` for the commas that only `print` joins with."""
    if isinstance(spot.node, ast.JoinedStr):
        yield re.sub(r"{(\w+), ?(\w+)}", r"{\1},{\2}", spot.text)
    elif isinstance(spot.node, ast.Tuple) and spot.role == "value":
        if all(types_of(part, spot.code.types) == {str} for part in spot.parts):
            yield " + ".join(map(spot.code.of, spot.parts))


def variable_for_word(spot: Spot) -> Texts:
    """A word in a string is meant as a variable: it has no brackets, or it is from an example."""
    words = (
        list(re.finditer(r"(?<![{\w\\])\w+(?![\w}\"']*})", spot.text)) if is_string(spot) else []
    )
    prefix = "f" if constant(spot, str) else ""
    wrong = " ".join(typo.got for typo in spot.code.typos)
    for word in (each for each in words[:MAX_WORDS] if each.start() > 0):
        copied = spot.variables(str, int) if word[0] in wrong else []
        for name in [word[0]] if word[0] in spot.code.variables else copied:
            yield f"{prefix}{spot.text[: word.start()]}{{{name}}}{spot.text[word.end() :]}"
