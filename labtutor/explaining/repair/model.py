"""What the right answer can lend to a repair: its constants, its calls and its pieces."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from .seen import Types, could_be, variable_types
from .trees import LOOPS, Slot, callees, names_under, slots, variables

MAX_NAMINGS = 400  # that are looked at, for one piece
KEPT_NAMINGS = 4

Variables = dict[str, str]
VariableTypes = dict[str, set[type]]
Naming = dict[str, str]  # from the answer's variables to the learner's

COMPARISON = r"[\w.\[\]]+ [<>=!]=? [\w.\[\]]+"
LATER_PART = re.compile(rf"(\b(?:and|or) )\(({COMPARISON})\)(?= and | or |:|$)", re.M)


class Model:
    """The right answer, and the empty `results` that it gives, as source."""

    def __init__(self, source: str, results: list[str], types: Types, prints: bool) -> None:
        self.source = source
        self.results = results
        self.prints = prints
        tree = ast.parse(source)
        self.variables = variables(tree)
        self.types = variable_types(tree, types)
        constants = (s.node.value for s in slots(tree) if isinstance(s.node, ast.Constant))
        self.has_sets = any(set in kinds for kinds in types.values())
        self.constants = list({repr(value): value for value in constants}.values())
        called = callees(tree)
        self.functions = list(dict.fromkeys(f.id for f in called if isinstance(f, ast.Name)))
        self.methods = list(dict.fromkeys(f.attr for f in called if isinstance(f, ast.Attribute)))
        self.lendable = [*lendable(tree), *written_out(source)]
        self.lent: dict[str, dict[str, list[str]]] = {}

    def pieces(self, theirs: Variables, types: VariableTypes, quote: str) -> dict[str, list[str]]:
        """Its pieces by role, in each likely naming with the learner's variables."""
        key = repr([(name, use, types[name]) for name, use in theirs.items()])
        if key not in self.lent:
            found: dict[str, list[str]] = defaultdict(list)
            for slot in self.lendable:
                for naming in self.namings(slot, theirs, types):
                    found[slot.role].append(quoted(renamed(slot.node, naming), quote))
            self.lent[key] = {role: list(dict.fromkeys(texts)) for role, texts in found.items()}
        return self.lent[key]

    def namings(self, slot: Slot, theirs: Variables, types: VariableTypes) -> list[Naming]:
        """Parameters match by their order, and other variables by type and then by use."""
        fixed = dict(zip(parameters(self.variables), parameters(theirs), strict=False))
        free = [name for name in theirs if name not in fixed.values()]
        named = dict.fromkeys(name.id for name in names_under(slot.node))
        used = [name for name in named if name in self.variables and name not in fixed]
        fitting = ([new for new in free if could_be(self.types[old], types[new])] for old in used)
        choices = (
            each for each in islice(product(*fitting), MAX_NAMINGS) if len({*each}) == len(each)
        )
        namings = [dict(zip(used, choice, strict=True)) for choice in choices]

        def unlikeness(naming: Naming) -> int:
            pairs = naming.items()
            return sum(
                (self.variables[old] != theirs[new]) + (not types[new]) for old, new in pairs
            )

        return [fixed | naming for naming in sorted(namings, key=unlikeness)[:KEPT_NAMINGS]]


def quoted(source: str, quote: str) -> str:
    """Python's own writing of some code, with the learner's kind of quotes."""
    source = re.sub(r"\\x00(?![0-7])", r"\\0", source)
    return source if '"' in source else source.replace("'", quote)


def parameters(names: dict[str, str]) -> list[str]:
    return [name for name, use in names.items() if use == "given"]


def lendable(tree: ast.AST) -> Iterator[Slot]:
    """The small pieces of an answer. To lend the whole of it would be no repair."""
    body = [slot.node for slot in slots(tree) if slot.place == "body"][1:]
    for slot in slots(tree):
        is_all = len(body) == 1 and body[0] in (slot.node, slot.parent)
        is_large = isinstance(slot.node, (ast.FunctionDef, *LOOPS)) or is_long(slot.node)
        if not is_all and not is_large and slot.place != "func":
            yield slot


def is_long(node: ast.AST) -> bool:
    return ast.unparse(node).count("\n") > 1


def written_out(source: str) -> Iterator[Slot]:
    """The answer's `if`s, for a learner who has no variable for the piece that they test."""
    for name, value in re.findall(r"(?m)^ +(\w+) = (\w+\[.*\])$", source):
        with suppress(SyntaxError):
            tree = ast.parse(re.sub(rf"\b{name}\b(?! =[^=])", value.replace("\\", r"\\"), source))
            for slot in slots(tree):
                is_short_if = isinstance(slot.node, ast.If) and not is_long(slot.node)
                if is_short_if and value in ast.unparse(slot.node.test):
                    yield slot


def renamed(node: ast.AST, naming: Naming) -> str:
    """The source of `node`, with other names for its variables."""
    names = {name: name.id for name in names_under(node)}
    for name, old in names.items():
        name.id = naming.get(old, old)
    text = ast.unparse(node)
    for name, old in names.items():
        name.id = old
    return without_needless_brackets(text)


def without_needless_brackets(written: str) -> str:
    """`ast.unparse` puts brackets round the later parts of a long `and` or `or`."""
    return LATER_PART.sub(r"\1\2", written)
