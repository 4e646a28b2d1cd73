"""What a teacher would mark in a function's use of variables. A repair may add no flaw."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from .expression_flaws import TESTS
from .trees import JUMPS, is_docstring, names_under, reads


class Flaw(NamedTuple):
    name: str
    about: str  # the variable, if there is one
    line: int


@lru_cache(maxsize=256)
def flaws_in(text: str) -> list[Flaw]:
    tree = ast.parse(text)
    found = [*unread(tree), *leaked(tree), *never_filled(tree), *second_names(tree)]
    found += [*asked_twice(tree), *converted_twice(tree)]
    for node in ast.walk(tree):
        for test in TESTS.get(type(node), ()):
            found += [Flaw(test.__name__, "", getattr(node, "lineno", 0))] if test(node) else []
        if isinstance(node, ast.stmt):
            for block in (getattr(node, "body", []), getattr(node, "orelse", [])):
                found += [*unreachable(block), *overwritten(block), *set_again(block)]
                found += corrected_at_once(block)
    return found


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
    """Variables that are only another name for one variable, or for its next value."""
    times_set = Counter(name.id for name in names_under(tree) if isinstance(name.ctx, ast.Store))
    times_read = Counter(name.id for name in names_under(tree)) - times_set
    made_from: dict[str, set[str]] = defaultdict(set)
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], ast.BinOp() as value):
                made_from[name] |= reads(value)
            case ast.Assign([ast.Name(name)], ast.Name(other)):
                is_a_detour = times_read[other] == 1 and name in made_from[other]
                if is_a_detour or (times_set[name] == 1 and times_set[other] <= 1):
                    yield Flaw("second name", name, node.lineno)


def asked_twice(tree: ast.Module) -> Iterator[Flaw]:
    """Each `if` whose whole test another has too."""
    asked = set()
    choices = (node for node in ast.walk(tree) if isinstance(node, ast.If))
    for node in sorted(choices, key=lambda node: node.lineno):
        if (test := ast.unparse(node.test)) in asked:
            yield Flaw("asked twice", "", node.lineno)
        asked.add(test)


def converted_twice(tree: ast.Module) -> Iterator[Flaw]:
    """`int(n)`, of a variable that only ever holds what `int` gave."""
    made_by: dict[str, set[str]] = defaultdict(set)
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], value):
                is_afresh = isinstance(value, ast.Call) and name not in reads(value)
                made_by[name].add(ast.unparse(value).partition("(")[0] if is_afresh else "")
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("int" | "float" | "str" as kind), [ast.Name(name)]):
                if made_by[name] == {kind}:
                    yield Flaw("converted twice", name, node.lineno)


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


def corrected_at_once(block: list[Any]) -> Iterator[Flaw]:
    """`low = middle`, and then `low += 1`."""
    for pair in pairwise(block):
        match pair:
            case ast.Assign([ast.Name(name)]), ast.AugAssign(ast.Name(same), _, ast.Constant()):
                if name == same:
                    yield Flaw("corrected at once", name, pair[0].lineno)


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
