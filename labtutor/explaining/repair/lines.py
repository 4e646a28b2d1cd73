"""Edits of whole lines: take a statement out, move it, or put a new one beside it."""

import ast
import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any, NamedTuple

from .code import Code, Spot
from .conditions import used_here, usual_tests
from .expression_flaws import INDEX_NAMES
from .model import quoted
from .names import with_names
from .seen import could_be, types_of
from .statements import unused_name
from .trees import JUMPS, LOOPS, is_docstring, reads

STARTS: list[object] = [0, [], False, True, "", (), set()]  # first values for a variable
NEIGHBOURS = 2
GATHERING = {"[]": "append", "set()": "add"}  # by the empty value that it starts from
RESULT_NAMES = ("found", "result")
MIRRORS = {"<": ">", ">": "<", "== -": "== ", "== ": "== -"}


class Rewrite(NamedTuple):
    line: int  # to blame
    text: str  # the whole function afterwards


Rewrites = Iterator[Rewrite]


class Statement:
    """A statement that starts its line, and the lines round it. Indexes count from 0."""

    def __init__(self, spot: Spot) -> None:
        self.spot = spot
        self.node = spot.node
        self.code = spot.code
        self.lines = spot.code.lines
        self.indent = spot.before
        self.line: int = spot.node.lineno
        self.end: int = spot.node.end_lineno
        self.own = self.lines[self.line - 1 : self.end]
        block = getattr(spot.parent, spot.place)
        self.earlier: list[Any] = block[: block.index(spot.node)]
        self.later: list[Any] = block[block.index(spot.node) + 1 :]
        self.is_alone = len(block) == 1
        self.takes_else = self.is_alone and self.lines[self.line - 2].strip() == "else:"
        self.top = self.line - 1 - self.takes_else  # the first line that goes if it does

    def replaced(self, *new: str) -> Rewrite:
        """The function with these lines in its place."""
        return Rewrite(self.line, "".join([*self.lines[: self.top], *new, *self.lines[self.end :]]))

    def moved(self, at: int, beside: Any) -> Rewrite:
        """The function with it before the line of index `at`, and indented as `beside` is."""
        indent = self.lines[beside.lineno - 1][: beside.col_offset]
        rest = list(self.lines)
        rest[self.top : self.end] = [""] * (self.end - self.top)
        rest[at:at] = [indent + line.removeprefix(self.indent) for line in self.own]
        return Rewrite(self.line, "".join(rest))

    def with_above(self, new: str) -> Rewrite:
        return Rewrite(self.line, self.with_added(self.line - 1, new))

    def with_below(self, new: str) -> Rewrite:
        return Rewrite(self.end, self.with_added(self.end, new))

    def with_added(self, at: int, new: str) -> str:
        added = textwrap.indent(f"{new}\n", self.indent)
        return "".join([*self.lines[:at], added, *self.lines[at:]])


def delete(statement: Statement) -> Rewrites:
    """It goes. If it is all of an `if` that has no `else`, deleting that is another edit."""
    yield statement.replaced()


def moved_out(statement: Statement, of_a_loop: bool) -> Rewrites:
    """It, just after and just before each block that holds it."""
    has_left_a_loop = False
    for outer in statement.spot.holders:
        has_left_a_loop = has_left_a_loop or isinstance(outer, LOOPS)
        is_block = isinstance(outer, ast.stmt) and not statement.code.of(outer).startswith("elif")
        if is_block and has_left_a_loop == of_a_loop:
            yield statement.moved(outer.end_lineno, outer)
            yield statement.moved(outer.lineno - 1, outer)


def move_out_of_a_branch(statement: Statement) -> Rewrites:
    return moved_out(statement, of_a_loop=False)


def move_out_of_a_loop(statement: Statement) -> Rewrites:
    return moved_out(statement, of_a_loop=True)


def indent_further(statement: Statement) -> Rewrites:
    """It joins the end of the block above."""
    inner = statement.earlier[-1] if statement.earlier else None
    while inner and hasattr(inner, "body"):
        inner = (getattr(inner, "orelse", []) or inner.body)[-1]
        yield statement.moved(statement.top, inner)


def move_along(statement: Statement) -> Rewrites:
    """It passes one or two of its neighbours, downwards or upwards."""
    for below in statement.later[:NEIGHBOURS]:
        yield statement.moved(below.end_lineno, below)
    for above in statement.earlier[-NEIGHBOURS:-1]:
        if not is_docstring(above):
            yield statement.moved(above.lineno - 1, above)


