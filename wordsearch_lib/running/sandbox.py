"""Copies of a learner's functions and variables, in which edits can be tried without harm."""

import ast
import builtins
import inspect
import pickle
import re
from collections.abc import Sequence
from pathlib import Path
from types import CodeType
from typing import Any

from .guard import KIT
from .source import Definition, names_in

# Modules that change nothing outside themselves, or whose parts that do are in HARMFUL.
PURE = """bisect builtins collections copy functools heapq itertools math operator _operator pathlib
re string sys time typing unicodedata _bisect _functools _heapq""".split()  # noqa: SIM905
HARMFUL = re.compile(
    r"exec|eval|compile(?!\w)|globals|vars|[gs]etattr|delattr|breakpoint|help|get_ipython|__\w+__"
    r"|write(?!$)\w*|unlink|rename|rmdir|mkdir|touch|\w*(link_to|chmod)|move\w*|copy_into|path"
    r"|modules|set(trace|profile|recursionlimit)|attrgetter|methodcaller"
)
BARRED = {name for name in [*dir(builtins), "get_ipython"] if HARMFUL.fullmatch(name)}


class Sandbox:
    """Makes the last of `definitions` afresh, from any texts of them."""

    def __init__(self, definitions: Sequence[Definition], others: dict[str, Any], inputs: str):
        """Raises ValueError if an edit of the code could do harm, or it cannot be copied."""
        nodes = [node for each in definitions for node in ast.walk(ast.parse(each.text))]
        read = set().union(*(names_in(compile(each.text, "", "exec")) for each in definitions))
        read -= {each.name for each in definitions}
        uses = {*read, *(use for node in nodes for use in used(node))}
        numbers = " ".join([inputs, *filter(str.isdecimal, uses)])
        huge = r"\d{4}" if uses & {"Pow", "LShift", "pow"} else r"\d{7}"
        if re.search(huge, numbers) or "maxsize" in uses:
            raise ValueError  # One operation on such numbers can take for ever, or all the memory.
        self.definitions, self.compiled = definitions, dict[str, CodeType]()
        self.shared = {k: v for k, v in others.items() if inspect.ismodule(v) or callable(v)}
        self.aliases = {k: v.name for k, v in others.items() if isinstance(v, Definition)}
        data = {k: v for k, v in others.items() if k not in self.shared | self.aliases}
        modules = {*map(home, self.shared.values()), *(m for n in nodes for m in imported(n))}
        modules |= {home(type(value)) for value in data.values()}
        if modules - {*PURE, "numpy"} or any(harms(node, "pathlib" in modules) for node in nodes):
            raise ValueError
        is_endless = "itertools" in modules and uses & {"count", "cycle", "repeat"}
        if is_endless or BARRED & (read - {*data}):
            raise ValueError
        try:
            self.data = pickle.dumps(data)
        except Exception as error:
            raise ValueError from error
        if b"__main__" in self.data:  # An object of their own class has their real functions.
            raise ValueError

    def made(self, texts: Sequence[str]) -> Any:
        """The function, among fresh copies of all that it uses."""
        names = dict.fromkeys(BARRED) | self.shared | pickle.loads(self.data)
        names |= {"open": read_only, "range": short_range}
        for text in texts:
            code = self.compiled.get(text) or compile(text, f"<edit {hash(text)}>", "exec")
            if text in (each.text for each in self.definitions):
                self.compiled[text] = code
            exec(code, names)
        names |= {alias: names[name] for alias, name in self.aliases.items()}
        return names[self.definitions[-1].name]


def home(thing: Any) -> str:
    """The package that a module, function or class is from. The kit's answers are harmless."""
    file = getattr(getattr(thing, "__code__", None), "co_filename", "")
    if file == str(Path(KIT, "steps.py")) or (file.startswith(KIT) and thing.__module__ is None):
        return "builtins"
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
