"""Copies of a learner's functions and variables, in which edits can be tried without harm."""

import ast
import builtins
import inspect
import pickle
import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from ...observing.mentions import EDITED
from ...running.guard import run
from ...running.kit import BUILT, is_in_kit
from ...running.source import Definition, compiled, names_in
from .assembly import Assembly

# Modules that change nothing outside themselves, or whose parts that do are in HARMFUL.
PURE = """bisect builtins collections copy functools heapq itertools math operator _operator pathlib
re string sys time typing unicodedata _bisect _functools _heapq""".split()  # noqa: SIM905
HARMFUL = re.compile(
    r"exec|eval|compile(?!\w)|globals|vars|[gs]etattr|delattr|breakpoint|help|get_ipython|__\w+__"
    r"|write(?!$)\w*|unlink|rename|rmdir|mkdir|touch|\w*(link_to|chmod)|move\w*|copy_into|path"
    r"|modules|set(trace|profile|recursionlimit)|attrgetter|methodcaller"
)
BARRED = {name for name in [*dir(builtins), "get_ipython"] if HARMFUL.fullmatch(name)}


TABLE_LINES = 20_000  # that making a table may run, and one more for each byte of data
HUGE = r"\d{7}"  # One operation on such a number can take for ever, or all the memory.
HUGE_AS_A_POWER = r"\d{4}"


class Unsafe(Exception):
    """An edit of this code could do harm, or the code cannot be copied."""


class Copies:
    """Makes the work afresh, from any texts of its definitions."""

    def __init__(self, assembly: Assembly, inputs: str, answers: Collection[Path]) -> None:
        """`inputs` is the text of the cases' arguments."""
        self.assembly = assembly
        self.definitions = definitions = assembly.definitions
        others = assembly.others
        self.compiled = lru_cache(maxsize=64)(lambda text: compiled(text, place_of(text)))
        self.shared = {k: v for k, v in others.items() if inspect.ismodule(v) or callable(v)}
        self.aliases = {k: v.name for k, v in others.items() if isinstance(v, Definition)}
        made = {*self.shared, *self.aliases, *(each.name for each in definitions)}
        data = {name: value for name, value in others.items() if name not in made}
        modules = {home(each) for each in self.shared.values() if not is_answer(each, answers)}
        modules |= {home(type(value)) for value in data.values()}
        require_harmless(definitions, modules, inputs, has_methods=bool(assembly.methods))
        if BARRED & (names_read(definitions) - {*data, "__name__"}):
            raise Unsafe
        self.data = pickled(data)
        self.tables = dict.fromkeys(data, "") | {d.name: d.text for d in definitions if not d.code}

    def made(self, texts: Sequence[str | CodeType], **more: Any) -> Any:
        """The function, among fresh copies of all that it uses. `more` adds or replaces names."""
        names = (
            dict.fromkeys(BARRED) | {"__name__": "__main__"} | self.shared | pickle.loads(self.data)
        )
        names |= {"open": read_only, "range": short_range, **more}
        methods: dict[str, Any] = {}
        for own, text in zip(self.definitions, texts, strict=True):
            if own.name in more:
                continue
            code = self.compiled(text) if isinstance(text, str) else text
            if own.code:
                exec(code, names, methods if own.name in self.assembly.methods else names)
            elif error := run(exec, [code, names], lines=TABLE_LINES + len(self.data)).error:
                raise ValueError from error
        names |= {alias: names[name] for alias, name in self.aliases.items()}
        work = self.assembly.finished(names, methods)
        edited = zip(self.definitions, texts, strict=True)
        setattr(work, EDITED, {own.name: text for own, text in edited if isinstance(text, str)})
        return work


def place_of(text: str) -> str:
    """The file name under which a text is compiled."""
    return f"<edit {hash(text)}>"


def names_read(definitions: Sequence[Definition]) -> set[str]:
    """The names that these functions take from outside them all."""
    read = set[str]().union(*(names_in(compiled(each.text)) for each in definitions))
    return read - {each.name for each in definitions}