def move_into_a_block(statement: Statement) -> Rewrites:
    """It goes to the top of a loop or a `try` below it."""
    for below in statement.later:
        if isinstance(below, (*LOOPS, ast.Try)):
            yield statement.moved(below.body[0].lineno - 1, below.body[0])


def always_run(statement: Statement) -> Rewrites:
    """An `if` goes, and its body stays."""
    node = statement.node
    if isinstance(node, ast.If) and not node.orelse and node.body[0].lineno > statement.line:
        body = [line[node.body[0].col_offset :] for line in statement.own[1:] if line.strip()]
        yield statement.replaced(*(statement.indent + line for line in body))


def narrow_the_else(statement: Statement) -> Rewrites:
    """An `else` takes in too much. It becomes an `elif`, with the other side of the first test."""
    match statement.node:
        case ast.If(ast.Compare() as test, _, [first, *_]):
            at = first.lineno - 2
            if statement.lines[at].strip() == "else:":
                lines = list(statement.lines)
                lines[at] = lines[at].replace("else", f"elif {mirrored(statement.code.of(test))}")
                yield Rewrite(at + 1, "".join(lines))


def mirrored(test: str) -> str:
    """`n > 0` for `n < 0`, and `n == 1` for `n == -1`."""
    return re.sub("|".join(MIRRORS), lambda sign: MIRRORS[sign[0]], test)


def convert_at_next_use(statement: Statement) -> Rewrites:
    """A value that only the next line needs has taken the place of another."""
    match statement.node:
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name(function), [argument])):
            value = statement.code.of(argument)
            kept = "" if value == name else f"{statement.indent}{name} = {value}\n"
            below = "".join(statement.lines[statement.end :])
            below = re.sub(rf"\b{name}\b", f"{function}({name})", below, count=1)
            yield Rewrite(statement.line, "".join([*statement.lines[: statement.top], kept, below]))


def gather_for_print(statement: Statement) -> Rewrites:
    """What a loop prints is gathered, without its fixed words, and returned at the end."""
    code = statement.code
    returns = any(isinstance(node, ast.Return) for node in code.slots)
    match statement.node:
        case ast.Expr(ast.Call(ast.Name("print"), printed)) if (
            statement.spot.in_loop and not code.model.prints and not returns
        ):
            values = [code.of(value) for value in printed if not isinstance(value, ast.Constant)]
            item = values[0] if len(values) == 1 else f"({', '.join(values)})"
            for empty, method in GATHERING.items():
                own = re.search(rf"(\w+) = {re.escape(empty)}", code.text)
                name = own[1] if own else unused_name(statement.spot, RESULT_NAMES)
                text = statement.replaced(f"{statement.indent}{name}.{method}({item})\n").text
                text = text if own else at_the_top(code, text, f"{name} = {empty}\n")
                yield Rewrite(statement.line, f"{text}{indent_of_body(code)}return {name}\n")


def store_the_item(statement: Statement) -> Rewrites:
    """`for item in items: item = new` leaves the items as they were."""
    of = statement.code.of
    loop = next((each for each in statement.spot.holders if isinstance(each, LOOPS)), None)
    match loop, statement.node:
        case (
            ast.For(ast.Name(item), ast.Name(items)) as loop,
            ast.Assign([ast.Name(target)], value) | ast.AugAssign(ast.Name(target), _, value),
        ) if target == item and not statement.later:
            above = "".join(statement.lines[: loop.lineno - 1])
            below = "".join(statement.lines[loop.end_lineno :])
            head = above + statement.lines[loop.lineno - 1][: loop.col_offset]
            if loop.body == [statement.node] and isinstance(statement.node, ast.Assign):
                each = f"{of(value)} for {item} in {items}"
                made = (
                    f"{{{each}}}"
                    if set in types_of(loop.iter, statement.code.types)
                    else f"[{each}]"
                )
                yield Rewrite(statement.line, f"{head}{items} = {made}\n{below}")
            index = unused_name(statement.spot, INDEX_NAMES)
            body = "".join(statement.lines[loop.lineno : loop.end_lineno])
            body = with_names(body, {item: f"{items}[{index}]"})
            yield Rewrite(
                statement.line, f"{head}for {index} in range(len({items})):\n{body}{below}"
            )


