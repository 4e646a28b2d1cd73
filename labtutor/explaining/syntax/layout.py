"""Python's rules for blocks, for an outline of a cell. Unlike Python, it reads to the end."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

from .splitting import HEADS
from .text import Line

ANY = "?"  # the word of a statement that could not be read, and so may be whatever is needed
FOLLOWS = {
    "elif": ("if", "elif"),
    "else": ("if", "elif", "for", "while", "except"),
    "except": ("try", "except"),
    "finally": ("try", "except", "else"),
}
LOOPS = ("for", "while")
HOMES = {"return": ("def",), "yield": ("def",), "break": LOOPS, "continue": LOOPS}
LEAVING = ("return", "break", "continue", "raise")
AT_THE_MARGIN = ("def", "class", "import", "from")
ODD = 1.0
UNEVEN = 0.7


class Kind(Enum):
    """A way to break those rules. Its value names its words."""

    NO_BODY = "no body"
    INDENTED = "indented for nothing"
    BETWEEN = "out of line"
    NO_PARTNER = "no partner"
    NO_HANDLER = "no handler"
    OUTSIDE = "outside"


@dataclass(frozen=True)
class Step:
    """A statement, as far as blocks go."""

    line: Line  # its first
    word: str
    opens: bool  # It is the head of a block.
    is_read: bool = True  # If not, nothing is known of the blocks below it.

    @cached_property
    def act(self) -> str:
        """Its word or, if its body is on the same line, that body's."""
        if self.opens or self.word not in HEADS:
            return self.word
        body = self.line.code.rpartition(":")[2]
        return body.strip().partition(" ")[0]


@dataclass(frozen=True)
class Flaw:
    at: int  # the place of the step at which it shows
    kind: Kind
    latest: str  # the word of the step before it in its block


@dataclass
class Block:
    indent: int
    owner: str  # the word of its head
    latest: str = ""


@dataclass
class Review:
    """What is wrong with one way of indenting some steps, and how unlikely it is otherwise."""

    flaws: list[Flaw] = field(default_factory=list)
    uneven: int = 0  # bodies that are not indented by the usual step
    odd: set[int] = field(default_factory=set)  # the places of the steps that make little sense

    @property
    def oddness(self) -> float:
        return UNEVEN * self.uneven + ODD * len(self.odd)


def review(steps: Sequence[Step], indents: Sequence[int], usual: int) -> Review:
    """`usual` is the number of spaces by which this cell's bodies are indented."""
    found = Review()
    blocks = [Block(0, "")]
    head = ""  # the word of the step above, if that opens a block
    tried: list[int] = []  # the indent of each `try` that awaits its `except`
    for at, (step, indent) in enumerate(zip(steps, indents, strict=True)):
        if head and indent - blocks[-1].indent not in (0, usual):
            found.uneven += 1
        kinds = entered(blocks, indent, head)
        is_handler = step.word in ("except", "finally", ANY)
        block = blocks[-1]
        if step.word in FOLLOWS and block.latest not in (*FOLLOWS[step.word], ANY):
            kinds.append(Kind.NO_PARTNER)
        if tried and indent <= tried[-1] and not (is_handler and indent == tried[-1]):
            kinds.append(Kind.NO_HANDLER)
        tried = [each for each in tried if each < indent] + [indent] * (step.word == "try")
        owners = {step.word, *(each.owner for each in blocks)}
        if step.act in HOMES and not owners & {*HOMES[step.act], ANY}:
            kinds.append(Kind.OUTSIDE)
        found.flaws += [Flaw(at, kind, block.latest) for kind in kinds]
        if is_odd(step, block):
            found.odd.add(at)
        block.latest = step.word
        head = step.word if step.opens else ""
    return found


def entered(blocks: list[Block], indent: int, head: str) -> list[Kind]:
    """Open or close blocks, so that the last has this indent. Gives what is wrong with that."""
    if indent > blocks[-1].indent:
        blocks.append(Block(indent, head) if head else Block(indent, ANY, latest=ANY))
        return [] if head else [Kind.INDENTED]
    kinds = [Kind.NO_BODY] if head else []
    while indent < blocks[-1].indent:
        left = blocks.pop()
        if indent > blocks[-1].indent:
            blocks.append(Block(indent, left.owner, latest=ANY))
            kinds.append(Kind.BETWEEN)
    return kinds


def is_odd(step: Step, block: Block) -> bool:
    """Whether it could never run, or stands where beginners seldom put it."""
    is_nested = block.owner not in ("", "class") and step.word in AT_THE_MARGIN
    is_stray_method = step.word == "def" and "(self" in step.line.code and block.owner != "class"
    is_guard = block.indent > 0 and "__name__" in step.line.code
    is_loop_else = step.word == "else" and block.latest in LOOPS
    ends_the_first_turn = step.word in LEAVING and block.owner in LOOPS
    is_dead = block.latest in LEAVING
    return any([is_nested, is_stray_method, is_guard, is_loop_else, ends_the_first_turn, is_dead])
