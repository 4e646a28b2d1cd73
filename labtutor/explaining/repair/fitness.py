"""Whether a change that passes is fit to learn from.

It must be small, add no flaw, and mend the learner's lines and not step round them. The last is
tested by taking code away: if all still passes without a piece, the true repair deals with that.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from asttokens import ASTText

from .flaws import flaws_in
from .texts import applied, assigned_by, changes, code_lines, hunks, line_by_line, shared, tokens
from .trees import LOOPS, Slot, reads, slots, variables

MAX_LINES = 4  # that a repair changes
COMMON = {"len", "range", "append"}  # calls that say nothing about what a line is for
# A function may well return one of these from two places.
FIXED_RESULT = re.compile(r"return\b(\W|\d|True|False|None)*")


def is_small(olds: tuple[str, ...], news: tuple[str, ...]) -> bool:
    """Whether few lines are changed, and half of each function is kept, by line and by word."""
    changed = 0
    for old, new in zip(olds, news, strict=True):
        if old != new:
            lines = code_lines(old)
            words = tokens(old)
            changed += sum(hunk.size for hunk in hunks(lines, code_lines(new)))
            keeps_lines = len(lines) <= 2 or 2 * shared(lines, code_lines(new)) >= len(lines)
            if not keeps_lines or 2 * shared(words, tokens(new)) < len(words):
                return False
    return changed <= MAX_LINES


def flaws(text: str) -> Counter[tuple[str, str]]:
    """How many of each flaw it has. Which parameter goes unread is no matter."""
    found = flaws_in(text)
    return Counter((f.name, "" if f.name == "unread parameter" else f.about) for f in found)


def shifts(text: str) -> Counter[str]:
    """How often each variable has a number added or taken away."""
    return Counter(re.findall(r"(?<![\w.])([a-z_]\w*) ?[-+] ?\d", text))


def hides_a_mistake(old: str, new: str) -> bool:
    """Whether it shifts one variable wherever it is used, and not where it gets its value."""
    return any(times > 1 for times in (shifts(new) - shifts(old)).values())


def misnames_a_value(old: str, new: str) -> bool:
    """Whether it gives a variable another value, and then uses it in another variable's place."""
    lines = old.splitlines()
    rewritten = (hunk for hunk in line_by_line(old, new) if hunk.size == 1 and not hunk.growth)
    given_anew = set()
    moved = set()
    for hunk in rewritten:
        before = tokens(lines[hunk.start])
        after = tokens(hunk.new[0])
        if name := assigned_by(hunk.new[0]):
            given_anew.add(name)
        elif sorted(before) == sorted(after):
            moved |= {one for one, other in zip(before, after, strict=True) if one != other}
    return bool(given_anew & moved)


def drops_a_helper(olds: tuple[str, ...], news: tuple[str, ...], helpers: set[str]) -> bool:
    """Whether one of the learner's functions is passed by, and not mended."""
    before, after = ({word for text in texts for word in tokens(text)} for texts in (olds, news))
    return bool(helpers & (before - after))


def crosses_arguments(old: str, new: str, answer: str) -> bool:
    """Whether it gives a call the same variables as the answer does, but in another order."""

    def calls(text: str) -> set[tuple[str, ...]]:
        found = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call))
        return {tuple(map(ast.unparse, [call.func, *call.args])) for call in found}

    ours = calls(answer)
    return any(sorted(call) in map(sorted, ours) for call in calls(new) - calls(old) - ours)


def adds_a_set(old: str, new: str) -> bool:
    """A set has no order, so in place of a list it passes or fails by the luck of the run."""

    def sets_in(text: str) -> int:
        nodes = ast.walk(ast.parse(text))
        return sum(
            isinstance(n, ast.Set | ast.SetComp) or getattr(n, "id", "") == "set" for n in nodes
        )

    return sets_in(new) > sets_in(old)


def marks(source: str) -> Counter[str]:
    """What tells the purpose of some code: its calls, and the words in its strings."""
    strings = " ".join(re.findall(r"""["']([^"']*)["']""", re.sub(r"{.*?}", "", source)))
    found = [*re.findall(r"(\w+)\(", source), *re.findall(r"[a-z]{3,}|\$", strings)]
    return Counter(mark for mark in found if mark not in COMMON)


def changed_lines(old: str, new: str) -> set[int]:
    """The numbers, in `new`, of the lines that are not the learner's as they stood."""
    return {n + 1 for hunk in changes(new, old) for n in range(hunk.start, hunk.end)}


def with_less(old: str, new: str) -> Iterator[str]:
    """`new` without one of the pieces that a fit repair needs all of."""
    made = line_by_line(old, new)
    kept = set(map(str.strip, new.splitlines()))
    for hunk in made if len(made) > 1 else ():
        is_half_a_move = not hunk.new and old.splitlines()[hunk.start].strip() in kept
        if not is_half_a_move:
            yield applied(old, [each for each in made if each != hunk])
    yield from without_each(new, pieces_in_doubt(old, new))
    yield from without_each(new, passed_by_a_move(old, new))
    yield from without_each(new, outer_loops(new))
    yield from with_a_bare_variable(old, new)


