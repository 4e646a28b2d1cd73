"""The ways to move a cell's lines left or right, so that a flaw in its blocks is gone."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from .layout import ANY, FOLLOWS, Flaw, Kind, Step, review
from .splitting import HEADS, statements_in
from .text import Line, Text

STEP = 4  # spaces
MAX_RUN = 8  # places at which the lines that move together may end
AHEAD = 40  # steps past a flaw, that have a say in how it is mended
# Costs.
MOVE = 1.0
PER_STEP = 0.8  # by which lines are moved
PER_LINE = 0.01
ABOVE = 0.5  # for moving lines above the one at which the flaw shows
ACROSS_A_GAP = 0.8  # for putting a line under a head from which an empty line parts it
FLAW = 1.5  # for each one that is left
NO_MOVE = {Kind.NO_BODY: 2.4, Kind.OUTSIDE: 2.4, Kind.NO_HANDLER: 1.5, Kind.NO_PARTNER: 3.2}
UNWRITTEN = 1.5  # for a body that is left empty, where there are signs of that
AS_LIKELY = 0.35


@dataclass(frozen=True)
class Mending:
    """The indents of all the steps, after some have been moved. If none has, `start` is None."""

    cost: float
    indents: list[int]
    start: int | None = None


@dataclass(frozen=True)
class Outline:
    """A cell's statements, and then a step that stands for its end."""

    cell: Text
    steps: list[Step]
    indents: list[int]

    @property
    def usual(self) -> int:
        pairs = zip(self.steps, pairwise(self.indents), strict=False)
        widths = Counter(body - head for step, (head, body) in pairs if step.opens and body > head)
        return max([STEP, *widths], key=widths.__getitem__)

    @property
    def is_as_typed(self) -> bool:
        return self.indents == [step.line.width for step in self.steps]

    def flaws(self) -> list[Flaw]:
        return review(self.steps, self.indents, self.usual).flaws

    def mendings(self, flaw: Flaw) -> list[Mending]:
        """The likeliest ways to be rid of a flaw, and of none before it."""
        usual = self.usual
        near = slice(flaw.at + AHEAD)
        found = []
        for each in self.moves(flaw, usual):
            after = review(self.steps[near], each.indents[near], usual)
            if all(other.at > flaw.at for other in after.flaws):
                found.append(
                    replace(each, cost=each.cost + FLAW * len(after.flaws) + after.oddness)
                )
        if flaw.kind in NO_MOVE:
            after = review(self.excused(flaw).steps[near], self.indents[near], usual)
            cost = self.cost_of_no_move(flaw) + FLAW * len(after.flaws) + after.oddness
            found.append(Mending(cost, self.indents))
        found.sort(key=lambda each: each.cost)
        return [each for each in found if each.cost <= found[0].cost + AS_LIKELY]

    def may_be_a_body(self, at: int) -> bool:
        """Whether a step comes straight after the one above it, and could belong to that."""
        is_the_end = at == len(self.steps) - 1
        return not (is_the_end or self.above(at) or self.steps[at].word in (*FOLLOWS, "def"))

    def is_odd(self, mending: Mending) -> bool:
        """Whether it moves a line to where that would make little sense."""
        return mending.start in review(self.steps, mending.indents, self.usual).odd

    def moves(self, flaw: Flaw, usual: int) -> Iterator[Mending]:
        for start in self.starts(flaw.at):
            above = self.indents[start - 1] if start else 0
            gap = ACROSS_A_GAP * self.follows_a_gap(start)
            levels = {0, above + usual, *self.indents[: start + 2], self.indents[flaw.at]}
            for level in sorted(levels - {self.indents[start]}):
                shift = level - self.indents[start]
                cost = MOVE + PER_STEP * abs(shift) / usual + ABOVE * (start < flaw.at)
                cost += gap if shift > 0 else 0
                for end in self.ends(start):
                    indents = list(self.indents)
                    indents[start:end] = [each + shift for each in indents[start:end]]
                    yield Mending(cost + PER_LINE * (end - start), indents, start)

    def starts(self, at: int) -> list[int]:
        """The step, the one above it, the first of the like ones that lead to that, or its head."""
        if not at:
            return [at]
        above = reversed(range(at))
        alike = list(takewhile(lambda each: self.is_like(each, at - 1), above)) or [at - 1]
        heads = (each for each in reversed(range(at)) if self.indents[each] < self.indents[at])
        return sorted({at, at - 1, alike[-1], next(heads, at)} - {len(self.steps) - 1})

    def is_like(self, at: int, other: int) -> bool:
        return self.indents[at] == self.indents[other] and not self.steps[at].opens

    def ends(self, start: int) -> list[int]:
        """A line moves alone, or with whole statements after it."""
        later = range(start + 1, len(self.steps) - 1)
        below = list(takewhile(lambda at: self.indents[at] >= self.indents[start], later))
        siblings = [at for at in below if self.indents[at] == self.indents[start]]
        return sorted({start + 1, *siblings[:MAX_RUN], start + 1 + len(below)})

    def above(self, at: int) -> list[str]:
        """The comments and the empty lines just over a step."""
        number = self.steps[at].line.number
        code = next((line.number for line in self.cell.above(number)), 0)
        return self.cell.texts[code : number - 1]

    def follows_a_gap(self, at: int) -> bool:
        return not all(map(str.strip, self.above(at)))

    def cost_of_no_move(self, flaw: Flaw) -> float:
        """A comment in a body's place, or a step out to the left, shows that it is unwritten."""
        if flaw.kind is not Kind.NO_BODY:
            return NO_MOVE[flaw.kind]
        head = self.steps[flaw.at - 1].line
        comments = filter(str.strip, self.above(flaw.at))
        is_noted = any(text[: head.indent + 1].isspace() for text in comments)
        is_left = self.indents[flaw.at] < self.indents[flaw.at - 1]
        return UNWRITTEN if is_noted or is_left else NO_MOVE[flaw.kind]

    def culprit(self, flaw: Flaw) -> int:
        """The step that is at fault, if no line is to be moved."""
        if flaw.kind is Kind.NO_HANDLER:
            tries = (at for at in range(flaw.at) if self.steps[at].word == "try")
            return max(at for at in tries if self.indents[at] >= self.indents[flaw.at])
        return flaw.at - 1 if flaw.kind is Kind.NO_BODY else flaw.at

    def moved(self, line: Line, indent: int) -> str:
        """A line with such an indent, made of tabs or of spaces as this cell makes them."""
        margins = [step.line.margin for step in self.steps]
        tabs, spaces = divmod(indent, len("\t".expandtabs()))
        margin = "\t" * tabs + " " * spaces if are_mostly_tabs(margins) else " " * indent
        return margin + line.text.lstrip()

    def excused(self, flaw: Flaw) -> "Outline":
        """The outline as if the flaw were none."""
        steps = list(self.steps)
        at = self.culprit(flaw)
        is_empty = flaw.kind is Kind.NO_BODY
        steps[at] = replace(steps[at], opens=False) if is_empty else replace(steps[at], word=ANY)
        return replace(self, steps=steps)


def are_mostly_tabs(margins: Collection[str]) -> bool:
    starts = Counter(each[:1] for each in margins)
    return starts["\t"] > starts[" "]


def outline_of(cell: Text, vague: Collection[int]) -> Outline:
    """`vague` has the lines whose meaning is not known."""
    statements = list(statements_in(cell))
    end = Line(len(cell.texts) + 1, "", "", "", is_joined=False)
    lines = [*(each.lines[0] for each in statements), end]
    indents = [line.width for line in lines]
    steps = []
    for each, line, (own, below) in zip(statements, lines, pairwise(indents), strict=False):
        if each.is_sound and line.number not in vague:
            steps.append(Step(line, line.word, each.opens))
        else:
            word = line.word if line.word in HEADS else ANY
            steps.append(Step(line, word, opens=below > own, is_read=False))
    return Outline(cell, [*steps, Step(end, "", opens=False)], indents)
