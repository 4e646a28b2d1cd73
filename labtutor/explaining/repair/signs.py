"""Edits of the sign between two parts of an expression, and of their order."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from .code import Spot
from .seen import types_of
from .sorts import Texts, alike

SIGNS = [
    ["<=", ">=", "==", "!=", "<", ">"],
    ["not in", "in"],
    ["is not", "is"],
    ["and", "or"],
    ["+=", "-=", "=", "*="],
    ["+", "-", "*", "//", "/", "%"],
]
NEAREST = [["<", "<="], [">", ">="], ["==", "!="], ["in", "not in"]]
FOR_NUMBERS = ("<", ">", "<=", ">=", "-", "-=", "*=", "//", "/", "%")
FOR_EQUALS = {"in": ["=="], "is": ["=="], "not in": ["!="], "is not": ["!="]}
SWAPPED = (",", "+", "-", "in", "not in", "and", "or")


class Joint(NamedTuple):
    """A piece of code, cut round two neighbouring parts and what stands between them."""

    before: str
    left: str
    gap: str
    right: str
    after: str

    @property
    def sign(self) -> str:
        return self.gap.strip("() \n\\")

    def with_sign(self, other: str) -> str:
        return "".join(self._replace(gap=self.gap.replace(self.sign, other)))


def joints(spot: Spot) -> Iterator[Joint]:
    for left, right in pairwise(map(spot.code.span, spot.parts)):
        cuts = [spot.span.start, *left, *right, spot.span.end]
        yield Joint(*(spot.code.text[start:end] for start, end in pairwise(cuts)))


def other_signs(spot: Spot) -> Texts:
    """Each sign between two parts, as another that suits their types."""
    kinds = set[type]().union(*(types_of(part, spot.code.types) for part in spot.parts))
    are_numbers = kinds <= {int, float}
    equalities = FOR_EQUALS if len(kinds) == 1 else {}  # Values of two types are never equal.
    for joint in joints(spot):
        for other in alike(joint.sign, SIGNS) + equalities.get(joint.sign, []):
            if are_numbers or other not in FOR_NUMBERS or joint.sign in FOR_NUMBERS:
                yield joint.with_sign(other)


def in_for_equals(spot: Spot) -> Texts:
    """A value is compared with a whole list or set, when it should be looked for there."""
    match spot.node:
        case ast.Compare(item, [ast.Eq() | ast.NotEq() as sign], [items]):
            if types_of(items, spot.code.types) & {list, set, dict, tuple}:
                word = "in" if isinstance(sign, ast.Eq) else "not in"
                yield f"{spot.code.of(item)} {word} {spot.code.of(items)}"


def first_letter_for_any(spot: Spot) -> Texts:
    """`letter == word[0]`, for `letter in word`."""
    match spot.node:
        case ast.Compare(item, [ast.In() | ast.NotIn() as sign], [ast.Name(name) as text]):
            if types_of(text, spot.code.types) == {str}:
                yield f"{spot.code.of(item)} {'==' if isinstance(sign, ast.In) else '!='} {name}[0]"


def nearest_comparison(spot: Spot) -> Texts:
    """`<` for `<=`, or `==` for `!=`."""
    if isinstance(spot.node, ast.Compare):
        for joint in joints(spot):
            for other in alike(joint.sign, NEAREST):
                yield joint.with_sign(other)


def other_comparison(spot: Spot) -> Texts:
    """`<` for `>` or `==`, and the like."""
    if isinstance(spot.node, ast.Compare):
        yield from other_signs(spot)


def and_for_or(spot: Spot) -> Texts:
    if isinstance(spot.node, ast.BoolOp):
        yield from other_signs(spot)


def word_for_sign(spot: Spot) -> Texts:
    """`and` for `&`, which binds before a comparison does."""
    if isinstance(spot.node, ast.Compare):
        yield spot.text.replace(" & ", " and ").replace(" | ", " or ")


def empty_for_none(spot: Spot) -> Texts:
    """A result is tested for None, though it is only ever empty."""
    match spot.node:
        case ast.Compare(result, [sign], [ast.Constant(None)]):
            word = "==" if isinstance(sign, ast.Is | ast.Eq) else "!="
            for kind in types_of(result, spot.code.types) & {str, list}:
                yield f"{spot.code.of(result)} {word} {spot.code.literal(kind())}"


def start_for_whole(spot: Spot) -> Texts:
    """`startswith` for `==` or `in`, or the other way."""
    of = spot.code.of
    match spot.node:
        case ast.Compare(ast.Name() as one, [ast.Eq() | ast.In()], [ast.Name() as other]):
            if types_of(one, spot.code.types) == types_of(other, spot.code.types) == {str}:
                yield f"{of(one)}.startswith({of(other)})"
                yield f"{of(other)}.startswith({of(one)})"
        case ast.Call(ast.Attribute(whole, "startswith"), [start]):
            yield f"{of(whole)} == {of(start)}"


def other_operator(spot: Spot) -> Texts:
    """`+` for `-`, `=` for `+=`."""
    if not isinstance(spot.node, ast.Compare | ast.BoolOp):
        yield from other_signs(spot)


def regroup(spot: Spot) -> Texts:
    """`a * (b + c)` for `a * b + c`, and `(a + b) / c` for `a + b / c`."""
    match spot.node:
        case ast.BinOp(ast.BinOp(_, inner, first), ast.Add() | ast.Sub(), last) if is_tight(inner):
            yield bracketed(spot, first, last)
        case ast.BinOp(first, ast.Add() | ast.Sub(), ast.BinOp(last, inner, _)) if is_tight(inner):
            yield bracketed(spot, first, last)


def is_tight(sign: ast.operator) -> bool:
    return isinstance(sign, ast.Mult | ast.Div | ast.FloorDiv | ast.Mod)


def bracketed(spot: Spot, first: ast.AST, last: ast.AST) -> str:
    start = spot.code.span(first).start - spot.span.start
    end = spot.code.span(last).end - spot.span.start
    return f"{spot.text[:start]}({spot.text[start:end]}){spot.text[end:]}"


def swap_sides(spot: Spot) -> Texts:
    """Two neighbours the other way round."""
    for joint in joints(spot):
        if joint.sign in SWAPPED and not (joint.sign == "+" and spot.types == {int}):
            yield "".join(joint._replace(left=joint.right, right=joint.left))


def swap_terms(spot: Spot) -> Texts:
    """The last two terms of a longer sum, the other way round."""
    match spot.node:
        case ast.BinOp(ast.BinOp(first, ast.Add(), second), ast.Add(), third):
            if spot.types != {int}:
                yield " + ".join(map(spot.code.of, (first, third, second)))


def swap_row_for_column(spot: Spot) -> Texts:
    """The two indexes of `table[i][j]`, the other way round."""
    match spot.node:
        case ast.Subscript(ast.Subscript(table, first), second):
            yield "{}[{}][{}]".format(*map(spot.code.of, (table, second, first)))


def swap_comprehension_loops(spot: Spot) -> Texts:
    match getattr(spot.node, "generators", []):
        case [outer, inner] if not outer.ifs:
            one, other = (
                f"for {spot.code.of(g.target)} in {spot.code.of(g.iter)}" for g in (outer, inner)
            )
            yield re.sub(rf"({re.escape(one)})(\s+)({re.escape(other)})", r"\3\2\1", spot.text)


def compare_with_constant(spot: Spot) -> Texts:
    """Both the sign and the number of a comparison."""
    match spot.node:
        case ast.Compare(left, _, [ast.Constant(int())]):
            numbers = [each for each in spot.model.constants if type(each) is int]
            for sign, other in product(("==", "!="), numbers):
                yield f"{spot.code.of(left)} {sign} {other}"
