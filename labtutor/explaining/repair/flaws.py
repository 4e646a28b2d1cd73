"""What a teacher would mark in a function's text, though it runs. A repair may add none of it."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from .trees import JUMPS, LOOPS, is_docstring, names_under

PURE = ("len", "int", "str", "list", "set", "sorted", "tuple", "range")
PURE_METHODS = ("lower", "upper", "strip", "split", "splitlines", "replace", "join")
CONVERSIONS = ("list", "set", "tuple", "str", "int", "len")
INDEX_NAMES = ("i", "j", "k", "n", "idx", "index")
LITERALS = (ast.List, ast.Tuple, ast.JoinedStr, ast.Constant, ast.ListComp)


class Flaw(NamedTuple):
    name: str
    about: str  # the variable, if there is one
    line: int


@lru_cache(maxsize=256)
def flaws_in(text: str) -> list[Flaw]:
    tree = ast.parse(text)
    found = [*unread(tree), *leaked(tree), *never_filled(tree), *second_names(tree)]
    found += asked_twice(tree)
    for node in ast.walk(tree):
        for test in TESTS.get(type(node), ()):
            found += [Flaw(test.__name__, "", getattr(node, "lineno", 0))] if test(node) else []
        if isinstance(node, ast.stmt):
            for block in (getattr(node, "body", []), getattr(node, "orelse", [])):
                found += [*unreachable(block), *overwritten(block), *set_again(block)]
    return found


def is_number(node: ast.AST) -> bool:
    match node:
        case ast.Constant(int()) | ast.UnaryOp(ast.USub(), ast.Constant(int())):
            return True
    return False


def sum_left_undone(node: ast.AST) -> bool:
    """`n - 2 + 1`, `n + 0`, `n * 1`, `n + -1`."""
    match node:
        case ast.BinOp(ast.BinOp(_, ast.Add() | ast.Sub(), one), ast.Add() | ast.Sub(), other) if (
            is_number(one) and is_number(other)
        ):
            return True
        case ast.BinOp(_, ast.Add() | ast.Sub(), ast.Constant(0) | ast.UnaryOp(ast.USub())):
            return True
        case ast.BinOp(_, ast.Mult() | ast.Div() | ast.FloorDiv() | ast.Mod(), ast.Constant(1 | 0)):
            return True
        case ast.BinOp(left, _, right):
            return is_number(left) and (is_number(right) or ast.unparse(left) == "0")
    return False


def bound_the_long_way(node: ast.AST) -> bool:
    """`i <= n - 1` or `i - 1 < n - 1`, for `i < n`."""
    match node:
        case ast.Compare(ast.BinOp(_, _, ast.Constant()), _, [ast.BinOp(_, _, ast.Constant())]):
            return True
        case ast.Compare(_, [ast.LtE() | ast.Gt()], [ast.BinOp(_, ast.Sub(), ast.Constant(1))]):
            return True
        case ast.Compare(ast.BinOp(ast.Name(), ast.Sub(), ast.Constant()), [ast.LtE() | ast.Lt()]):
            return True
    return False


def settled_test(node: ast.AST) -> bool:
    """`len(x) >= 0`, which no value can fail."""
    match node:
        case ast.Compare(ast.Call(ast.Name("len")), [ast.GtE() | ast.Lt()], [ast.Constant(0)]):
            return True
        case ast.Compare(ast.Call(ast.Name("len")), _, [ast.UnaryOp(ast.USub(), ast.Constant())]):
            return True
    return False


def throwaway_read(node: ast.AST) -> bool:
    """The name `_` says that its value is not wanted."""
    return isinstance(node, ast.Name) and node.id == "_" and isinstance(node.ctx, ast.Load)


def double_negative(node: ast.AST) -> bool:
    match node:
        case ast.UnaryOp(_, ast.UnaryOp() | ast.Compare(_, [_])):
            return True
    return False


def needless_conversion(node: ast.AST) -> bool:
    """`list([x])`, `len(str(n))`, `[x][0]`, `word[0:]`."""
    match node:
        case ast.Call(ast.Name(outer), [ast.Call(ast.Name(inner))]):
            return outer in CONVERSIONS and inner in CONVERSIONS
        case ast.Call(ast.Name(name), [argument]):
            return name in CONVERSIONS and isinstance(argument, LITERALS)
        case ast.Subscript(whole, ast.Constant()):
            return isinstance(whole, LITERALS)
        case ast.Subscript(_, ast.Slice(ast.Constant(0), None) | ast.Slice(_, _, ast.Constant(1))):
            return True
    return False


def same_on_both_sides(node: ast.AST) -> bool:
    match node:
        case ast.Compare(ast.BinOp() as worked_out, _, [ast.Name(name)]):
            return name in reads(worked_out)
        case ast.Compare(ast.Name(name), _, [ast.BinOp() as worked_out]):
            return name in reads(worked_out)
        case ast.BoolOp(_, values):
            return len({*map(ast.unparse, values)}) < len(values)
        case (
            ast.Compare(one, _, [other])
            | ast.Assign([one], other)
            | ast.BinOp(one, ast.Sub(), other)
        ):
            is_fixed = isinstance(node, ast.Compare) and not names_under(node)
            return is_fixed or ast.unparse(one) == ast.unparse(other)
    return False


def bare_value_in_a_test(node: ast.AST) -> bool:
    """`n == 1 or 2`, or `and` mixed with `or`."""
    if not isinstance(node, ast.BoolOp):
        return False
    return any(isinstance(value, ast.BoolOp | ast.Constant) for value in node.values)


def no_effect(node: ast.AST) -> bool:
    """A value is worked out and thrown away."""
    match node:
        case ast.Expr(ast.Call(ast.Name(name))):
            return name in PURE
        case ast.Expr(ast.Call(ast.Attribute(_, name))):
            return name in PURE_METHODS
        case ast.Expr(ast.Call() | ast.Constant() | ast.Yield()):
            return False
    return isinstance(node, ast.Expr)


def loop_that_never_turns(node: ast.AST) -> bool:
    """Its body always leaves it, or ends in a needless `continue`."""
    return isinstance(node, LOOPS) and isinstance(node.body[-1], JUMPS)


def loop_variable_changed(node: ast.AST) -> bool:
    if not isinstance(node, ast.For):
        return False
    own = {name.id for name in names_under(node.target)}
    steps = (
        each for line in node.body for each in ast.walk(line) if isinstance(each, ast.AugAssign)
    )
    return any(ast.unparse(step.target) in own for step in steps)


def item_named_as_an_index(node: ast.AST) -> bool:
    """`for i in words`."""
    match node:
        case ast.For(ast.Name(name), ast.Name() | ast.Subscript()):
            return name in INDEX_NAMES
    return False


def slices_piled_up(node: ast.AST) -> bool:
    """`word[::-1][i:][::-1]`."""
    match node:
        case ast.Subscript(ast.Subscript(_, ast.Slice()), ast.Slice() | ast.Constant()):
            return True
    return False


def number_as_a_test(node: ast.AST) -> bool:
    match getattr(node, "test", None):
        case ast.Call(ast.Name("len")) | ast.BinOp(_, ast.Add() | ast.Sub()):
            return True
    return False


def last_return_of_nothing(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef(body=[*_, ast.Return(None)]):
            return True
    return False


TESTS: dict[type, list[Callable[[ast.AST], bool]]] = {
    ast.BinOp: [sum_left_undone, same_on_both_sides],
    ast.UnaryOp: [double_negative],
    ast.Call: [needless_conversion],
    ast.Subscript: [needless_conversion, slices_piled_up],
    ast.Compare: [same_on_both_sides, bound_the_long_way, settled_test],
    ast.Name: [throwaway_read],
    ast.Assign: [same_on_both_sides],
    ast.BoolOp: [bare_value_in_a_test, same_on_both_sides],
    ast.Expr: [no_effect],
    ast.If: [number_as_a_test],
    ast.While: [loop_that_never_turns, number_as_a_test],
    ast.For: [loop_that_never_turns, loop_variable_changed, item_named_as_an_index],
    ast.FunctionDef: [last_return_of_nothing],
}


def reads(node: ast.AST) -> set[str]:
    return {name.id for name in names_under(node) if isinstance(name.ctx, ast.Load)}


def unread(tree: ast.Module) -> Iterator[Flaw]:
    """The function's variables and parameters that it never reads, or reads only to add to them."""
    if not isinstance(tree.body[0], ast.FunctionDef):
        return
    read = reads(tree) - only_filled(tree) - only_moved_on(tree)
    counters = [
        loop.target for loop in ast.walk(tree) if isinstance(loop, ast.For) and counts(loop)
    ]
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                if name not in read and not name.startswith("_") and node not in counters:
                    kind = "unread parameter" if isinstance(node, ast.arg) else "unread"
                    yield Flaw(kind, name, node.lineno)
                    read.add(name)


