"""Pickle a course's values for any Python, with its own functions and classes as their source.

A handout names `function_from`, `fill_in` and `class_from`, and the classes of kinds and of
scenarios, so those stay as they are.
"""

import ast
import io
import linecache
import pickle
import sys
from collections import namedtuple
from collections.abc import Collection, Mapping
from importlib import import_module
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from ..running.kit import TUTOR
from ..running.source import compiled, names_in, node_of, variables_of

PROTOCOL = 4


class Packer(pickle.Pickler):
    """`files` are the course's own, and the `secret` functions in them must not be packed."""

    def __init__(self, files: Collection[Path], secret: Collection[object]) -> None:
        self.packed = io.BytesIO()
        super().__init__(self.packed, PROTOCOL)
        self.files = [path for path in files if path.suffix == ".py"]
        self.secret = secret

    def reducer_override(self, thing: Any) -> Any:
        if not isinstance(thing, FunctionType | type | ModuleType):
            return NotImplemented
        if any(thing is each for each in self.secret):
            raise ValueError(f"it uses {thing.__name__}, which is part of an answer or a mistake")
        if isinstance(thing, ModuleType):
            if sys.modules.get(thing.__name__) is not thing:
                raise ValueError(
                    f"it uses the module {thing.__name__}. Import names from it instead"
                )
            return import_module, (thing.__name__,)
        if thing.__module__ in sys.modules and "<" not in thing.__qualname__:
            return NotImplemented  # It is a library's, and is pickled by its name.
        return self.of_class(thing) if isinstance(thing, type) else of_function(thing)

    def of_class(self, made: Any) -> Any:
        for path in self.files:
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.ClassDef) and node.name == made.__name__:
                    return class_from, (
                        ast.unparse(node),
                        made.__name__,
                        names_for(made, node, path),
                    )
        if hasattr(made, "_fields"):
            return namedtuple, (made.__name__, made._fields)
        raise ValueError(f"it uses the class {made.__name__}, whose source cannot be found")


def packed(value: Any, files: Collection[Path], secret: Collection[object]) -> bytes:
    packer = Packer(files, secret)
    packer.dump(value)
    return packer.packed.getvalue()


def names_for(made: type, node: ast.ClassDef, path: Path) -> dict[str, Any]:
    """What a class's statement takes from its module."""
    source = ast.unparse(node)
    methods = (getattr(each, "fget", each) for each in vars(made).values())
    homes = (each.__globals__ for each in methods if isinstance(each, FunctionType))
    module = next((each for each in homes if each.get("__file__") == str(path)), {})
    module = module or imports_in(path)
    module |= {base.__name__: base for base in made.__bases__ if base.__name__ not in module}
    return {
        name: module[name] for name in names_in(compiled(source)) - {node.name} if name in module
    }


def imports_in(path: Path) -> dict[str, Any]:
    """The names that a module takes from libraries, such as `dataclass`."""
    names: dict[str, Any] = {}
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None) or node.names[0].name
            if module in sys.modules:
                exec(ast.unparse(node), names)
    return names


def of_function(function: FunctionType) -> Any:
    """Its default values and the names that it uses come afterwards, since they may lead back."""
    node = node_of(function.__code__)
    node.args.defaults = []
    node.args.kw_defaults = [None] * len(node.args.kwonlyargs)
    if isinstance(node, ast.FunctionDef):
        node.decorator_list = []
    source = ast.unparse(node)
    around = variables_of(function)
    names = {name: around[name] for name in sorted(names_in(compiled(source))) if name in around}
    state = names, function.__defaults__, function.__kwdefaults__
    return function_from, (source,), state, None, None, fill_in


def function_from(source: str) -> Any:
    name = getattr(ast.parse(source).body[0], "name", "")
    names = {"__name__": __name__}
    statement = source if name else f"made = {source}"
    place = str(TUTOR / f"course {hash(source)}")
    linecache.cache[place] = (0, None, statement.splitlines(True), place)  # so that it can be shown
    exec(compiled(statement, place), names)
    return names[name or "made"]


def fill_in(function: FunctionType, state: tuple[Mapping[str, Any], Any, Any]) -> None:
    names, function.__defaults__, function.__kwdefaults__ = state
    function.__globals__.update(names)


def class_from(source: str, name: str, names: Mapping[str, Any]) -> Any:
    made = {**names, "__name__": __name__}
    exec(compiled(source, "<course>"), made)
    return made[name]
