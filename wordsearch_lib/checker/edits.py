"""The small edits that might mend a function. Each replaces a stretch of its text, so that the
learner's layout stays. Some are usual slips turned round, and some borrow from the right answer.
"""

import ast
import builtins
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import accumulate, combinations, islice, pairwise, permutations, product
from typing import Any, NamedTuple

Change = tuple[str, str]  # a kind, and the new text
LOOPS = (ast.For, ast.While)
SIGNS = [["<=", ">=", "==", "!=", "<", ">"], ["not in", "in"], ["is not", "is"]]
SIGNS += [["and", "or"], ["+=", "-=", "=", "*="], ["+", "-", "*", "//", "/", "%"]]
FOR_EQUALS = {"in": ["=="], "is": ["=="], "not in": ["!="], "is not": ["!="]}
METHODS = [["append", "extend", "add"], ["split", "splitlines"], ["lower", "upper"]]
FUNCTIONS = [["min", "max"], ["any", "all"], ["list", "tuple", "set", "sorted"]]
STARTS = ["0", "[]", "False", '""', "()", "set()"]
JUMPS = ["break", "continue", "pass"]


class Edit(NamedTuple):
    kind: str  # a key of [changes] in advice.toml
    line: int  # to blame
    part: str  # of that line
    text: str  # the whole function afterwards
    in_loop: bool


