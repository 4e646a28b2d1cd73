"""Edits of one statement where it stands. Each gives other texts for it."""

import ast
import re

from .code import Spot
from .expression_flaws import INDEX_NAMES
from .seen import types_of
from .sorts import Texts, has_words, having
from .trees import names_under

ITEM_NAMES = ("line", "item", "each", "each_item")


def unused_name(spot: Spot, names: tuple[str, ...]) -> str:
    return next((name for name in names if name not in spot.code.variables), f"{names[-1]}_2")


def other_block_word(spot: Spot) -> Texts:
    """`if` for `while` or `elif`, or the other way."""
    word = re.split(r"\W", spot.text, maxsplit=1)[0]
    for other in {"if": ["while", "elif"], "while": ["if"], "elif": ["if"]}.get(word, []):
        yield other + spot.text.removeprefix(word)


def swap_nested_loops(spot: Spot) -> Texts:
    match spot.node:
        case ast.For(body=[ast.For()]) if spot.text.count("\n") > 1:
            outer, inner, *body = spot.text.split("\n")
            yield "\n".join([inner.strip(), inner.replace(inner.strip(), outer), *body])


def count_the_places(spot: Spot) -> Texts:
    """A loop asks `index` where its item is, and is told of the first that is equal."""
    match spot.node:
        case ast.For(ast.Name(item), items):
            whole = spot.code.of(items)
            asking = f"{whole}.index({item})"
            if asking in spot.text:
                depth = sum(isinstance(each, ast.For) for each in spot.holders)
                name = unused_name(spot, INDEX_NAMES[depth:] + INDEX_NAMES[:depth])
                head = f"for {name}, {item} in enumerate({whole})"
                yield spot.text.replace(f"for {item} in {whole}", head, 1).replace(asking, name)


def print_for_return(spot: Spot) -> Texts:
    """`print`, `return` and `raise` are taken for one another."""
    match spot.node:
        case ast.Expr(ast.Call(ast.Name("print"), values)):
            printed = ", ".join(map(spot.code.of, values))
            yield f"return {printed}"
            yield from (
                f"raise {name}({printed})" for name in spot.model.functions if "Error" in name
            )
        case ast.Expr(ast.Call(ast.Name(name))) if name.endswith("Error"):
            yield f"raise {spot.text}"
        case ast.Return(value) if value:
            if spot.model.prints:
                yield f"print({spot.code.of(value)})"
                yield f"print({spot.code.of(value)})\n{spot.before}return"
            yield "raise" + spot.text.removeprefix("return")


def is_jump(spot: Spot) -> bool:
    return isinstance(spot.node, ast.Return | ast.Break | ast.Continue | ast.Pass)


def other_jump(spot: Spot) -> Texts:
    if is_jump(spot):
        yield from ("break", "continue")


def return_something(spot: Spot) -> Texts:
    """A variable or an empty result, returned in place of another jump."""
    if is_jump(spot):
        names = spot.variables()
        yield from (f"return {value}" for value in [*spot.model.results, *names])
        if "True" in spot.model.results:
            yield from (f"return bool({name})" for name in names)


def assign_for_compare(spot: Spot) -> Texts:
    match spot.node:
        case ast.Expr(ast.Compare()):
            yield spot.text.replace("==", "=", 1)


def signs_the_right_way(spot: Spot) -> Texts:
    """`+=` for `=+`."""
    if isinstance(spot.node, ast.Assign):
        yield re.sub(r"^(\w+ *)=([-+]) *", r"\1\2= ", spot.text)


def keep_the_value(spot: Spot) -> Texts:
    """A value that is thrown away is returned, or stored."""
    match spot.node:
        case ast.Expr(ast.Call(ast.Name("print")) | ast.Compare()):
            return
        case ast.Expr(ast.Name() | ast.Attribute()) if spot.text not in spot.code.variables:
            yield f"{spot.text}()"
        case ast.Expr(value):
            yield f"print({spot.text})" if spot.model.prints else f"return {spot.text}"
            for name in names_under(value):
                if name.id in spot.code.variables:
                    yield from (f"{name.id} = {spot.text}", f"{name.id} += {spot.text}")
            if tuple in types_of(value, spot.code.types):
                given = map(spot.code.of, getattr(value, "args", [])[:2])
                yield f"{', '.join(given)} = {spot.text}"


def drop_the_assignment(spot: Spot) -> Texts:
    """As in `items = items.append(x)`."""
    match spot.node:
        case ast.Assign(_, ast.Call() as call) | ast.AugAssign(_, _, ast.Call() as call):
            yield spot.code.of(call)


def change_then_return(spot: Spot) -> Texts:
    """As in `return items.append(x)`."""
    match spot.node:
        case ast.Return(ast.Call(ast.Attribute(ast.Name(name))) as call):
            if types_of(call, spot.code.types) == {type(None)}:
                yield spot.code.of(call)
                yield f"{spot.code.of(call)}\n{spot.before}return {name}"


def keep_the_flag(spot: Spot) -> Texts:
    """A flag that each turn of a loop sets afresh takes its earlier value into account."""
    match spot.node:
        case ast.Assign([ast.Name(name)], ast.Compare() as test) if spot.in_loop:
            yield from (f"{name} = {name} {word} {spot.code.of(test)}" for word in ("and", "or"))


def append_for_add(spot: Spot) -> Texts:
    """A value is put in a list or a set, and not added to it or put in its place."""
    of = spot.code.of
    match spot.node:
        case (
            ast.AugAssign(ast.Name(name), _, value)
            | ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(), ast.Add(), value))
            | ast.Assign([ast.Name(name)], ast.List([value]))
        ):
            kinds = spot.code.variable_types[name]
            yield from (
                f"{name}.{method}({of(value)})" for method in having(kinds, ["append", "add"])
            )


def gather_for_return(spot: Spot) -> Texts:
    """A find is kept with the others, and does not end the loop."""
    match spot.node:
        case ast.Return(ast.List([value]) | value) if value and spot.in_loop:
            lists = (name for name in spot.variables(list) if name in spot.code.own)
            yield from (f"{name}.append({spot.code.of(value)})" for name in lists)


def print_each(spot: Spot) -> Texts:
    """The items of a list are printed one by one, and not the list or its first item."""
    match spot.node:
        case ast.Expr(ast.Call(ast.Name("print"), [ast.Subscript(items, ast.Constant()) | items])):
            if list in types_of(items, spot.code.types):
                name = unused_name(spot, ITEM_NAMES)
                yield f"for {name} in {spot.code.of(items)}:\n{spot.before}    print({name})"


def borrow_statement(spot: Spot) -> Texts:
    yield from (piece for piece in spot.code.pieces.get("statement", []) if not has_words(piece))