def require_harmless(
    definitions: Sequence[Definition], modules: set[str], inputs: str, has_methods: bool
) -> None:
    """Refuse code that an edit could make unstoppable, or that reaches outside itself."""
    nodes = [node for each in definitions for node in ast.walk(ast.parse(each.text))]
    uses = names_read(definitions) | {use for node in nodes for use in used(node)}
    modules = modules | {module for node in nodes for module in imported(node)}
    numbers = " ".join([inputs, *filter(str.isdecimal, uses)])
    huge = HUGE_AS_A_POWER if uses & {"Pow", "LShift", "pow"} else HUGE
    is_endless = "itertools" in modules and uses & {"count", "cycle", "repeat"}
    if re.search(huge, numbers) or "maxsize" in uses or is_endless:
        raise Unsafe
    nodes = [node for node in nodes if not (has_methods and is_usual_in_a_method(node))]
    if modules - {*PURE, "numpy"} or any(harms(node, "pathlib" in modules) for node in nodes):
        raise Unsafe


def is_usual_in_a_method(node: ast.AST) -> bool:
    """To set an attribute changes an object that the case has made, or a class that is put back."""
    match node:
        case ast.Attribute(attr="__init__") | ast.Attribute(ctx=ast.Store()):
            return True
    return False


def pickled(data: dict[str, Any]) -> bytes:
    try:
        copy = pickle.dumps(data)
    except Exception as error:
        raise Unsafe from error
    if b"__main__" in copy:  # An object of their own class has their real functions.
        raise Unsafe
    return copy


def is_answer(thing: Any, files: Collection[Path]) -> bool:
    """Whether it is one of the course's right answers, which are harmless."""
    file = getattr(getattr(thing, "__code__", None), "co_filename", "")
    is_built = is_in_kit(file) and (thing.__module__ == BUILT or hasattr(thing, "is_an_answer"))
    return Path(file) in files or is_built


def home(thing: Any) -> str:
    """The package that a module, function or class is from."""
    name = thing.__name__ if inspect.ismodule(thing) else getattr(thing, "__module__", None)
    return "" if name == "numpy" and not isinstance(thing, type) else str(name).split(".")[0]


def used(node: ast.AST) -> list[str]:
    """The number, operator, attribute or import that a node is. Comments and prose are none."""
    match node:
        case ast.Constant(value):
            return [str(value).strip()] if str(value).strip().isdecimal() else []
        case ast.Attribute(_, name) | ast.alias(name):
            return [name]
    return [type(node).__name__] if isinstance(node, ast.operator) else []


def imported(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        names = [getattr(node, "module", None) or alias.name for alias in node.names]
        return [name if name != "numpy" else "" for name in names]
    return []


def harms(node: ast.AST, has_paths: bool) -> bool:
    """Whether this piece of code may change something outside the copies."""
    match node:
        case ast.Call(ast.Name("open"), arguments, keywords):
            modes = [*arguments[1:2], *(each.value for each in keywords if each.arg == "mode")]
            return any(getattr(mode, "value", None) not in ("r", "rt", "rb") for mode in modes)
        case ast.Attribute(_, name, context):
            on_paths = has_paths and name in ("open", "replace", "copy")
            harmful = HARMFUL.fullmatch(name) and name not in ("compile", "__name__")
            return bool(harmful or on_paths or isinstance(context, ast.Store))
    return False


def short_range(*args: int) -> range:
    """`range`, for the same code. Nothing could stop `sum` or `list` on a vast one."""
    return numbers if len(numbers := range(*args)) < 10**6 else range(0)


def read_only(name: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    """`open`, for code that an edit may have turned into anything."""
    if isinstance(name, int) or mode not in ("r", "rt", "rb"):
        raise OSError("an edit may only read a file, by its name")
    return Path(name).open(mode, *args, **options)
