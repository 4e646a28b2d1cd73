"""Edits that use another variable, or a variable in place of a value."""

import ast
import re
from difflib import get_close_matches
from itertools import combinations

from .code import Spot
from .seen import could_be
from .sorts import BUILT_IN, Texts, constant, is_variable, number_at
from .trees import names_under


def swap_variables(spot: Spot) -> Texts:
    """Two variables, each in the other's places."""
    if spot.role != "part":
        named = dict.fromkeys(name.id for name in names_under(spot.node))
        for one, other in combinations([name for name in named if name in spot.code.variables], 2):
            if could_be(spot.code.variable_types[one], spot.code.variable_types[other]):
                yield with_names(spot.text, {one: other, other: one})


def with_names(text: str, names: dict[str, str]) -> str:
    return "".join(names.get(word, word) for word in re.split(r"(\w+)", text))


def respell(spot: Spot) -> Texts:
    """A name that is not known may be a typing error."""
    if isinstance(spot.node, ast.Name):
        known = [*spot.code.variables, *spot.model.functions, *BUILT_IN]
        if spot.text not in known:
            yield from get_close_matches(spot.text, known, 2)
            yield spot.text.title()


def variable_of_the_same_type(spot: Spot) -> Texts:
    """Another variable. One that is being set may be meant as one that never is."""
    if is_variable(spot):
        yield from spot.variables(*spot.code.variable_types[spot.text])
        if not spot.is_read:
            yield from spot.code.unset


def copies(spot: Spot) -> dict[str, str]:
    """For each variable that starts as a copy of another, that other."""
    found = {}
    for node in spot.code.slots:
        match node:
            case ast.Assign([ast.Name(name)], ast.Name(origin)) if node is not spot.statement:
                found[name] = origin
            case ast.Assign([ast.Tuple(names)], ast.Tuple(origins)) if node is not spot.statement:
                pairs = zip(map(ast.unparse, names), map(ast.unparse, origins), strict=False)
                found |= {name: origin for name, origin in pairs if origin.isidentifier()}
    return found


def origin_for_copy(spot: Spot) -> Texts:
    """Where a walk began, in place of where it has got to."""
    if is_variable(spot) and (origin := copies(spot).get(spot.text)):
        yield origin


def copy_for_origin(spot: Spot) -> Texts:
    if is_variable(spot):
        made = copies(spot)
        yield from (name for name in spot.variables() if made.get(name) == spot.text)


def other_table(spot: Spot) -> Texts:
    if spot.text in spot.code.tables and spot.text not in spot.code.variables:
        yield from spot.code.tables


def result_for_function(spot: Spot) -> Texts:
    """The variable that holds what a function gave, in place of the function itself."""
    if isinstance(spot.node, ast.Name) and spot.place != "func":
        for node in spot.code.slots:
            match node:
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name(spot.text))):
                    yield name


def width_for_height(spot: Spot) -> Texts:
    """One variable has been used for both sides of a table, which need not be square."""
    if is_variable(spot) and spot.in_loop:
        for node in spot.code.slots:
            match node:
                case ast.Assign([ast.Name(spot.text)], value):
                    width, made = re.subn(r"len\((\w+)\)", r"len(\1[0])", spot.code.of(value))
                    if made:
                        yield width


def error_from_answer(spot: Spot) -> Texts:
    """The kind of error that the answer catches."""
    if spot.place == "type":
        yield from spot.code.pieces.get("type", [])


def variable_of_another_type(spot: Spot) -> Texts:
    """Such as the list in place of its item, or the text in place of what was read from it."""
    if is_variable(spot) and spot.is_read:
        alike = spot.variables(*spot.code.variable_types[spot.text])
        yield from (name for name in spot.variables() if name not in alike)


def variable_for_constant(spot: Spot) -> Texts:
    """A variable in place of a value that was copied from an example."""
    if number_at(spot) is not None or constant(spot, str):
        yield from spot.variables(*spot.types)


def variable_for_call(spot: Spot) -> Texts:
    """A variable that already holds what a call works out again."""
    if isinstance(spot.node, ast.Call) and spot.types - {type(None)}:
        yield from spot.variables(*spot.types)