def only_filled(tree: ast.Module) -> set[str]:
    """The new lists, sets and dicts that are added to, and never looked at."""
    fresh = set()
    filling = set()
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name() as name], value) if is_new_container(value):
                fresh.add(name.id)
                filling.add(name)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name() as name))):
                filling.add(name)
            case ast.Subscript(ast.Name() as name, _, ast.Store()):
                filling.add(name)
            case ast.AugAssign(ast.Name() as name):
                filling.add(name)
    return fresh - {name.id for name in names_under(tree) if name not in filling}


def only_moved_on(tree: ast.Module) -> set[str]:
    """The function's own variables that are read only to work out their own next value."""
    for_itself = set()
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], ast.BinOp() as value):
                for_itself |= {each for each in names_under(value) if each.id == name}
    loads = (name for name in names_under(tree) if isinstance(name.ctx, ast.Load))
    return {name.id for name in for_itself} - {name.id for name in loads if name not in for_itself}


def is_new_container(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name("list" | "set" | "dict")):
            return True
    return isinstance(node, ast.List | ast.Set | ast.Dict | ast.ListComp)


def second_names(tree: ast.Module) -> Iterator[Flaw]:
    """Variables that are never anything but another name for one variable."""
    times_set = Counter(name.id for name in names_under(tree) if isinstance(name.ctx, ast.Store))
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], ast.Name(other)):
                if times_set[name] == 1 and times_set[other] <= 1:
                    yield Flaw("second name", name, node.lineno)


