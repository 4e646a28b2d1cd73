"""What a teacher would mark in one expression or statement, though it runs."""

import ast
from collections.abc import Callable

from .trees import JUMPS, LOOPS, names_under, reads

PURE = ("len", "int", "str", "list", "set", "sorted", "tuple", "range")
PURE_METHODS = ("lower", "upper", "strip", "split", "splitlines", "replace", "join")
CONVERSIONS = ("list", "set", "tuple", "str", "int", "len")
INDEX_NAMES = ("i", "j", "k", "n", "idx", "index")
LITERALS = (ast.List, ast.Tuple, ast.JoinedStr, ast.Constant, ast.ListComp)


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