def make_it_inside(statement: Statement) -> Rewrites:
    """A value that was made from a sample is made at each call, from a parameter that lay idle."""
    code = statement.code
    if statement.spot.role == "block":
        used = reads(getattr(statement.node, "test", getattr(statement.node, "iter", ast.Pass())))
    else:
        used = reads(statement.node)
    idle = [name for name in code.given if name not in reads(code.tree)]
    for name, given in product(sorted(used & {*code.tables} & {*code.unset}), idle):
        source = code.tables[name]
        samples = sorted(reads(ast.parse(source)) & {*code.tables} - {name})
        made = [with_names(source, {sample: given}) for sample in samples]
        for new in [*made, *(f"{name} = {kind}({given})\n" for kind in ("set", "list"))]:
            yield Rewrite(statement.line, at_the_top(code, code.text, new))


def at_the_top(code: Code, text: str, new: str) -> str:
    """A text of the function, with new lines before its first statement."""
    at = first_statement(code).lineno - 1
    lines = text.splitlines(True)
    return "".join([*lines[:at], textwrap.indent(new, indent_of_body(code)), *lines[at:]])


def first_statement(code: Code) -> ast.stmt:
    body: list[ast.stmt] = getattr(code.tree.body[0], "body", code.tree.body)
    return next(each for each in body if not is_docstring(each))


def indent_of_body(code: Code) -> str:
    first = first_statement(code)
    return code.lines[first.lineno - 1][: first.col_offset]


def put_under(statement: Statement, tests: Iterable[str]) -> Rewrites:
    if len(statement.own) == 1 and not statement.takes_else:
        for test in tests:
            yield statement.replaced(f"{statement.indent}if {test}:\n    ", *statement.own)


def put_under_a_usual_test(statement: Statement) -> Rewrites:
    return put_under(statement, usual_tests(statement.spot))


def put_under_a_borrowed_test(statement: Statement) -> Rewrites:
    return put_under(statement, statement.code.pieces.get("test", []))


def insert_a_step(statement: Statement) -> Rewrites:
    """At the end of a block, what is often forgotten: to count on, or to leave."""
    spot = statement.spot
    if spot.holders and not statement.later and not isinstance(statement.node, JUMPS):
        if any(isinstance(holder, ast.While) for holder in spot.holders):
            yield from (statement.with_below(f"{name} += 1") for name in spot.variables(int))
        if spot.in_loop:
            yield statement.with_below("break")
        if spot.model.prints:
            yield statement.with_below("return")


def insert_the_other_end(statement: Statement) -> Rewrites:
    """Before a list is handed on: the constant that it was given at its start, at its end too."""
    for name in used_here(statement.spot, list):
        given = rf"""\b{name}(?: = \[|\.append\(|\.insert\(0, )(["'][^"']*["'])[])]"""
        start = re.search(given, statement.code.text)
        if start and statement.spot.role == "statement":
            yield statement.with_above(f"{name}.append({start[1]})")


def insert_last_return(statement: Statement) -> Rewrites:
    is_last = not statement.spot.holders and all(map(is_docstring, statement.later))
    if is_last and not isinstance(statement.node, JUMPS):
        for value in [*statement.code.model.results, *statement.code.own]:
            yield statement.with_below(f"return {quoted(value, statement.code.quote)}")


def borrowed(statement: Statement) -> list[str]:
    pieces = statement.code.pieces
    every = [*pieces.get("statement", []), *pieces.get("block", [])]
    return [piece for piece in every if not takes_over(piece, statement.code.own)]


def takes_over(piece: str, variables: list[str]) -> bool:
    """Whether a line works out afresh a variable that the learner works out. That is no mend."""
    found = re.fullmatch(r"(\w+) = (.*\w[.([].*)", piece)
    if not found or found[2] == "set()":
        return False
    return found[1] in variables and found[1] not in re.findall(r"\w+", found[2])


def is_first(statement: Statement) -> bool:
    return all(map(is_docstring, statement.earlier))


def insert_first_value(statement: Statement) -> Rewrites:
    """At the top of the function, for a variable that may be read before it is set."""
    code = statement.code
    if is_first(statement) and not statement.spot.holders:
        for name in [*code.unset, *(name for name in code.own if code.variables[name] == "own")]:
            for value in STARTS:
                if could_be(code.variable_types[name], {type(value)}):
                    yield statement.with_above(f"{name} = {code.literal(value)}")


def insert_empty_case(statement: Statement) -> Rewrites:
    code = statement.code
    if is_first(statement) and not statement.spot.holders:
        for name, result in product(code.given, code.model.results):
            yield statement.with_above(f"if not {name}:\n    return {quoted(result, code.quote)}")


def insert_borrowed(statement: Statement) -> Rewrites:
    """One of the answer's statements: below it or, at the top of a block, above it."""
    if is_first(statement):
        yield from map(statement.with_above, borrowed(statement))
    if not isinstance(statement.node, JUMPS):
        yield from map(statement.with_below, borrowed(statement))
