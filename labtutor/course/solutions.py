"""The marks round a solution in one cell's text: the kit's, nbgrader's and otter-grader's.

Any text can be read, a student's too. A mark that is not clear is recorded as a doubt.
"""

import ast
import re
import warnings
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from enum import Enum, auto


class Kind(Enum):
    """What learners get for some lines."""

    PLAIN = auto()  # the lines
    SOLUTION = auto()  # a place to write
    UNPROMPTED = auto()  # nothing, though the lines are part of the answer
    HIDDEN = auto()  # nothing
    PROMPT = auto()  # the lines, which are no part of the answer


REGIONS = {
    "SOLUTION": Kind.SOLUTION,
    "HIDDEN TESTS": Kind.HIDDEN,
    "MARK SCHEME": Kind.HIDDEN,
    "IGNORE": Kind.HIDDEN,
    "PROMPT": Kind.PROMPT,
}
WORDS = rf"(?P<edge>BEGIN|END) (?P<name>{'|'.join(REGIONS)})(?P<unprompted> NO PROMPT)?\b"
IN_CAPITALS = re.compile(rf"\W*{WORDS}")  # Other words may follow it.
ALONE = re.compile(rf"\W*{WORDS}\W*$", re.I | re.A)
LINE_MARK = re.compile(r"# ?SOLUTION\b(?P<unprompted> NO PROMPT)?|# (?P<hidden>IGNORE|SEED)\s*$")
TARGET = re.compile(r"\s*[\w.]+(, *[\w.]+)* *=(?!=)")  # of an assignment

EDGES = ["BEGIN", "BEGINS", "START", "STARTS", "END", "ENDS", "STOP"]
SECRETS = ["SOLUTION", "ANSWER", "HIDDEN", "HIDDENTESTS", "MARKSCHEME", "MARKINGSCHEME"]
LIKENESS = 0.8  # of a misspelt word to the right one

WRITE_HERE = "# Write your code here, in place of the next line."
WRITE_TEXT = "*Write your answer here.*"
NEAR_MISS = "this looks like a mark, but is not one. Correct it, or use other words"
NESTED = "this is inside the {} that begins on line {}"
NO_BEGIN = "there is no BEGIN {} above it"
NO_END = "there is no END {} below it"
NOT_PYTHON = "the cell is not Python without what is marked. Mark whole statements"


@dataclass(frozen=True)
class Doubt:
    """A mark that may not do what its author meant."""

    line: int
    why: str


@dataclass
class Part:
    """One line, or the lines between two marks."""

    kind: Kind
    line: int  # where it starts
    lines: list[str] = field(default_factory=list)
    region: str = ""  # the name in its marks, if it has a pair of them


@dataclass(frozen=True)
class Blanked:
    """A cell's text as a learner gets it."""

    source: str
    doubts: list[Doubt]
    is_outside: bool = False  # Code was taken out that is in no function.


def parts_of(source: str, is_code: bool, doubts: list[Doubt]) -> list[Part]:
    """A text's parts. Each doubt is added to `doubts`. A region with no end takes all the rest."""
    parts: list[Part] = []
    inside = None
    for number, line in enumerate(source.split("\n"), 1):
        mark = ALONE.match(line) or IN_CAPITALS.match(line)
        if not mark:
            part = line_part(line, number, is_code)
            if part.kind is Kind.PLAIN and is_near_miss(line, is_code, bool(inside)):
                doubts.append(Doubt(number, NEAR_MISS))
            if inside:
                inside.lines += part.lines
                if inside.kind is Kind.PROMPT and part.kind is not Kind.PLAIN:
                    doubts.append(Doubt(number, NESTED.format(inside.region, inside.line)))
            else:
                parts.append(part)
            continue
        name = mark["name"].upper()
        is_end = mark["edge"].upper() == "END"
        if inside and is_end and name == inside.region:
            inside = None
        elif inside:
            doubts.append(Doubt(number, NESTED.format(inside.region, inside.line)))
        elif is_end:
            doubts.append(Doubt(number, NO_BEGIN.format(name)))
        else:
            is_unprompted = name == "SOLUTION" and mark["unprompted"]
            inside = Part(Kind.UNPROMPTED if is_unprompted else REGIONS[name], number, region=name)
            parts.append(inside)
    if inside:
        doubts.append(Doubt(inside.line, NO_END.format(inside.region)))
    return parts


