"""Edits that call something else, or that add a call which was left out."""

import ast

from .code import Spot
from .seen import types_of
from .sorts import SEQUENCES, Texts, alike, having, is_function_name, is_operand, is_variable

METHODS = [
    ["append", "extend", "add", "update"],
    ["split", "splitlines"],
    ["read", "readline", "readlines"],
    ["lower", "upper"],
    ["get", "setdefault"],
]
USUAL_METHODS = ["lower", "strip", "split"]
FUNCTIONS = [["min", "max"], ["any", "all"], ["list", "tuple", "set", "sorted"]]
CONVERSIONS = {
    "list": (str, list, tuple, set),
    "set": (list,),
    "tuple": (list,),
    "int": (str,),
    "str": (int,),
}


def other_function(spot: Spot) -> Texts:
    if isinstance(spot.node, ast.Name) and is_function_name(spot):
        yield from alike(spot.text, FUNCTIONS)
        yield from spot.model.functions


def other_method(spot: Spot) -> Texts:
    """One that is easily taken for this one."""
    if isinstance(spot.node, ast.Attribute):
        yield from methods_in_place(spot, alike(spot.node.attr, METHODS))


def method_from_answer(spot: Spot) -> Texts:
    if isinstance(spot.node, ast.Attribute):
        yield from methods_in_place(spot, spot.model.methods)


def methods_in_place(spot: Spot, methods: list[str]) -> Texts:
    owner = spot.node.value
    for method in having(types_of(owner, spot.code.types), methods):
        yield f"{spot.code.of(owner)}.{method}"


def add_all_for_one(spot: Spot) -> Texts:
    """`extend(items)` for `append(items[0])`."""
    match spot.node:
        case ast.Call(ast.Attribute(owner, "append"), [ast.Subscript(items, ast.Constant())]):
            yield f"{spot.code.of(owner)}.extend({spot.code.of(items)})"


def method_that_was_meant(spot: Spot) -> Texts:
    """What a call is often thought to do: `split()` to give the letters, `str` to join them."""
    of = spot.code.of
    match spot.node:
        case ast.Call(ast.Attribute(owner, "insert"), [_, item]):
            yield f"{of(owner)}.append({of(item)})"
        case ast.Call(ast.Attribute(owner, "split"), [] | [ast.Constant("")]):
            yield f"list({of(owner)})"
        case ast.Call(ast.Name("str"), [items]) if types_of(items, spot.code.types) - {int, str}:
            yield f"{spot.code.literal('')}.join({of(items)})"
        case ast.Call(ast.Attribute(owner, "pop"), []):
            yield f"{of(owner)}.pop(0)"
        case ast.Call(ast.Attribute(owner, "strip")):
            yield f"{of(owner)}.replace({spot.code.literal(' ')}, {spot.code.literal('')})"


def add_an_argument(spot: Spot) -> Texts:
    """A call that never gave a value may lack its last argument."""
    match spot.node:
        case ast.Call(ast.Name(name), [*_, last], []) if (
            name in spot.code.helpers and not spot.types
        ):
            end = spot.code.span(last).end - spot.span.start
            yield from (f"{spot.text[:end]}, {each}{spot.text[end:]}" for each in spot.variables())


def convert_it(spot: Spot) -> Texts:
    """To another type, or to its length."""
    for name, kinds in CONVERSIONS.items():
        if is_operand(spot, *kinds) and (name != "str" or not isinstance(spot.parent, ast.Compare)):
            yield f"{name}({spot.text})"
    if is_operand(spot, *SEQUENCES):
        yield f"len({spot.text})"
    if spot.place == "iter":
        yield f"range({spot.text})" if spot.may_be(int) else f"range(len({spot.text}))"


def with_methods(spot: Spot, methods: list[str]) -> Texts:
    if is_operand(spot):
        for name in having(spot.types, methods):
            if name not in ("append", "add", "extend", "join"):
                yield f"{spot.atom}.{name}()"


def call_an_answer_method(spot: Spot) -> Texts:
    return with_methods(spot, spot.model.methods)


def call_a_usual_method(spot: Spot) -> Texts:
    return with_methods(spot, USUAL_METHODS)


def call_a_function(spot: Spot) -> Texts:
    """One that the answer calls, or the learner does elsewhere, and that may be left out here."""
    if is_operand(spot) and spot.types != {int}:
        for name in dict.fromkeys([*spot.code.helpers, *spot.model.functions]):
            if name == "open":
                yield f"open({spot.text}).read()"
            elif name not in (*CONVERSIONS, "len", "print", "range"):
                yield f"{name}({spot.text})"
    if is_operand(spot, list) and "join" in spot.model.methods:
        yield f"{spot.code.literal('')}.join({spot.text})"


def call_a_function_on_an_argument(spot: Spot) -> Texts:
    """The same where a variable is handed on, so that its name still says what it holds."""
    if spot.place == "args" and is_variable(spot):
        yield from call_a_function(spot)
