"""Edits of the test of an `if` or a `while`, and the tests that a learner may have left out."""

import ast
from collections.abc import Iterator

from .code import Spot
from .seen import types_of
from .sorts import SEQUENCES, Texts, is_test
from .trees import names_under

PAIRS = {"==": "!=", "<": ">=", ">": "<=", "and": "or"}
OPPOSITES = PAIRS | {new: old for old, new in PAIRS.items()} | {"in": "not in", "not_in": "in"}


def lookups(spot: Spot) -> Iterator[ast.Subscript]:
    for node in ast.walk(spot.node):
        if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice | ast.Constant):
            yield node


def in_range(spot: Spot) -> Texts:
    for node in lookups(spot):
        if dict not in types_of(node.value, spot.code.types):
            yield f"{spot.code.of(node.slice)} < len({spot.code.of(node.value)})"


def key_is_there(spot: Spot) -> Texts:
    """That a key which is read is there, or that one which is set is not there yet."""
    for node in lookups(spot):
        if dict in types_of(node.value, spot.code.types):
            word = "not in" if isinstance(node.ctx, ast.Store) else "in"
            yield f"{spot.code.of(node.slice)} {word} {spot.code.of(node.value)}"


def used_here(spot: Spot, *kinds: type) -> list[str]:
    named = {name.id for name in names_under(spot.node)}
    return [name for name in spot.variables(*kinds) if name in named]


def not_empty(spot: Spot) -> Texts:
    """That a string or a list which is used here has something in it."""
    for name in used_here(spot, *SEQUENCES):
        is_text = spot.code.variable_types[name] == {str}
        yield f"{name} != {spot.code.literal('')}" if is_text else f"len({name}) > 0"


def long_enough(spot: Spot) -> Texts:
    for name in used_here(spot, *SEQUENCES):
        numbers = (each for each in spot.model.constants if type(each) is int and each > 1)
        yield from (f"len({name}) >= {number}" for number in numbers)


def flags(spot: Spot) -> Texts:
    for name in spot.variables(bool):
        if spot.code.variable_types[name]:
            yield from (name, f"not {name}")


def usual_tests(spot: Spot) -> Texts:
    for tests in (key_is_there, flags, not_empty, long_enough):
        yield from tests(spot)


def add_a_usual_test(spot: Spot) -> Texts:
    """An index is tested only here. Round a statement, that test would hide a mistake elsewhere."""
    if spot.place in ("test", "ifs"):
        old = f"({spot.text})" if " or " in spot.text else spot.text
        yield from (f"{test} and {old}" for test in [*in_range(spot), *usual_tests(spot)])


def add_a_test_of_theirs(spot: Spot) -> Texts:
    """One that they make elsewhere, of another variable, as the branches of a table of cases do."""
    if spot.place == "test" and isinstance(spot.node, ast.Compare):
        named = {name.id for name in names_under(spot.node)}
        for node in spot.code.slots:
            match node:
                case ast.Compare(ast.Name(name)) if name not in named:
                    yield f"{spot.text} and {spot.code.of(node)}"


def add_the_other_bound(spot: Spot) -> Texts:
    """`1 <= n <= 9` for `n <= 9`."""
    match spot.node:
        case ast.Compare(ast.Name(), [ast.Lt() | ast.LtE()], [ast.Constant(int(limit))]):
            numbers = (each for each in spot.model.constants if type(each) is int)
            yield from (f"{number} <= {spot.text}" for number in numbers if number < limit)


def opposite_of_a_borrowed_test(spot: Spot) -> Texts:
    """The answer says when to go on, and the learner when to stop; or the other way round."""
    if spot.place in ("test", "ifs"):
        for piece in spot.code.pieces.get("test", []):
            words = piece.replace("not in", "not_in").split(" ")
            if isinstance(ast.parse(piece, mode="eval").body, ast.Compare | ast.BoolOp):
                yield " ".join(OPPOSITES.get(word, word) for word in words)


def add_a_borrowed_test(spot: Spot) -> Texts:
    """One of the answer's simple tests, joined to the learner's. `and` and `or` are never mixed."""
    if spot.place in ("test", "ifs"):
        for piece in spot.code.pieces.get("test", []):
            if " or " not in piece + spot.text:
                yield from (f"{spot.text} and {piece}", f"{piece} and {spot.text}")
            if " and " not in piece + spot.text:
                yield f"{spot.text} or {piece}"


def drop_a_test(spot: Spot) -> Texts:
    """One of several tests goes."""
    match spot.node:
        case ast.BoolOp(word, values):
            joint = " and " if isinstance(word, ast.And) else " or "
            for gone in values:
                yield joint.join(spot.code.of(value) for value in values if value is not gone)


def test_for_the_key(spot: Spot) -> Texts:
    """`key in table`, in place of a test that reads `table[key]`."""
    if is_test(spot):
        for node in ast.walk(spot.node):
            if isinstance(node, ast.Subscript) and dict in types_of(node.value, spot.code.types):
                key = spot.code.of(node.slice)
                yield from (f"{key} {word} {spot.code.of(node.value)}" for word in ("in", "not in"))


def compare_each(spot: Spot) -> Texts:
    """`a > 9 or b > 9` for `a or b > 9`, and `a == 1 or a == 2` for `a == 1 or 2`."""
    match spot.parent:
        case ast.BoolOp(_, values) if not isinstance(spot.node, ast.Compare | ast.BoolOp):
            for other in (value for value in values if isinstance(value, ast.Compare)):
                whole = spot.code.of(other)
                yield spot.text + whole.removeprefix(spot.code.of(other.left))
                yield whole.removesuffix(spot.code.of(other.comparators[-1])) + spot.text


def negate_test(spot: Spot) -> Texts:
    if is_test(spot) and not isinstance(spot.node, ast.Compare):
        yield f"not {spot.atom}"
