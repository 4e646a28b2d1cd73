"""Edits that drop a piece of an expression, or put one of the answer's in its place."""

import ast

from .code import Spot
from .sorts import Texts, has_words


def keep_a_part(spot: Spot) -> Texts:
    """A call, an index or a sign goes, or a constant that is added."""
    of = spot.code.of
    match spot.node:
        case ast.Call(ast.Name(), [ast.Call(ast.Name(), [inner]) as argument]):
            yield from (of(argument), of(inner))
        case ast.Call(ast.Name(), [part, *_]) | ast.Call(ast.Attribute(part)):
            yield of(part)
        case ast.Subscript(part) | ast.UnaryOp(_, part) | ast.List([part]) | ast.Tuple([part]):
            yield of(part)
        case ast.BinOp(part, _, ast.Constant()) | ast.BinOp(ast.Constant(), _, part):
            yield of(part)


def drop_a_term(spot: Spot) -> Texts:
    if isinstance(spot.node, ast.BinOp | ast.IfExp):
        yield from map(spot.code.of, spot.parts)


def drop_last_argument(spot: Spot) -> Texts:
    match spot.node:
        case ast.Call(function, arguments, keywords) if arguments or keywords:
            kept = ", ".join(map(spot.code.of, [*arguments, *keywords][:-1]))
            yield f"{spot.code.of(function)}({kept})"


def borrow_expression(spot: Spot) -> Texts:
    """A piece of the answer that has the same role."""
    for piece in spot.code.pieces.get(spot.role, []):
        is_alike = spot.role != "part" or piece[-1] == spot.text[-1] in ")]"
        if is_alike and not has_words(piece):
            yield piece
    if spot.role == "value" and isinstance(spot.parent, ast.Return):
        yield from [*spot.code.pieces.get("test", []), *spot.variables(), *spot.model.results]
