"""Edits of a number or another constant, and of a number that is out by some amount."""

import ast

from .code import Spot
from .sorts import Texts, constant, is_in_a_sum, is_operand, is_variable, number_at
from .trees import names_under

EMPTY = ("[]", '""', "set()", "{}")


def one_more(spot: Spot) -> Texts:
    if (number := number_at(spot)) is not None:
        yield str(number + 1)


def one_less(spot: Spot) -> Texts:
    if (number := number_at(spot)) is not None:
        yield str(number - 1)


def other_number(spot: Spot) -> Texts:
    """Its opposite, or a number that is usual or that the answer has."""
    number = number_at(spot)
    if number is not None:
        yield from map(str, (-number, 0, 1))
        yield from (str(other) for other in spot.model.constants if type(other) is int)


def other_empty_value(spot: Spot) -> Texts:
    """An empty list for an empty string, and the like."""
    if spot.text.replace("'", '"') in (*EMPTY, "None"):
        yield from (text.replace('"', spot.code.quote) for text in EMPTY)


def other_truth(spot: Spot) -> Texts:
    if constant(spot, bool):
        yield str(not spot.node.value)


def one_for_variable(spot: Spot) -> Texts:
    if is_variable(spot) and spot.place in ("value", "right") and spot.may_be(int):
        yield "1"


def shift_by_one(spot: Spot) -> Texts:
    if is_operand(spot, int) and not is_in_a_sum(spot):
        yield from (f"{spot.text} + 1", f"{spot.text} - 1")


def shift_a_bound(spot: Spot) -> Texts:
    """The same, but not of a loop's variable: it is mostly the loop's bounds that are out."""
    if spot.code.variables.get(spot.text) != "loop":
        yield from shift_by_one(spot)


def shift_a_bound_by_two(spot: Spot) -> Texts:
    """As for a border on each side, or a heading of two lines."""
    is_a_bound = spot.place in ("comparators", "args", "upper") and is_operand(spot, int)
    if is_a_bound and spot.code.variables.get(spot.text) != "loop":
        yield from (f"{spot.text} + 2", f"{spot.text} - 2")


def shift_by_more(spot: Spot) -> Texts:
    """By a variable, as when a length is taken for an end, or by a number of the answer's."""
    is_tested = isinstance(spot.parent, ast.Compare) and len(names_under(spot.parent)) == 1
    if is_operand(spot, int) and not is_in_a_sum(spot) and not is_tested:  # That is a riddle.
        used = {name.id for name in names_under(spot.node)}
        for name in (name for name in spot.variables(int) if name not in used):
            yield from (f"{name} + {spot.text}", f"{spot.text} - {name}")
        for number in (n for n in spot.model.constants if type(n) is int and n > 1):
            yield from (f"{spot.text} + {number}", f"{spot.text} - {number}")


def times_the_count(spot: Spot) -> Texts:
    """`i * step` for a step that is added in a loop over `i`."""
    if is_variable(spot) and is_operand(spot, int) and is_in_a_sum(spot) and spot.place == "right":
        counts = (name for name in spot.variables(int) if spot.code.variables[name] == "loop")
        yield from (f"{name} * {spot.text}" for name in counts if name != spot.text)


def negate_number(spot: Spot) -> Texts:
    if is_operand(spot, int) and not is_in_a_sum(spot):
        yield f"-{spot.atom}"


def count_from_one(spot: Spot) -> Texts:
    match spot.node:
        case ast.Call(ast.Name("enumerate"), [items], []):
            yield f"enumerate({spot.code.of(items)}, 1)"


def leave_out_the_ends(spot: Spot) -> Texts:
    match spot.node:
        case ast.Call(ast.Name("range"), [stop] | [ast.Constant(0), stop]):
            yield f"range(1, {spot.code.of(stop)} - 1)"
