"""Write a learner's program as one file that needs nothing from the kit."""

import ast
import hashlib
import inspect
import linecache
import pprint
import re
import sys
from pathlib import Path
from typing import Any

from ..checker.exercise import Exercise, Function
from ..checker.trial import attempt, bookmark
from ..files.save import replace_file
from ..grid import PuzzleError
from ..running.errors import explain, not_tried
from ..running.guard import KIT
from ..running.source import Definition, gathered
from .material import Answer, Unit, needed
from .progress import digests, digests_of

STAMP = "# Exported from {}. The kit never replaces it once it is edited. ({})\n"
KEPT = "Not exported: {} has been edited, so it is kept. Rename it, and run this again."
BEHIND = "{} does not hold your latest {}. To update it, run lesson.export(main) again.\n\n"
EAGER = (
    "Your main needs all of its words at once, so the program prints nothing until the input ends. "
    "To have each word answered as it is typed, loop with: for word in words"
)


def export(unit: Unit, main: Function) -> str:
    """Write the program beside the notebook, and say what was done."""
    path, (definitions, others) = Path(unit.script["file"]), gathered(main)
    if not definitions:
        raise PuzzleError("export needs a function that is written in a cell. Run its cell again.")
    with bookmark(main):
        first = attempt(unit.exercises["main"], main, unit.exercises["main"]._cases(0)[0]).run
    if isinstance(first.error, NotImplementedError):
        return not_tried(first)
    if isinstance(first.error, NameError):  # Its script could not work either.
        return f"Not exported. {explain(first)}"
    own = {each.name for each in definitions}
    kit = [v.__name__ for v in others.values() if is_the_kit_s(v) and inspect.isfunction(v)]
    earlier = [each for each in unit.answers if each.notebook != unit.notebook.stem]
    known = [name for name in kit if any(each.name == name for each in earlier)]
    copied = {each for name in known for each in needed(earlier, name) if each.name not in own}
    lines = [made(name, value, known) for name, value in others.items()]
    ending, streams = unit.script["ending"], takes_words_as_they_come(unit.exercises["main"], main)
    ending = ending if streams else ending.replace(*unit.script["eager"])
    ending = ending.replace("main(", f"{definitions[-1].name}(")
    imports = sorted({"import sys", *(line for line in lines if re.match("import |from ", line))})
    constants = [line for line in lines if line and line not in imports]
    aliases = [line for line in constants if line.partition(" = ")[2] in {*own, *known}]
    parts = ["\n".join([*imports, "", *(line for line in constants if line not in aliases)])]
    parts += [marked(each) for each in earlier if each in copied]
    parts += [*(each.text for each in definitions), "\n".join(aliases), ending]
    text = "\n\n\n".join(part.strip() for part in parts if part) + "\n"
    text = re.sub(r"(?m)^ *# (BEGIN SOLUTION|END SOLUTION|Write your code here, .*)\n", "", text)
    if path.exists() and is_edited(path.read_text(encoding="utf-8", errors="replace")):
        return KEPT.format(path)
    replace_file(path, (STAMP.format(unit.notebook.stem, digest(text)) + text).encode())
    return f"Wrote {path}, beside this notebook." + ("" if streams else f"\n{EAGER}")


def behind(script: Path, names: dict[str, Any]) -> str:
    """A warning, if the notebook's functions have changed since they were exported."""
    text = script.read_text(encoding="utf-8", errors="replace")
    then, now = digests(text), digests_of(names.get("main"))
    changed = ", ".join(name for name in now if now[name] != then.get(name))
    is_export_of_main = "main" in then and not is_edited(text)
    return BEHIND.format(script, changed) if changed and is_export_of_main else ""


def is_the_kit_s(value: Any) -> bool:
    home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None)
    return str(home).split(".")[0] == Path(KIT).name


def marked(answer: Answer) -> str:
    return f"# Copied from the kit's answers to {answer.notebook}.\n{answer.source}"


def made(name: str, value: Any, copied: list[str]) -> str:
    """The line that gives `name` its value, if it needs one."""
    own = value.name if isinstance(value, Definition) else getattr(value, "__name__", "")
    if isinstance(value, Definition) or (is_the_kit_s(value) and own in copied):
        return f"{name} = {own}" if name != own else ""
    module, renamed = getattr(value, "__module__", "__main__"), f" as {name}" if own != name else ""
    if inspect.ismodule(value) and not is_the_kit_s(value):
        return f"import {own}{renamed}"
    if own and module != "__main__" and not is_the_kit_s(value):
        cells = "".join("".join(each[2]) for each in [*linecache.cache.values()] if len(each) == 4)
        said = re.findall(rf"(?m)^from (\w\S*) import .*\b{own}\b", cells)  # os.path, not posixpath
        public = (m for m in said[::-1] if getattr(sys.modules.get(m), own, None) is value)
        return f"from {next(public, module)} import {own}{renamed}"
    try:
        ast.literal_eval(text := pprint.pformat(value, compact=True, sort_dicts=False))
    except (ValueError, SyntaxError):
        why = "which is part of the kit" if is_the_kit_s(value) else "which is not plain data"
        raise PuzzleError(f"the program uses {name}, {why}, so it cannot be exported") from None
    return f"{name} = {text}"


def takes_words_as_they_come(exercise: Exercise, main: Function) -> bool:
    """Whether `main` does the same with words that are still being typed as with a list."""
    with bookmark(main):
        cases = [case for case in exercise._cases(0) if case.get("words")][:2]
        typed = [case.having(words=iter(case.get("words"))) for case in cases]
        whole, bit_by_bit = ([attempt(exercise, main, c).got for c in cs] for cs in (cases, typed))
    return whole == bit_by_bit


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def is_edited(text: str) -> bool:
    stamp, _, rest = text.partition("\n")
    return not stamp.startswith(STAMP[:10]) or not stamp.endswith(f"({digest(rest)})")