def asked_twice(tree: ast.Module) -> Iterator[Flaw]:
    """Each `if` whose whole test another has too."""
    asked = set()
    choices = (node for node in ast.walk(tree) if isinstance(node, ast.If))
    for node in sorted(choices, key=lambda node: node.lineno):
        if (test := ast.unparse(node.test)) in asked:
            yield Flaw("asked twice", "", node.lineno)
        asked.add(test)


def leaked(tree: ast.Module) -> Iterator[Flaw]:
    """Loop variables that are read outside their loops, where they hold only the last item."""
    inside: dict[str, set[ast.Name]] = defaultdict(set)
    targets = set()
    for node in ast.walk(tree):
        loops = [node] if isinstance(node, ast.For) else getattr(node, "generators", [])
        for name in (name for loop in loops for name in names_under(loop.target)):
            targets.add(name)
            inside[name.id].update(names_under(node))
    names = names_under(tree)
    set_too = {name.id for name in names if isinstance(name.ctx, ast.Store) and name not in targets}
    for name in names:
        if name.id in inside and name.id not in set_too and name not in inside[name.id]:
            yield Flaw("leaked", name.id, name.lineno)


def never_filled(tree: ast.Module) -> Iterator[Flaw]:
    """Lists and strings that start empty, and stay so."""
    starts = {}
    changes: Counter[str] = Counter()
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], ast.List([]) | ast.Constant("")):
                starts[name] = node.lineno
            case ast.Name(name, ast.Store()) | ast.Attribute(ast.Name(name)):
                changes[name] += 1
    yield from (Flaw("never filled", name, at) for name, at in starts.items() if changes[name] == 1)


def counts(loop: ast.For) -> bool:
    """Whether a loop may only be there to repeat its body."""
    return bool(re.match(r"range\(\w+\)", ast.unparse(loop.iter)))


def unreachable(block: list[Any]) -> Iterator[Flaw]:
    for above, below in zip(block, block[1:], strict=False):
        if isinstance(above, JUMPS) and not is_docstring(below):
            yield Flaw("unreachable", "", above.lineno)


def overwritten(block: list[Any]) -> Iterator[Flaw]:
    """Values that are replaced before anything has read them."""
    waiting: dict[str, int] = {}
    for statement in block:
        if not isinstance(statement, ast.Assign | ast.Expr):
            waiting.clear()
            continue
        waiting = {name: line for name, line in waiting.items() if name not in reads(statement)}
        for name in (each.id for each in names_under(statement) if isinstance(each.ctx, ast.Store)):
            if name in waiting:
                yield Flaw("overwritten", name, waiting[name])
            waiting[name] = statement.lineno


def set_again(block: list[Any]) -> Iterator[Flaw]:
    """Variables that are used, and then given a second meaning, which owes nothing to the first."""
    has_a_value: set[str] = set()
    used: set[str] = set()
    for statement in block:
        used |= has_a_value & reads(statement)
        match statement:
            case ast.Assign([ast.Name(name)], value):
                if name in used and name not in reads(value):
                    yield Flaw("set again", name, statement.lineno)
                has_a_value.add(name)