def line_part(line: str, number: int, is_code: bool) -> Part:
    """A line, which a comment after its code may mark."""
    mark = LINE_MARK.search(line) if is_code else None
    if not mark or not line[: mark.start()].strip("# \t"):
        return Part(Kind.PLAIN, number, [line])
    if mark["hidden"]:
        return Part(Kind.HIDDEN, number, [line])
    kind = Kind.UNPROMPTED if mark["unprompted"] else Kind.SOLUTION
    return Part(kind, number, [line[: mark.start()].rstrip("# \t")])


def is_near_miss(line: str, is_code: bool, is_in_region: bool) -> bool:
    """Whether a line that is no mark seems to be meant as one."""
    if re.search(WORDS, re.sub(r"`[^`]*`", "", line)) or line.strip() == "```otter":
        return True
    if is_code and not is_in_region and re.match(r"\s*#+ ?SOLUTION\b", line):
        return True
    text = line.partition("#")[2] if is_code else line
    spaced = re.sub(r"^\W*(BEGIN|END)(?=SOL)", r"\1 ", text.upper())
    words = [
        word for word in re.findall(r"[^\W\d_]+", spaced) if word not in ("OF", "NO", "PROMPT")
    ]
    if len(words) > 1:
        starts = is_like(words[0], EDGES) and is_like("".join(words[1:]), SECRETS)
        return starts or (words[-1] in EDGES and is_like("".join(words[:-1]), SECRETS))
    is_one_word = bool(words) and is_like(words[0], ["SOLUTION"])
    return is_code and not is_in_region and is_one_word


def is_like(word: str, known: list[str]) -> bool:
    """Whether a word is one of these, perhaps misspelt after its first letter."""
    return bool(get_close_matches(word, [k for k in known if k[0] == word[0]], cutoff=LIKENESS))


def is_solution(part: Part) -> bool:
    return part.kind in (Kind.SOLUTION, Kind.UNPROMPTED)


def as_answer(parts: list[Part]) -> str:
    """The code with its solutions, and with a blank line where a region of them ended."""
    kept = [part for part in parts if part.kind is Kind.PLAIN or is_solution(part)]
    return "\n".join(line for part in kept for line in part.lines + [""] * bool(part.region))


def blanked(source: str, is_code: bool) -> Blanked:
    """A cell's text without what is marked in it."""
    doubts: list[Doubt] = []
    parts = parts_of(source, is_code, doubts)
    made = filled_in(parts, is_code, doubts)
    marked = [part for part in parts if part.kind is not Kind.PLAIN]
    has_prompt = any(part.kind is Kind.PROMPT for part in marked)  # It may have gaps on purpose.
    if not is_code or not marked or has_prompt or is_python(made.source) or not is_python(source):
        return made
    # A block may have lost its whole body.
    prompted = [replace(part, kind=Kind.SOLUTION) if is_solution(part) else part for part in parts]
    made = filled_in(prompted, is_code, doubts)
    if not is_python(made.source):
        made.doubts.append(Doubt(marked[0].line, NOT_PYTHON))
    return made


def filled_in(parts: list[Part], is_code: bool, doubts: list[Doubt]) -> Blanked:
    """The parts that learners get, with a place to write for each solution."""
    lines: list[str] = []
    is_outside = False
    for part in parts:
        if part.kind in (Kind.PLAIN, Kind.PROMPT):
            lines += part.lines
        elif is_solution(part) and is_code:
            indent = indent_of(part)
            is_inside = is_in_function(lines, indent)
            is_outside |= not is_inside
            lines += stub(part, indent, is_inside) if part.kind is Kind.SOLUTION else []
        elif part.kind is Kind.SOLUTION:
            lines.append(WRITE_TEXT)
    return Blanked("\n".join(lines), doubts, is_outside)


def stub(part: Part, indent: str, is_inside: bool) -> list[str]:
    """What stands for a solution. Outside a function it must not raise."""
    last = "raise NotImplementedError" if is_inside else "pass"
    return prompt_for(part) or [indent + WRITE_HERE, indent + last]


def prompt_for(part: Part) -> list[str]:
    """The start of an assignment whose value alone is the solution, if it is one."""
    target = part.kind is Kind.SOLUTION and not part.region and TARGET.match(part.lines[0])
    return [f"{target[0]} ..."] if target else []


def indent_of(part: Part) -> str:
    return next((margin(line) for line in part.lines if has_code(line)), "")


def margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def has_code(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def is_in_function(above: list[str], indent: str) -> bool:
    """Whether a line with this indent is in a function. The cell need not compile."""
    for line in filter(has_code, reversed(above)):
        if len(margin(line)) < len(indent) and not line.lstrip().startswith((")", '"', "'")):
            if re.match(r"\s*(async +)?def\s", line):
                return True
            indent = margin(line)
    return False


def is_python(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
