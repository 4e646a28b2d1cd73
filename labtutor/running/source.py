"""Find the source of a learner's functions, numbered as their editor shows it."""

import __future__

import ast
import dis
import inspect
import linecache
import re
import sys
import textwrap
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from .kit import is_in_kit, is_learner_code

LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
STANDARD = sys.stdlib_module_names
DROPPED = re.compile(r"(\s*\n)?(%%.*\n(\s*\n)?)?")  # what IPython takes off the top of a cell


@dataclass(frozen=True)
class Definition:
    """The statement that makes a function, or those that make a table above it."""

    name: str
    text: str
    first: int  # the editor's number for its first line
    code: CodeType | None = None  # of a function

    def near(self, line: int, reach: int) -> list[list[Any]]:
        """Its lines within `reach` of this one, each after its number."""
        lines = enumerate(self.text.splitlines(), self.first)
        return [[number, text] for number, text in lines if abs(number - line) <= reach]


def ipython_shell() -> Any:
    """The running IPython, or None. It is not loaded just to find that out."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def cell_of(code: CodeType) -> tuple[list[str], int]:
    """The lines that `code` was made from, and what to add to get the editor's line numbers."""
    lines = linecache.getlines(code.co_filename)
    at = slice(code.co_firstlineno - 1, None)
    shell = ipython_shell()
    for typed in reversed(shell.history_manager.input_hist_raw if shell else []):
        top = DROPPED.split(typed, 1)[-1]
        body = top.splitlines(True)
        shift = typed.count("\n") - top.count("\n")
        if lines and "".join(lines[at][:1]).strip() in typed:
            if shell and shell.transform_cell(typed).strip() == (kept := "".join(lines)).strip():
                return lines, len(typed.rstrip().splitlines()) - len(kept.rstrip().splitlines())
        elif not lines and "%%" in typed and f"def {code.co_name}(" in "".join(body[at][:1]):
            return body, shift  # Under %%time, Python keeps no source.
    return lines, 0


def is_program(code: CodeType) -> bool:
    """Whether it is a whole cell's or file's, which has been given an exercise's name."""
    is_module = not code.co_flags & inspect.CO_NEWLOCALS and code.co_name != "<module>"
    return is_module and "__qualname__" not in code.co_names  # That is a class's body.


def definition(code: CodeType) -> Definition | None:
    """The `def`, the `name = lambda` or the whole program that `code` was made from or lies in."""
    lines, shift = cell_of(code)
    if is_program(code) and lines:
        return Definition(code.co_name, "".join(lines).rstrip() + "\n", 1 + shift, code)
    with suppress(SyntaxError, ValueError):
        for node in reversed(list(ast.walk(ast.parse("".join(lines))))):
            match node:
                case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.Lambda()):
                    first = min(n.lineno for n in [node, *getattr(node, "decorator_list", [])])
                    if first <= code.co_firstlineno <= (node.end_lineno or 0):
                        text = textwrap.dedent("".join(lines[first - 1 : node.end_lineno]))
                        return Definition(name, text.rstrip() + "\n", first + shift, code)
    return None


def node_of(code: CodeType) -> ast.FunctionDef | ast.Lambda:
    """The innermost `def` or `lambda` whose body has all of the code."""
    places = [(line, column) for line, _, column, end in code.co_positions() if end]
    tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    for node in reversed(list(ast.walk(tree))):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            start = node.lineno, node.col_offset
            end: Any = node.end_lineno, node.end_col_offset
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
            is_named_so = getattr(node, "name", "<lambda>") == code.co_name
            holds_it = isinstance(node, ast.FunctionDef) or all(start <= at <= end for at in places)
            if first == code.co_firstlineno and is_named_so and holds_it:
                return node
    raise ValueError(f"it uses {code.co_name}, whose source cannot be found")


def undecorated(function: Any) -> Any:
    """The function that the learner wrote, inside any decorators."""
    function = inspect.unwrap(function)
    if inspect.isfunction(function) and "<locals>" in function.__qualname__:
        for inner in variables_of(function, closed=True).values():
            if inspect.isfunction(inner) and inner is not function:
                if (found := definition(inner.__code__)) and found.text.startswith("@"):
                    return undecorated(inner)
    return function


