"""An operator, an index or a loop that is given a value which it cannot use."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import Any

from .crash import Crash, quoted
from .lookups import loop_that_sets
from .names import uncalled
from .origins import (
    assignments,
    gives_none,
    hiding,
    origin_of,
    passed_in,
    set_by,
    unless_passed_wrongly,
    why_none,
)
from .values import SEQUENCES, UNKNOWN, converter, is_function, is_numeral, kind_of

DIVISION = "`/` always gives a float, and `//` keeps whole numbers whole."
LOOPS = ast.For | ast.comprehension


def operands(crash: Crash) -> list[ast.expr]:
    """The values that the failing part works on."""
    node = crash.node
    if re.search("not iterable|non-iterable|to unpack", crash.message):
        if isinstance(node, ast.Compare):
            return node.comparators
        holders = [node, *crash.around[:1]]
        for each in holders:
            if isinstance(each, ast.Assign):
                return [each.value]
            if isinstance(each, LOOPS):
                return [each.iter]
        if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
            return [node.generators[0].iter]
    match node:
        case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]):
            return [left, right]
        case ast.AugAssign(target, _, right):
            return [ast.parse(ast.unparse(target), mode="eval").body, right]
        case ast.Compare(left, _, rest):
            return [left, *rest]
        case ast.Subscript(left, right):
            return [left, right]
        case ast.UnaryOp(_, operand):
            return [operand]
    return []


def wrong_operand(crash: Crash) -> str:
    return next(reasons(crash, operands(crash)), "") if crash.is_direct else ""


def reasons(crash: Crash, parts: list[ast.expr]) -> Iterator[str]:
    values = {each: crash.value_of(each) for each in parts}
    unknown = [each for each in parts if values[each] is UNKNOWN]
    if "NoneType" in crash.message:
        suspects = [each for each in parts if values[each] is None] or unknown
        calls = [
            each for each in suspects if isinstance(each, ast.Call) and gives_none(crash, each)
        ]
        if suspects and (values[suspects[0]] is None or len(suspects) == 1):
            yield why_none(crash, suspects[0])
        are_all_none = crash.message.count("NoneType") == len(calls)
        if len(calls) == 1 or are_all_none:
            yield why_none(crash, calls[0])
    if isinstance(crash.node, ast.Subscript) and "iterable" not in crash.message:
        yield from wrong_subscript(crash, crash.node)
    for each in parts:
        if is_function(values[each]):
            yield uncalled(crash, each)
    facts = ", and ".join(crash.what_is(each) for each in parts if each not in unknown)
    if re.search("not iterable|non-iterable", crash.message) and facts:
        yield from nothing_to_go_through(crash, parts[0], facts)
    elif "non-iterable" in crash.message and isinstance(crash.around[0], ast.Assign):
        yield f"This time {quoted(parts[0])} gave one value, and the left of `=` needs several."
    elif parts[1:]:
        odd = (each for each in parts if type(values[each]) in (list, dict, tuple))
        passed = [passed_in(crash, each) for each in odd][:1]
        yield " ".join(filter(None, [facts and f"{facts}.", mixing(crash, values), *passed]))


def nothing_to_go_through(crash: Crash, node: ast.expr, fact: str) -> Iterator[str]:
    value = crash.value_of(node)
    is_loop = any(
        isinstance(each, LOOPS | ast.ListComp) for each in [crash.node, *crash.around[:1]]
    )
    if "unpack" in crash.message:
        what = "Each item is one value" if is_loop else "That is one value"
        yield f"{fact}. {what}, so it cannot be shared out between several variables."
    if type(value) is int and is_loop:
        advice = f"To repeat that often, use `range({ast.unparse(node)})`."
        yield f"{fact}, so it has no items. {unless_passed_wrongly(crash, node, advice)}"
    yield f"{fact}, so it has no items to go through. {origin_of(crash, node)}".strip()


def mixing(crash: Crash, values: dict[ast.expr, Any]) -> str:
    """What to do about two types that do not go together. The message names both."""
    kinds = set(re.findall(r"\b(?:str|int|float|list|dict|tuple)\b", crash.message))
    kinds |= {type(each).__name__ for each in values.values() if each is not UNKNOWN}
    operator = getattr(crash.node, "op", None)
    numerals = [node for node, value in values.items() if is_numeral(value)]
    has_number = kinds & {"int", "float"}
    if "str" in kinds and numerals and (has_number or kinds == {"str"}):
        if isinstance(numerals[0], ast.Call):
            return "A string of digits is still text. Convert the values to numbers first."
        function = "float" if "float" in kinds else converter(values[numerals[0]])
        made = f"`{function}({ast.unparse(numerals[0])})`"
        return f"A string of digits is still text. To use it as a number, convert it: {made}."
    if isinstance(operator, ast.Mod) and "format" in crash.message:
        return "`%` after a string fills its places, such as `%d`. Each needs one fitting value."
    if "can't multiply sequence" in crash.message:
        said = "`*` repeats a string or a list, and needs a whole number for how often."
        if is_divided(crash, values) and "float" in kinds:
            return f"{said} {DIVISION}"
        return f"{said} To multiply each item of a list, use a loop." if "list" in kinds else said
    if "str" in kinds and kinds & {"int", "float", "list"} and isinstance(operator, ast.Add):
        texts = [type(value) is str and value for value in values.values()]
        if any(text and not text.strip().isalpha() or text and has_number for text in texts):
            return "`+` joins a string only to a string. For text, use `str(...)` or an f-string."
    unknown = [node for node, value in values.items() if value is UNKNOWN]
    is_the_text = len(unknown) == 1 and not any(type(each) is str for each in values.values())
    if "str" in kinds and has_number and is_the_text:
        said = f"{quoted(unknown[0])} gives a string, which is text even if it is all digits."
        return f"{said} To use it as a number, convert it with `int` or `float`."
    if "str" in kinds and has_number:
        return "That mixes strings and numbers. To Python, `'2'` is text, and `2` is a number."
    if crash.message.startswith("can only concatenate list"):
        return "`+` joins a list only to a list. To add one item to it, use `append`."
    if "tuple" in kinds and has_number:
        return "Values with commas between them make a tuple, and that is not one number."
    if kinds & {"list", "dict", "tuple"} and len(kinds) > 1:
        return "This cannot be done between a whole collection and a value of another type."
    if isinstance(operator, ast.BitXor):
        return "`^` is not a power in Python. That is `**`."
    return "This operation cannot be done on such values."


def wrong_subscript(crash: Crash, node: ast.Subscript) -> Iterator[str]:
    items = crash.value_of(node.value)
    index = crash.value_of(node.slice)
    if hidden := "not subscriptable" in crash.message and hiding(crash, node.value):
        yield hidden
    if is_function(items) and origin_of(crash, node.value):
        yield uncalled(crash, node.value)
    if is_function(items) or "method' object is not sub" in crash.message:
        yield f"{quoted(node.value)} is a function. Call it with round brackets, not square ones."
    if items is UNKNOWN:
        return
    if "item assignment" in crash.message and type(items) in (str, tuple):
        yield f"{crash.what_is(node.value)}, which cannot be changed. Make a new one, or a list."
    if re.search("not subscriptable|not support item", crash.message):
        fact = f"{crash.what_is(node.value)}, so `[ ]` cannot pick an item from it."
        yield f"{fact} {whence(crash, node.value)}".strip()
    if "unhashable" in crash.message and index is not UNKNOWN:
        yield f"{crash.what_is(node.slice)}, which cannot be a key. A string or a tuple can."
    bounds = [node.slice] if index is not UNKNOWN else list(ast.iter_child_nodes(node.slice))
    for bound in bounds if type(items) in SEQUENCES else ():
        if (value := crash.value_of(bound)) is not UNKNOWN and type(value) is not int:
            fact = f"{quoted(node.value)} is {kind_of(items)}, so its index must be a whole number"
            yield f"{fact}, but {crash.what_is(bound)}. {for_an_index(crash, bound, value)}".strip()


def whence(crash: Crash, node: ast.expr) -> str:
    """Where a value came from, unless the code shows what was meant by it."""
    if isinstance(node, ast.Subscript) and crash.value_of(node.value) is not UNKNOWN:
        return f"{crash.what_is(node.value)}."
    values = [ast.unparse(each.value) for each in assignments(crash, ast.unparse(node))]
    if values and all(re.fullmatch(r"\d\d+|int\(input\(.*", value) for value in values):
        return "For a number's digits, make it a string first."
    return origin_of(crash, node)


def for_an_index(crash: Crash, node: ast.AST, value: Any) -> str:
    if loop := loop_that_sets(crash, node):
        return f"The loop gives it each item of {quoted(loop.iter)}, and not that item's index."
    items = crash.value_of(getattr(crash.node, "value", None))
    if type(items) is list and items and type(items[0]) is dict and type(value) is str:
        return "Its items are dictionaries, so pick one of them before you give a key."
    if type(value) is float and is_divided(crash, [node]):
        return DIVISION
    if type(value) is tuple:
        return "For a row and a column write `[row][col]`, and for a slice use a colon."
    if is_numeral(value) or type(value) is float:
        return f"Convert it, with `int({ast.unparse(node)})`."
    return set_by(crash, crash.node.value) if isinstance(crash.node, ast.Subscript) else ""


def is_divided(crash: Crash, nodes: Iterable[ast.AST]) -> bool:
    """Whether one of these has a `/`, or is a variable that was set with one."""
    made_by = (each for node in nodes for each in [node, *assignments(crash, ast.unparse(node))])
    return any(isinstance(part, ast.Div) for each in made_by for part in ast.walk(each))


def division_by_zero(crash: Crash) -> str:
    if not crash.is_direct or not isinstance(crash.node, ast.BinOp | ast.AugAssign):
        return ""
    match divisor := operands(crash)[1]:
        case ast.Call(ast.Name("len"), [items]):
            return (
                f"{quoted(items)} is empty, so {quoted(divisor)} is 0. Nothing can be divided by 0."
            )
    is_dividing = isinstance(crash.node.op, ast.Div | ast.FloorDiv | ast.Mod)
    fact = f"This line divides by {quoted(divisor)}, which is 0 here."
    return f"{fact} {set_by(crash, divisor)}".strip() if is_dividing else ""
