"""A learner's function as edits see it. They replace stretches of its text, so its layout stays."""

import ast
import builtins
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from asttokens import ASTText

from .model import Model, quoted
from .seen import Types, could_be, types_of, variable_types
from .texts import Typo
from .trees import LOOPS, Slot, callees, names_under, slots, variables


class Span(NamedTuple):
    start: int
    end: int


class Code:
    """The text of one function, and all that is worked out from it once."""

    def __init__(
        self,
        text: str,
        model: Model,
        types: Types,
        typos: Sequence[Typo],
        tables: Mapping[str, str],
    ) -> None:
        """`tables` has the learner's data outside their functions, with its source if known."""
        self.tables = tables
        self.text = text
        self.model = model
        self.lines = text.splitlines(True)
        self.tree = ast.parse(text)
        self.marked = ASTText(text, self.tree)
        self.spans: dict[ast.AST, Span] = {}
        self.variables = variables(self.tree)
        self.types = types
        self.variable_types = variable_types(self.tree, types)
        self.typos = typos
        self.quote = "'" if "'" in text and '"' not in text.replace('"""', "") else '"'
        self.pieces = model.pieces(self.variables, self.variable_types, self.quote)
        self.slots = {slot.node: slot for slot in slots(self.tree)}

    @cached_property
    def unset(self) -> list[str]:
        """The names that it reads, and does not set."""
        called = callees(self.tree)
        read = {name.id for name in names_under(self.tree) if name not in called}
        return sorted(read - {*self.variables, *dir(builtins)})

    @cached_property
    def helpers(self) -> list[str]:
        """The functions that it calls, but for Python's own."""
        names = (each.id for each in callees(self.tree) if isinstance(each, ast.Name))
        return [name for name in names if not hasattr(builtins, name)]

    @cached_property
    def given(self) -> list[str]:
        """Its parameters."""
        return [name for name, use in self.variables.items() if use == "given"]

    @cached_property
    def own(self) -> list[str]:
        """Its other variables."""
        return [name for name in self.variables if name not in self.given]

    @cached_property
    def first_set(self) -> dict[str, int]:
        """The line on which each variable first has a value."""
        stored = [name for name in names_under(self.tree) if isinstance(name.ctx, ast.Store)]
        stored.sort(key=lambda name: -name.lineno)
        return {name.id: name.lineno for name in stored} | dict.fromkeys(self.given, 0)

    def literal(self, value: object) -> str:
        """A constant, as the learner would write it."""
        return quoted(repr(value), self.quote)

    def span(self, node: ast.AST) -> Span:
        if node not in self.spans:
            self.spans[node] = Span(*self.marked.get_text_range(node, padded=False))
        return self.spans[node]

    def of(self, node: ast.AST) -> str:
        """The text of a node."""
        return self.text[slice(*self.span(node))]

    def spots(self) -> list["Spot"]:
        """Each place that can be edited, from the top. An f-string's own text is edited whole."""
        whole = ast.Module | ast.JoinedStr
        inner = [slot for slot in self.slots.values() if not isinstance(slot.parent, whole)]
        spots = [Spot(self, slot) for slot in sorted(inner, key=lambda slot: slot.node.lineno)]
        return [spot for spot in spots if spot.text]  # Python 3.11 cannot place a format's spec.


class Spot:
    """One statement or expression in a function."""

    def __init__(self, code: Code, slot: Slot) -> None:
        self.code = code
        self.model = code.model
        self.node: Any = slot.node
        self.parent: Any = slot.parent
        self.place = slot.place
        self.role = slot.role
        self.span = code.span(slot.node)
        self.text = code.text[self.span.start : self.span.end]
        self.types = types_of(slot.node, code.types)
        if isinstance(slot.node, ast.Name):  # A crash may have come before it was read here.
            self.types = self.types or code.variable_types[slot.node.id]

    def may_be(self, *kinds: type) -> bool:
        return could_be(self.types, {*kinds})

    def variables(self, *kinds: type) -> list[str]:
        """The variables that have a value by now: all, or those that may be of these kinds."""
        code = self.code
        known = (
            name for name in code.variables if code.first_set[name] <= self.statement.end_lineno
        )
        return [name for name in known if could_be(code.variable_types[name], {*kinds})]

    @cached_property
    def parts(self) -> list[ast.expr]:
        """The expressions just inside it, from the left."""
        if isinstance(self.node, ast.JoinedStr):
            return []
        inside = [node for node in ast.iter_child_nodes(self.node) if isinstance(node, ast.expr)]
        return sorted(inside, key=self.code.span)

    @cached_property
    def holders(self) -> list[Any]:
        """The nodes that hold it, innermost first, up to the function and without that."""
        found = [self.node]
        while found[-1] in self.code.slots:
            found.append(self.code.slots[found[-1]].parent)
        return [node for node in found[1:] if node not in (self.code.tree, self.code.tree.body[0])]

    @cached_property
    def statement(self) -> Any:
        """The statement that it is, or is in."""
        return next((n for n in [self.node, *self.holders] if isinstance(n, ast.stmt)), self.node)

    @cached_property
    def in_loop(self) -> bool:
        return any(isinstance(node, LOOPS) for node in self.holders)

    @cached_property
    def before(self) -> str:
        """What stands before it on its line."""
        return self.code.text[: self.span.start].rpartition("\n")[2]

    @property
    def is_read(self) -> bool:
        """Whether it is an expression that gives a value."""
        context = getattr(self.node, "ctx", ast.Load())
        return isinstance(self.node, ast.expr) and isinstance(context, ast.Load)

    @property
    def atom(self) -> str:
        """Its text, in brackets if something that is added to it would need them."""
        is_tight = isinstance(self.node, ast.Name | ast.Call | ast.Subscript)
        return self.text if is_tight else f"({self.text})"

    @cached_property
    def shown(self) -> str:
        """Its first line, for a hint. If its line has the same text twice, it is underlined."""
        line = self.code.lines[self.node.lineno - 1]
        if line.count(self.text) > 1:
            return f"{line.strip()}\n    {' ' * len(self.before.lstrip())}{'^' * len(self.text)}"
        return self.text.partition("\n")[0]

    def replaced(self, new: str, text: str = "") -> str:
        """The whole function with `new` here. `text` is one that is already edited further on."""
        text = text or self.code.text
        return text[: self.span.start] + new + text[self.span.end :]