def variables(tree: ast.AST) -> dict[str, str]:
    """A function's variables, parameters first, each with its role."""
    nodes = list(ast.walk(tree))
    loops = [n.target for n in nodes if isinstance(n, ast.For | ast.comprehension)]
    looped = {n.id for target in loops for n in ast.walk(target) if isinstance(n, ast.Name)}
    stored = [n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    stored.sort(key=lambda name: (name.lineno, name.col_offset))
    given = {n.arg: "given" for n in nodes if isinstance(n, ast.arg)}
    return given | {n.id: "loop" if n.id in looped else "own" for n in stored if n.id not in given}


def slots(tree: ast.AST) -> Iterator[tuple[Any, str, Any]]:
    """Each statement and expression, with the node that holds it and the name of its place."""
    for parent in ast.walk(tree):
        for place, held in ast.iter_fields(parent):
            if place not in ("annotation", "returns", "decorator_list"):
                for node in held if isinstance(held, list) else [held]:
                    if isinstance(node, ast.stmt | ast.expr) and not is_docstring(node, parent):
                        yield parent, place, node


def is_docstring(node: ast.AST, parent: ast.AST) -> bool:
    holder = parent if isinstance(parent, ast.Expr) else node
    return isinstance(holder, ast.Expr) and isinstance(holder.value, ast.Constant)


def role(parent: Any, place: str, node: Any) -> str:
    """What a piece of code is for. One piece may stand in for another with the same role."""
    if isinstance(node, ast.stmt):
        return "block" if hasattr(node, "body") else "statement"
    if place in ("test", "ifs") or isinstance(node, ast.Compare | ast.BoolOp):
        return "test"
    whole = isinstance(parent, ast.Return | ast.Assign | ast.AugAssign) and place == "value"
    return "value" if whole else place if place in ("iter", "slice", "exc", "type") else "part"


def written_out(answer: str) -> Iterator[tuple[Any, str, Any]]:
    """The answer's `if`s, for a learner who has no variable for the piece that they test."""
    for name, value in re.findall(r"(?m)^ +(\w+) = (\w+\[.*\])$", answer):
        with suppress(SyntaxError):
            tree = ast.parse(re.sub(rf"\b{name}\b(?! =[^=])", value.replace("\\", r"\\"), answer))
            for slot in slots(tree):
                if isinstance(slot[2], ast.If) and value in ast.unparse(slot[2].test):
                    yield slot


def borrowed(answer: str, tree: ast.AST) -> dict[str, list[str]]:
    """The pieces of the answer by role, in each likely naming with the learner's variables."""
    theirs, whole = variables(tree), ast.parse(answer)
    ours, pieces = variables(whole), dict[str, list[str]]()
    given = [[name for name in each if each[name] == "given"] for each in (ours, theirs)]
    fixed = dict(zip(*given, strict=False))
    free = [name for name in theirs if name not in fixed.values()]
    body = [node for _, place, node in slots(whole) if place == "body"][1:]
    for parent, place, node in [*slots(whole), *written_out(answer)]:
        text = ast.unparse(node)
        is_all = len(body) == 1 and body[0] in (node, parent)  # That would be no repair.
        is_large = text.count("\n") > 1 or isinstance(node, (ast.FunctionDef, *LOOPS))
        if is_all or is_large or place == "func":
            continue
        names = [n for n in ast.walk(node) if isinstance(n, ast.Name) and n.id in ours]
        used, olds = [*{n.id: 0 for n in names if n.id not in fixed}], [n.id for n in names]

        def unlikeness(new: tuple[str, ...], used: list[str] = used) -> int:
            pairs = zip(used, new, strict=True)
            return sum(ours[old] != theirs[name] for old, name in pairs)

        for new in sorted(islice(permutations(free, len(used)), 400), key=unlikeness)[:6]:
            for name, old in zip(names, olds, strict=True):
                name.id = fixed.get(old) or new[used.index(old)]
            pieces.setdefault(role(parent, place, node), []).append(ast.unparse(node))
        for name, old in zip(names, olds, strict=True):
            name.id = old
    return {key: list(dict.fromkeys(texts)) for key, texts in pieces.items()}


def gist(line: str) -> str:
    """A line without its layout, or the head of a block without its first words."""
    return re.sub(r"^\s*(if|elif|while|for .*? in) |\s|:\s*$", "", line).replace('"', "'")


class Editor:
    """The edits of one function's text."""

    def __init__(self, text: str, answer: str, results: list[str]) -> None:
        self.text, self.tree, self.results = text, ast.parse(text), results
        self.lines = text.splitlines(True)
        self.starts = [0, *accumulate(map(len, self.lines))]
        self.names, self.pieces = variables(self.tree), borrowed(answer, self.tree)
        calls = [n.func for n in ast.walk(self.tree) if isinstance(n, ast.Call)]
        read = (n for n in ast.walk(self.tree) if isinstance(n, ast.Name) and n not in calls)
        self.unset = sorted({n.id for n in read} - {*self.names, *dir(builtins)})
        usual = (p for key in ("statement", "test", "iter") for p in self.pieces.get(key, []))
        self.usual = set(map(gist, usual))
        self.parents = {node: (parent, place) for parent, place, node in slots(self.tree)}
        nodes = list(ast.walk(ast.parse(answer)))
        self.constants = [n.value for *_, n in slots(ast.parse(answer)) if type(n) is ast.Constant]
        calls = [n.func for n in nodes if isinstance(n, ast.Call)]
        self.functions = [*{n.id: 0 for n in calls if isinstance(n, ast.Name)}]
        self.methods = [*{n.attr: 0 for n in calls if isinstance(n, ast.Attribute)}]

    def span(self, node: Any) -> tuple[int, int]:
        """Where a node is in the text. `ast` counts columns in bytes."""
        ends = ((node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset))
        start, end = (
            self.starts[n - 1] + len(self.lines[n - 1].encode()[:col].decode(errors="ignore"))
            for n, col in ends
        )
        return start, end

    def of(self, node: Any) -> str:
        return self.text[slice(*self.span(node))]

    def around(self, node: Any) -> Iterator[Any]:
        """The nodes that hold this one, innermost first."""
        while node in self.parents:
            yield (node := self.parents[node][0])

    def doubt(self, edit: Edit) -> float:
        """More for changing a line that the answer has too, and less for making such a line."""
        if edit.kind in ("insert", "move", "move out"):
            return 0
        old, new = self.lines[edit.line - 1], "".join(edit.text.split("\n")[edit.line - 1 :][:1])
        return 0.6 * (gist(old) in self.usual) - 0.5 * (gist(new) in self.usual)

    def edits(self, ran: set[int]) -> Iterator[Edit]:
        """Every edit that could matter to a call that ran these lines."""
        twins: dict[object, tuple[int, int, str, str]] = {}  # the same slip on the line above
        for node, (parent, place) in sorted(self.parents.items(), key=lambda each: each[0].lineno):
            if isinstance(parent, ast.Module) or node.lineno > len(self.lines):
                continue
            holders = [node, *self.around(node)]
            statement = next((each for each in holders if isinstance(each, ast.stmt)), node)
            in_loop = any(isinstance(each, LOOPS) for each in holders[1:])
            (start, end), part = self.span(node), self.of(node).partition("\n")[0]
            line = self.lines[node.lineno - 1]
            if line.count(part) > 1 and part == self.of(node):  # Say which of them is meant.
                before = len(self.text[self.starts[node.lineno - 1] : start].lstrip())
                shown = f"{line.strip()}\n    {' ' * before}{'^' * len(part)}"
            else:
                shown = part
            skipped = place == "type" or (part.startswith("elif") and parent.lineno in ran)
            if {statement.lineno, node.lineno} & ran or skipped:
                for kind, new in self.changes(node, parent, place):
                    text = self.text[:start] + new + self.text[end:]
                    yield Edit(kind, node.lineno, shown, text, in_loop)
                    if kind == "text" and self.text.count(part) > 1 and len(part) > 3:
                        everywhere = self.text.replace(part, new)
                        yield Edit("twice", node.lineno, shown, everywhere, in_loop)
                    if kind in ("number", "operator", "comparison", "off by one", "missing call"):
                        words = set(re.findall(r"\w+|\S", new)) ^ set(re.findall(r"\w+|\S", part))
                        key = kind, type(node), place, frozenset(words)
                        twins[key, node.lineno + 1] = start, end, new, part
                        if twin := twins.get((key, node.lineno)):
                            both = text[: twin[0]] + twin[2] + text[twin[1] :]
                            yield Edit("twice", node.lineno - 1, twin[3], both, in_loop)
            if node is statement and not self.text[self.starts[node.lineno - 1] : start].strip():
                for kind, at, text in self.line_edits(node, getattr(parent, place), ran):
                    yield Edit(kind, at, self.lines[at - 1].strip(), text, in_loop)

    def changes(self, node: Any, parent: Any, place: str) -> Iterator[Change]:
        """Other texts for one node."""
        old, own_role = self.of(node), role(parent, place, node)
        parts = [n for n in ast.iter_child_nodes(node) if isinstance(n, ast.expr)]
        parts.sort(key=self.span)
        if own_role == "block":
            for words in (("if", "while"), ("if", "elif")):
                if old.startswith(words):
                    other = words[old.startswith(words[0])]
                    yield "keyword", re.sub(r"\w+", other, old, count=1)
            return
        yield from self.other_signs(node, parts)
        names = dict.fromkeys(n.id for n in ast.walk(node) if isinstance(n, ast.Name))
        if own_role != "part":
            for a, b in combinations([name for name in names if name in self.names], 2):
                yield "order", re.sub(rf"\b({a}|{b})\b", lambda m: b if m[0] == a else a, old)  # noqa: B023
        if own_role == "statement":
            yield from self.other_statements(node, old)
        elif isinstance(node, ast.Name):
            yield from self.other_names(old, place)
            if isinstance(node.ctx, ast.Store):
                yield from (("name", name) for name in self.unset)
        elif isinstance(node, ast.Constant):
            yield from self.other_constants(node.value, old, isinstance(parent, ast.JoinedStr))
        if own_role == "statement" or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            return
        if not isinstance(parent, ast.JoinedStr):
            yield from self.other_expressions(node, old, place, parts)
            for piece in self.pieces.get(own_role, []):
                if own_role != "part" or piece[-1] == old[-1] in ")]":
                    yield "rewrite", piece
                if own_role == "test":
                    yield from (("condition", f"{old} {word} {piece}") for word in ("and", "or"))
                    yield from (("condition", f"{piece} {word} {old}") for word in ("and", "or"))
            if own_role == "value":
                more = [*self.pieces.get("test", []), *self.names, *self.results]
                yield from (("rewrite", piece) for piece in more)

    def other_signs(self, node: Any, parts: list[ast.expr]) -> Iterator[Change]:
        """Another operator between two parts, or the parts the other way round."""
        start, end = self.span(node)
        for (a, b), (c, d) in pairwise(map(self.span, parts)):
            before, gap, after = self.text[start:b], self.text[b:c], self.text[c:end]
            sign = gap.strip("() \n\\")
            compares_text = sign in ("==", "!=") and re.search("['\"]", after + before)
            alike = [each for group in SIGNS if sign in group for each in group]
            for other in alike + FOR_EQUALS.get(sign, []):
                if other != sign and not (other[0] in "<>" and compares_text):
                    kind = "comparison" if isinstance(node, ast.Compare) else "operator"
                    yield kind, before + gap.replace(sign, other) + after
            if sign in (",", "+", "-", "in", "not in"):
                swapped = self.text[c:d] + gap + self.text[a:b]
                yield "order", self.text[start:a] + swapped + self.text[d:end]

    def other_names(self, old: str, place: str) -> Iterator[Change]:
        known = old in self.names or hasattr(builtins, old) or old in self.functions
        if not known:  # a slip of the fingers, or a variable of another cell
            close = get_close_matches(old, [*self.names, *self.functions, *dir(builtins)], 2)
            yield from (("name", name) for name in [*close, old.title()])
        if place == "func" or (known and old not in self.names):
            alike = [name for group in FUNCTIONS if old in group for name in group]
            yield from (("call", name) for name in [*alike, *self.functions])
        else:
            yield from (("name", name) for name in self.names)
            yield from [("rewrite", "1")] if place in ("value", "right") else []

    def other_constants(self, value: Any, old: str, in_f_string: bool) -> Iterator[Change]:
        if type(value) is int:
            yield from (("number", str(n)) for n in (value + 1, value - 1, -value, 0, 1))
            yield from (("rewrite", name) for name in self.names)
        elif type(value) is bool:
            yield "value", str(not value)
        elif type(value) is str and "{" in value:
            yield "text", f"f{old}"
        if type(value) in (int, str):
            for other in self.constants:
                if type(other) is type(value):
                    new = repr(other)[1:-1] if in_f_string else repr(other)
                    yield "text" if type(other) is str else "number", new
        if type(value) is str:
            yield from (("text", new) for new in (old.swapcase(), old.replace("/", "\\")))

    def other_expressions(
        self, node: Any, old: str, place: str, parts: list[ast.expr]
    ) -> Iterator[Change]:
        callee = getattr(node, "func", None)
        yield from (("too much", self.of(part)) for part in parts if part is not callee)
        match node:
            case ast.Attribute(value, name):
                alike = [each for group in METHODS if name in group for each in group]
                yield from (("call", f"{self.of(value)}.{m}") for m in [*alike, *self.methods])
                yield "brackets", f"{old}()"
            case ast.Call(ast.Attribute(value), arguments):
                yield "too much", self.of(value)
                yield from [("too much", f"{self.of(node.func)}()")] if arguments else []
            case ast.Call(function, [argument]):
                yield "brackets", f"{self.of(function)}[{self.of(argument)}]"
            case ast.Compare(left, _, [ast.Constant(int())]):
                for sign, n in product(("==", "!="), self.constants):
                    yield "rewrite", f"{self.of(left)} {sign} {n!r}"
            case ast.Subscript(value, index):
                yield "brackets", f"{self.of(value)}({self.of(index)})"
                yield "slice", f"{self.of(value)}[{self.of(index)}:]"
            case ast.Slice():
                yield from (("slice", re.sub(side, ":", old)) for side in (r"^.*?:", r":.*"))
                yield from (("slice", new) for new in (f"{old}-1", f"1{old}"))
                return
            case ast.List() | ast.Tuple() | ast.ListComp() | ast.SetComp() | ast.Dict():
                inside = old[1:-1] if old[0] in "([{" else old
                for opening, closing in ("()", "[]", "{}", ("(", ",)")):
                    yield "brackets", opening + inside + closing
            case ast.JoinedStr():
                for found in re.finditer(r"[^{}\"'f]+(?=[{\"'])|(?<=\})(?=\{)", old):
                    for text in (each for each in self.constants if isinstance(each, str)):
                        yield "text", old[: found.start()] + repr(text)[1:-1] + old[found.end() :]
        if place == "func":
            return
        atom = old if isinstance(node, ast.Name | ast.Call | ast.Subscript) else f"({old})"
        if place in ("test", "ifs") or isinstance(node, ast.Compare):
            yield "condition", f"not {atom}"
        elif not isinstance(node, ast.Constant | ast.BoolOp | ast.JoinedStr):
            yield from (("off by one", new) for new in (f"{old} + 1", f"{old} - 1"))
            yield "operator", f"-{atom}"
            yield "brackets", f"[{old}]"
            outer = dict.fromkeys(["list", "len", "str", *self.functions])
            yield from (("missing call", f"{name}({old})") for name in outer if name != "print")
            yield from (("missing call", f"{atom}.{name}()") for name in self.methods)
            yield from [("missing call", f"open({old}).read()")] if "open" in outer else []
            yield from (("slice", atom + new) for new in ("[0]", "[1]", "[::-1]"))
        if place == "iter":
            yield from (("missing call", new) for new in (f"range({old})", f"range(len({old}))"))

    def other_statements(self, node: Any, old: str) -> Iterator[Change]:
        match node:
            case ast.Expr(ast.Call(ast.Name("print"), values)):
                yield "keyword", f"return {', '.join(map(self.of, values))}"
            case ast.Expr(ast.Compare()):
                yield "operator", old.replace("==", "=", 1)
            case ast.Expr(value):
                yield "unused", f"return {old}"
                for name in ast.walk(value):
                    if isinstance(name, ast.Name) and name.id in self.names:
                        yield from (("unused", f"{name.id} {s} {old}") for s in ("=", "+="))
            case ast.Assign(_, value) | ast.AugAssign(_, _, value):
                yield "too much", self.of(value)
                if isinstance(node, ast.AugAssign):
                    yield "call", f"{self.of(node.target)}.append({self.of(value)})"
            case ast.Return(value) if value:
                yield "keyword", f"print({self.of(value)})"
                yield "keyword", f"raise{old[6:]}"
        if isinstance(node, ast.Return | ast.Break | ast.Continue | ast.Pass):
            yield from (("keyword", word) for word in JUMPS)
            tests = [f"bool({name})" for name in self.names] if "True" in self.results else []
            yield from (("rewrite", f"return {x}") for x in [*self.results, *self.names, *tests])
        yield from (("replace", piece) for piece in self.pieces.get("statement", []))

    def line_edits(
        self, node: Any, block: list[Any], ran: set[int]
    ) -> Iterator[tuple[str, int, str]]:
        """Take a statement out, move it, or put a new one beside it: kind, line and new text."""
        lines, line, i = self.lines, node.lineno, block.index(node)
        top, end, own = line - 1, node.end_lineno, self.lines[line - 1 : node.end_lineno]
        indent, holders = lines[top][: node.col_offset], list(self.around(node))[:-2]
        if len(block) == 1 and lines[top - 1].strip() == "else:":
            top -= 1

        def moved(at: int, beside: Any) -> str:
            prefix = lines[beside.lineno - 1][: beside.col_offset]
            new = [prefix + each.removeprefix(indent) for each in own]
            rest = [*lines[:top], *[""] * (end - top), *lines[end:]]
            if len(block) == 1 and top == line - 1:
                rest[top] = f"{indent}pass\n"
            return "".join([*rest[:at], *new, *rest[at:]])

        def added(at: int, text: str) -> str:
            return "".join([*lines[:at], textwrap.indent(f"{text}\n", indent), *lines[at:]])

        yield "delete", line, "".join([*lines[:top], *lines[end:]])
        for n, outer in enumerate(holders, 1):
            kind = "move out" if any(isinstance(h, LOOPS) for h in holders[:n]) else "move"
            if isinstance(outer, ast.stmt) and not self.of(outer).startswith("elif"):
                for at in (outer.end_lineno or 0, outer.lineno - 1):
                    yield kind, line, moved(at, outer)
        inner: Any = block[i - 1] if i else None
        while hasattr(inner, "body"):
            inner = (getattr(inner, "orelse", []) or inner.body)[-1]
            yield "move", line, moved(top, inner)
        for other in block[i + 1 : i + 2]:
            yield "move", line, moved(other.end_lineno, other)
            if isinstance(other, LOOPS):
                yield "move", line, moved(other.body[0].lineno - 1, other.body[0])
        if line not in ran:
            return
        if isinstance(node, ast.If) and not node.orelse and node.body[0].lineno > line:
            cut = node.body[0].col_offset
            body = [indent + each[cut:] for each in own[1:] if each.strip()]
            yield "delete", line, "".join([*lines[: line - 1], *body, *lines[end:]])
        match node:  # A value that only the next line needs has taken the place of another.
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name(function), [value])):
                kept = "" if self.of(value) == name else f"{indent}{name} = {self.of(value)}\n"
                later = re.sub(rf"\b{name}\b", f"{function}({name})", "".join(lines[end:]), count=1)
                yield "overwrites", line, "".join([*lines[:top], kept, later])
        for test in self.pieces.get("test", []) if len(own) == 1 else []:
            yield "guard", line, "".join([*lines[:top], f"{indent}if {test}:\n    ", *lines[top:]])
        new = [*self.pieces.get("statement", []), *self.pieces.get("block", [])]
        given = [name for name, its_role in self.names.items() if its_role == "given"]
        own_names = [name for name in self.names if name not in given]
        if holders:
            new += [*(f"{name} += 1" for name in own_names), "break"]
        if not holders and all(is_docstring(each, node) for each in block[:i]):
            first = [f"if not {p}:\n    return {r}" for p in given for r in self.results]
            first += [f"{p} = list({p})" for p in given]
            first += [f"{name} = {v}" for name in [*self.unset, *own_names] for v in STARTS]
            yield from (("insert", line, added(top, text)) for text in [*first, *new])
        elif holders and not i:
            yield from (("insert", line, added(line - 1, text)) for text in new)
        if all(is_docstring(each, node) for each in block[i + 1 :]):
            new += [f"return {each}" for each in [*self.results, *own_names]]
        if not isinstance(node, ast.Return | ast.Break | ast.Continue | ast.Raise):
            yield from (("insert", end, added(end, text)) for text in new)
