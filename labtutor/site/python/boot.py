"""Make a browser's Python start quickly. A site runs this file as `sitecustomize`.

Most of a start goes on compiling modules. So none is loaded before it is needed, and what has been
compiled is kept for the next visit.
"""

from __future__ import annotations

import gc
import marshal
import sys
import zipimport
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import source_hash
from types import CodeType, ModuleType

TYPE_CHECKING = False  # What this file imports is compiled afresh at every start.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

BYTECODE = "/tmp/bytecode"  # start.js fills it, and keeps it
MAX_BYTECODE = 80_000_000  # bytes. With more, most of it is from earlier builds of the site.
QUIET_SECONDS = 3  # after a module is compiled, before all are kept
# Pyodide or IPython imports each of these at its start, and uses it later or never.
RARELY_USED = ("cProfile", "ipaddress", "mimetypes", "pstats", "pydoc", "stack_data")


class Compiler:
    """Compiles a module's source once. Its digest covers the version of Python too."""

    def __init__(self) -> None:
        self.known: dict[tuple[str, bytes], bytes] = {}
        self.new: dict[tuple[str, bytes], CodeType] = {}
        self.on_new: Callable[[], None] = lambda: None
        try:
            with open(BYTECODE, "rb") as file:
                self.known = marshal.loads(file.read(MAX_BYTECODE))
        except (EOFError, ValueError, TypeError):
            pass  # There is none yet.

    def code_of(self, path: str, source: bytes) -> CodeType:
        key = path, source_hash(source)
        if key in self.new:  # Python compiles each module of its own library twice.
            return self.new[key]
        if key in self.known:
            code: CodeType = marshal.loads(self.known[key])
            return code
        code = compile(source, path, "exec", dont_inherit=True)
        if path.startswith("/lib/"):  # A learner's own modules change at every run.
            self.new[key] = code
            self.on_new()
        return code

    def source_to_code(self, source: bytes, path: str, *rest: Any, **options: Any) -> CodeType:
        return self.code_of(path, source)

    def write(self) -> None:
        self.known |= {key: marshal.dumps(code) for key, code in self.new.items()}
        self.new.clear()
        with open(BYTECODE, "wb") as file:
            marshal.dump(self.known, file)


class Keeper:
    """Hands the bytecode to the browser, once the imports have paused."""

    def __init__(self, compiler: Compiler, keep: Callable[[], None]) -> None:
        self.compiler = compiler
        self.keep = keep
        self.timer: Any = None

    def soon(self) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = sys.modules["asyncio"].get_event_loop().call_later(QUIET_SECONDS, self.now)

    def now(self) -> None:
        self.compiler.write()
        self.keep()


class Unpacker:
    """The first finder of modules. It only unpacks a wheel, in which the usual ones then look."""

    def __init__(self, unpack: Callable[[str], bool]) -> None:
        self.unpack = unpack

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if path is None and self.unpack(name):
            for finder in sys.path_importer_cache.values():
                if isinstance(finder, FileFinder):  # The library's zip is slow to list again.
                    finder.invalidate_caches()


class StandIn(ModuleType):
    """Takes the place of a module that is slow to load, with these names of it."""

    def __init__(self, name: str, **names: Any) -> None:
        super().__init__(name)
        vars(self).update(names)
        sys.modules[name] = self


class Deferred(StandIn):
    """Takes the place of a module until a name in it is used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # Python and its tools ask every module for those.
            raise AttributeError(name)
        self.step_aside()
        return getattr(import_module(self.__name__), name)

    def step_aside(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


def installer() -> None:
    """JupyterLite only gives its installer two settings, until a cell has `%pip`."""

    async def install(*packages: Any, **options: Any) -> Any:
        del sys.modules["piplite"], sys.modules["piplite.piplite"]
        own = {name: value for name, value in vars(settings).items() if name.isupper()}
        vars(import_module("piplite.piplite")).update(own)
        return await import_module("piplite").install(*packages, **options)

    settings = StandIn("piplite.piplite")
    StandIn("piplite", piplite=settings, install=install)


def start_kernel(modules: list[str]) -> None:
    """Load JupyterLite's kernel, and the `modules` that any lesson begins with."""
    site = import_module("site_of_the_lab")
    sys.meta_path.insert(0, Unpacker(site.unpack))
    installer()
    StandIn("IPython.terminal.embed", embed=None)  # It would load all of a terminal's editor.
    vars(sys)["modules"]["jedi"] = None  # IPython completes names without it.
    StandIn("urllib.request", Request=None, urlopen=None)  # for %pastebin, which needs a socket
    shell = import_module("pyodide_kernel").ipython_shell
    del sys.modules["urllib.request"]
    shell.Completer.use_jedi = False
    import_module("labtutor.running.browser.kernel").the_kernel()
    for name in modules:
        import_module(name)
    for each in DEFERRED:  # A learner who imports one gets the real one.
        each.step_aside()
    gc.freeze()
    gc.enable()
    keeper = Keeper(COMPILER, site.keep)
    COMPILER.on_new = keeper.soon
    keeper.soon()


if __name__ == "sitecustomize":
    gc.disable()  # Nearly all that a start makes is kept.
    COMPILER = Compiler()
    DEFERRED = [Deferred(name) for name in RARELY_USED]
    vars(zipimport)["_compile_source"] = COMPILER.code_of
    SourceFileLoader.source_to_code = COMPILER.source_to_code  # type: ignore[method-assign,assignment]