def methods_of(made: type) -> list[FunctionType]:
    """The functions that are written in a class, and then in its bases."""
    members = (each for own in made.__mro__ for each in vars(own).values())
    inner = (getattr(each, "fget", getattr(each, "__func__", each)) for each in members)
    functions = (each for each in inner if inspect.isfunction(each))
    # Python writes some for a dataclass, and wraps one of those.
    written = (each for each in functions if undecorated(each).__code__.co_filename != "<string>")
    return [each for each in written if each.__globals__.get("__name__") not in STANDARD]


def globals_of(work: Any) -> dict[str, Any]:
    """The variables of the notebook or the module in which a function or a class was made."""
    functions = methods_of(work) if isinstance(work, type) else [undecorated(work)]
    return next((getattr(each, "__globals__", {}) for each in functions), {})


def variables_of(function: Any, closed: bool = False) -> dict[str, Any]:
    """The variables outside `function` that it can see: all, or those that it has `closed` over."""
    if isinstance(function, type) and not closed:
        return globals_of(function)
    if not inspect.isfunction(function):
        return {}
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    own = {name: cell.cell_contents for name, cell in cells if "empty" not in repr(cell)}
    return own if closed else function.__globals__ | own


def name_of(function: Any) -> str:
    """What the learner calls a function, which may be a lambda or have a decorator."""
    inner = undecorated(function)
    own = getattr(inner, "__name__", type(inner).__name__)
    names = [k for k, v in variables_of(inner).items() if v is function and k[0] != "_"]
    return names[0] if names and own == "<lambda>" else own


def latest(function: Any) -> Any:
    """The function of this one's name, if the learner has run its cell again since."""
    inner = undecorated(function)
    now = variables_of(inner).get(getattr(inner, "__qualname__", ""))
    return now if callable(now) else function


def compiled(source: str | ast.Module, place: str = "", flags: int = 0) -> CodeType:
    """A learner's code, with annotations that are not worked out, as in the newest Python."""
    code: CodeType = compile(source, place, "exec", flags | LAZY_ANNOTATIONS, dont_inherit=True)
    return code


@lru_cache(maxsize=256)
def names_in(code: CodeType) -> frozenset[str]:
    """The global names that `code` reads."""
    inner = (names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    reads = (i for i in dis.get_instructions(code) if i.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    return frozenset(i.argval for i in reads).union(*inner)


def gathered(function: Any, also: tuple[str, ...] = ()) -> tuple[list[Definition], dict[str, Any]]:
    """The learner's functions that `function` uses, with itself last, and all else that they use.

    For a class, its methods take its place. `also` names more to take, if the learner has them.
    """
    found: dict[int, Definition | None] = {}
    others: dict[str, Any] = {}

    def visit(value: Any, more: tuple[str, ...] = ()) -> Definition | None:
        inner = undecorated(value) if callable(value) else None
        if not inspect.isfunction(inner) or not is_learner_code(inner.__code__):
            return None
        if id(value) not in found and (own := definition(inner.__code__)):
            found[id(value)] = own
            around = variables_of(inner)
            for name in sorted({*more, *names_in(compiled(own.text))} & {*around}):
                theirs = visit(around[name])
                is_from_ipython = name in ("open", "exit", "quit") and not theirs
                if name != own.name and not is_from_ipython and (not theirs or theirs.name != name):
                    others[name] = theirs or around[name]
            found[id(value)] = found.pop(id(value))  # after what it uses
        return found.get(id(value))

    with suppress(SyntaxError):  # `nonlocal`, outside the function that it was in
        for each in methods_of(function) if isinstance(function, type) else [function]:
            visit(each, also)
        return list(filter(None, found.values())), others
    return [], {}


def signature_of(function: Any) -> inspect.Signature:
    """A function's parameters, even if its annotations name something that is not there."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.STRING)
    return inspect.signature(function)


def traceable(function: Any) -> Any:
    """The function; or, since the kit's own lines are not traced, a copy that is not the kit's."""
    if not inspect.isfunction(function) or not is_in_kit(file := function.__code__.co_filename):
        return function
    alias = f"<copy of {file}>"
    linecache.cache[alias] = (0, None, linecache.getlines(file), alias)
    code = moved(function.__code__, alias)
    copy = FunctionType(
        code, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def moved(code: CodeType, file: str) -> CodeType:
    """The same code, as if from another file."""
    inner = (moved(each, file) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_filename=file, co_consts=tuple(inner))
