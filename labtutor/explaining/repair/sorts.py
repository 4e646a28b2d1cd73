"""What sort of thing stands at a spot, and so which edits suit it."""

import ast
import builtins
import re
from collections.abc import Iterator

from .code import Spot

Texts = Iterator[str]
SEQUENCES = (str, list, tuple)
BUILT_IN = dir(builtins)


def alike(word: str, groups: list[list[str]]) -> list[str]:
    """The words that are easily taken for this one."""
    return [other for group in groups if word in group for other in group if other != word]


def having(kinds: set[type], methods: list[str]) -> list[str]:
    """Those of the methods that a value of these kinds has."""
    return [name for name in dict.fromkeys(methods) if all(hasattr(kind, name) for kind in kinds)]


def constant(spot: Spot, kind: type) -> bool:
    return isinstance(spot.node, ast.Constant) and type(spot.node.value) is kind


def number_at(spot: Spot) -> int | None:
    """The whole number that is written here, with its sign."""
    match spot.node:
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return -number
    is_signed = isinstance(spot.parent, ast.UnaryOp) and isinstance(spot.parent.op, ast.USub)
    return int(spot.node.value) if constant(spot, int) and not is_signed else None


def is_function_name(spot: Spot) -> bool:
    is_known = spot.text in BUILT_IN or spot.text in spot.model.functions
    return spot.place == "func" or (is_known and spot.text not in spot.code.variables)


def is_variable(spot: Spot) -> bool:
    return isinstance(spot.node, ast.Name) and not is_function_name(spot)


def is_test(spot: Spot) -> bool:
    return spot.place in ("test", "ifs") or isinstance(spot.node, ast.Compare)


def is_operand(spot: Spot, *kinds: type) -> bool:
    """Whether it is a value of these kinds, to which something may have yet to be done."""
    is_whole = isinstance(spot.node, ast.Constant | ast.BoolOp | ast.JoinedStr | ast.Slice)
    if is_whole or is_test(spot) or spot.place == "func" or number_at(spot) is not None:
        return False
    return bool(spot.types & {*kinds} if kinds else spot.types - {type(None)})


def is_in_a_sum(spot: Spot) -> bool:
    return isinstance(spot.parent, ast.BinOp) and isinstance(spot.parent.op, ast.Add | ast.Sub)


def has_words(source: str) -> bool:
    """Whether code holds a string of words. Those of the answer never replace the learner's."""
    return bool(re.search(r"""["'][^"']*[a-z] [a-z{]""", source))