def with_a_bare_variable(old: str, new: str) -> Iterator[str]:
    """`new` with a value that it changes cut down to one variable. The rest did nothing."""
    marked = ASTText(new)
    kept = set(map(ast.unparse, ast.walk(ast.parse(old))))
    for slot in slots(ast.parse(new)):
        is_worked_out = slot.role == "value" and isinstance(slot.node, ast.Call | ast.Subscript)
        if is_worked_out and ast.unparse(slot.node) not in kept:
            start, end = marked.get_text_range(slot.node, padded=False)
            names = sorted(reads(slot.node) & {*variables(marked.tree)})
            yield from (new[:start] + name + new[end:] for name in names)


def with_only_the_lent_line(old: str, new: str) -> Iterator[str]:
    """If it adds a line and changes another: `new` without the one that it changes."""
    made = line_by_line(old, new)
    lines = new.splitlines(True)
    is_added = [hunk.start == hunk.end for hunk in made]
    if sorted(is_added) == [False, True]:
        rewritten = made[is_added.index(False)].new
        statements = (slot for slot in slots(ast.parse(new)) if slot.role == "statement")
        yield from without_each(
            new, (s for s in statements if lines[s.node.lineno - 1] in rewritten)
        )


def outer_loops(text: str) -> Iterator[Slot]:
    """A function's own loops. A repair that can do without one has stepped round it."""
    for slot in slots(ast.parse(text)):
        if isinstance(slot.node, LOOPS) and isinstance(slot.parent, ast.FunctionDef):
            yield slot


def with_no_test(old: str, new: str) -> Iterator[str]:
    """`new` without one of the learner's tests that it changes. A fit repair seldom can be."""
    changed = changed_lines(old, new)
    kept = {ast.unparse(slot.node) for slot in slots(ast.parse(old)) if is_a_test(slot)}
    tests = (slot for slot in slots(ast.parse(new)) if is_a_test(slot))
    own = (s for s in tests if s.node.lineno in changed and ast.unparse(s.node) not in kept)
    yield from without_each(new, own)


def with_a_shorter_range(old: str, new: str) -> Iterator[str]:
    """`new` with one turn less in a `range` that it changes. A fit repair needs them all."""
    marked = ASTText(new)
    kept = set(map(ast.unparse, ast.walk(ast.parse(old))))
    for node in ast.walk(marked.tree):
        match node:
            case ast.Call(ast.Name("range"), [stop] | [_, stop]) if ast.unparse(stop) not in kept:
                end = marked.get_text_range(stop, padded=False)[1]
                yield f"{new[:end]} - 1{new[end:]}"


def without_each(text: str, pieces: Iterable[Slot]) -> Iterator[str]:
    marked = ASTText(text)
    for slot in pieces:
        start, end = marked.get_text_range(slot.node, padded=False)
        is_alternative = isinstance(getattr(slot.parent, "op", None), ast.Or)
        nothing = "pass" if isinstance(slot.node, ast.stmt) else str(not is_alternative)
        yield text[:start] + nothing + text[end:]


def pieces_in_doubt(old: str, new: str) -> Iterator[Slot]:
    """The changed statements, other pieces with their purpose, and a longer test's parts."""
    changed = changed_lines(old, new)
    added = marks("\n".join(code_lines(new))) - marks("\n".join(code_lines(old)))
    lines = [line.strip() for line in new.splitlines()]
    copies = {
        lines[number - 1] for number in changed if not FIXED_RESULT.fullmatch(lines[number - 1])
    }
    is_longer = joins(new) > joins(old)
    for slot in slots(ast.parse(new)):
        line = slot.node.lineno
        if slot.role == "statement" and not isinstance(slot.parent, ast.Module):
            if (
                line in changed
                or lines[line - 1] in copies
                or marks(ast.unparse(slot.node)) & added
            ):
                yield slot
        elif isinstance(slot.parent, ast.BoolOp):
            if (line in changed and is_longer) or marks(ast.unparse(slot.node)) & added:
                yield slot


def passed_by_a_move(old: str, new: str) -> Iterator[Slot]:
    """If lines have only moved: what they passed, and what sets or tests their variables."""
    if sorted(map(str.strip, old.splitlines())) != sorted(map(str.strip, new.splitlines())):
        return
    made = changes(new, old)
    moved = " ".join(new.splitlines()[number - 1] for number in changed_lines(old, new))
    for slot in slots(ast.parse(new)):
        if slot.role == "statement" and not isinstance(slot.parent, ast.Module):
            is_passed = made[0].start < slot.node.lineno <= made[-1].end
            targets = map(ast.unparse, getattr(slot.node, "targets", []))
            if is_passed or {*targets} & {*tokens(moved)}:
                yield slot
        elif is_a_test(slot) and {*re.findall(r"(\w+) =[^=]", moved)} & {
            *tokens(ast.unparse(slot.node))
        }:
            yield slot


def is_a_test(slot: Slot) -> bool:
    return slot.place == "test" or ast.BoolOp in (type(slot.parent), type(slot.node))


def joins(text: str) -> int:
    """How many times `and` and `or` are used."""
    return sum(word in ("and", "or") for word in tokens(text))
