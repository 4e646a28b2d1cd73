"""Edits of brackets, indexes and slices."""

import ast
import re

from .code import Spot
from .seen import types_of
from .sorts import SEQUENCES, Texts, constant, is_in_a_sum, is_operand, is_variable


def spread_a_pair(spot: Spot) -> Texts:
    """A pair is given to a call as its two values."""
    if spot.place == "args" and isinstance(spot.node, ast.Name) and tuple in spot.types:
        yield f"{spot.text}[0], {spot.text}[1]"


def other_brackets(spot: Spot) -> Texts:
    """Round brackets for square ones, and the like."""
    of = spot.code.of
    match spot.node:
        case ast.Attribute() if spot.place != "func":
            yield f"{spot.text}()"
        case ast.Name(name) if spot.place != "func" and name in spot.model.functions:
            pieces = (piece for role in spot.code.pieces.values() for piece in role)
            yield from (piece for piece in pieces if piece.startswith(f"{name}("))
        case ast.Call(ast.Name("list"), [argument]):
            yield f"[{of(argument)}]"
        case ast.Call(function, [argument]) if not spot.types:
            yield f"{of(function)}[{of(argument)}]"
        case ast.Call(function, [_, _, *_] as arguments) if not spot.types:
            yield f"{of(function)}(({', '.join(map(of, arguments))}))"
        case ast.Subscript(whole, index) if not spot.types:
            yield f"{of(whole)}({of(index)})"
        case ast.List() | ast.Tuple() | ast.ListComp() | ast.SetComp() | ast.Dict():
            inside = spot.text[1:-1] if spot.text[0] in "([{" else spot.text
            yield from (f"({inside})", f"[{inside}]", f"{{{inside}}}", f"({inside},)")


def other_slice(spot: Spot) -> Texts:
    """A slice for an index, or a slice with an end more or less."""
    match spot.node:
        case ast.Subscript(whole, index):
            yield f"{spot.code.of(whole)}[{spot.code.of(index)}:]"
        case ast.Slice():
            yield from (re.sub(side, ":", spot.text) for side in (r"^.*?:", r":.*"))
            yield from (f"{spot.text}-1", f"1{spot.text}", "::-1")


def other_end(spot: Spot) -> Texts:
    """A slice that has one end gets the other in its place, or as well."""
    match spot.node:
        case ast.Slice(start, None, None) if start:
            yield from (f":{spot.code.of(start)}{more}" for more in ("", " + 1"))
            yield f":-{spot.code.of(start)}"
        case ast.Slice(None, end, None) if end:
            yield f"{spot.code.of(end)}:"
            yield from (name + spot.text for name in spot.variables(int))


def only_the_first(spot: Spot) -> Texts:
    """A loop or an assignment is given more items than it is meant for."""
    if spot.role in ("iter", "value") and is_operand(spot, list):
        numbers = (each for each in spot.model.constants if type(each) is int and each > 0)
        for number in {*numbers, 2}:
            yield from (f"{spot.atom}[:{number}]", f"{spot.atom}[{number}:]")


def put_in_a_list(spot: Spot) -> Texts:
    is_text = constant(spot, str) or isinstance(spot.node, ast.JoinedStr)
    is_handed_on = spot.role == "value" or is_in_a_sum(spot) or spot.place == "args"
    is_handed_on = is_handed_on and not (is_text and isinstance(spot.parent, ast.Assign))
    if (is_operand(spot) or is_text) and is_handed_on:
        yield f"[{spot.text}]"


def index_it(spot: Spot) -> Texts:
    if is_operand(spot, *SEQUENCES):
        yield from (spot.atom + index for index in ("[0]", "[1]", "[::-1]", "[1:-1]"))


def item_for_index(spot: Spot) -> Texts:
    """`items[i]` for `i`, or for `items`."""
    if is_variable(spot) and is_operand(spot, int) and spot.place != "slice":
        yield from (f"{name}[{spot.text}]" for name in spot.variables(*SEQUENCES))
    if is_operand(spot, *SEQUENCES) and spot.in_loop:
        yield from (f"{spot.atom}[{name}]" for name in spot.variables(int))


def each_for_whole(spot: Spot) -> Texts:
    """A list of lists that are all one list, or a list reversed where each item should be."""
    of = spot.code.of
    match spot.node:
        case ast.BinOp(ast.List([row]), ast.Mult(), times) if list in types_of(
            row, spot.code.types
        ):
            yield f"[{of(row)} for _ in range({of(times)})]"
        case ast.Subscript(items, ast.Slice(None, None, ast.UnaryOp())) if list in spot.types:
            if "item" not in spot.code.variables and spot.place != "iter":
                yield f"[item[::-1] for item in {of(items)}]"
