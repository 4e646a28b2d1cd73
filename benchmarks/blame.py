"""How often the blamed line is the edited one: python benchmarks/blame.py [MUTANTS] [SEED]

Each mutant is one of the model-written right answers in tests/programs.py, with one edit made in
its text. Mutants that pass, or do not compile, are left out. For a deleted line, the line above it,
the line below it and the head of its block are all right. One-line answers are left out, since
they have no innocent line.
"""

import random
import re
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from wordsearch_lib.course import Lesson

sys.path[:0] = [str(Path(__file__).parent.parent / folder) for folder in ("", "tests")]
from programs import RIGHT, learner  # noqa: E402

MUTATIONS = {
    r" == ": [" != "],
    r" != ": [" == "],
    r" <= ": [" < "],
    r" >= ": [" > "],
    r" < ": [" <= ", " > "],
    r" > ": [" >= ", " < "],
    r" \+ ": [" - "],
    r" - ": [" + "],
    r" \* ": [" + "],
    r" [-+] \d\b": [""],
    r" \+= ": [" = ", " -= "],
    r" and ": [" or "],
    r" or ": [" and "],
    r"\bnot ": [""],
    r"(?<![\w\"'])0\b": ["1"],
    r"\b1\b": ["0", "2"],
    r"\b[23]\b": ["1", "4"],
    r"len\(\w+\)": [r"\g<0> - 1", r"\g<0> + 1"],
    r"\.(lower|strip)\(\)": [""],
    r"\bappend\b": ["extend"],
    r"\bextend\b": ["append"],
    r"\b(break|continue)\b": ["pass"],
    r"return (.+)": [r"print(\1)"],
    r'" "|"\\n"': ['""'],
    r"\[(\w+)\]\[(\w+)\]": [r"[\2][\1]"],
    r"^    (?=\s)": [""],
    r"^(?=\s)": ["    "],
    r"^.*[^:\n]\n": [""],
}


def mutants(source):
    """Each mutant, with the lines that may be blamed for it."""
    lines = (source.rstrip() + "\n").splitlines(True)
    names = sorted({*re.findall(r"\w+", lines[0])[2:], *re.findall(r"(\w+)(?= = | in )", source)})
    for n, line in enumerate(lines[1:], 2):
        mutations = [
            (m, new)
            for old, news in MUTATIONS.items()
            for m in re.finditer(old, line)
            for new in news
        ]
        used = [m for m in re.finditer(r"(?<![\\%.])\b\w+\b(?![\"'])", line) if m[0] in names]
        mutations += [(m, random.choice(names)) for m in random.sample(used, min(len(used), 2))]
        for found, new in mutations:
            changed = line[: found.start()] + found.expand(new) + line[found.end() :]
            depth = len(line) - len(line.lstrip())
            head = max(
                i for i in range(1, n) if len(lines[i - 1]) - len(lines[i - 1].lstrip()) < depth
            )
            yield (
                "".join([*lines[: n - 1], changed, *lines[n:]]),
                {n} if changed else {n - 1, n, head},
            )


def outcome(job):
    lesson, source, guilty = job
    try:
        function = learner(lesson, source)[re.match(r"def (\w+)", source)[1]]
    except SyntaxError:
        return None
    start = time.process_time()
    result = Lesson(lesson).check(function)
    seconds = time.process_time() - start
    right = result.line in guilty and result.where == result.name
    verdict = "the edited line" if right else "an innocent line" if result.line else "no line"
    return None if result else (verdict, seconds, source, guilty, result.line, result.clues)


if __name__ == "__main__":
    number, seed = map(int, [*sys.argv[1:], *(600, 1)[len(sys.argv) - 1 :]])
    random.seed(seed)
    answers = [(n, s) for n, s in RIGHT if s.count("def ") == 1 and s.strip().count("\n") > 1]
    jobs = [(lesson, *mutant) for lesson, source in answers for mutant in mutants(source)]
    with ProcessPoolExecutor() as pool:
        done = list(filter(None, pool.map(outcome, random.sample(jobs, number))))
    for verdict, times in Counter(each[0] for each in done).most_common():
        print(f"Blames {verdict}: {times} of {len(done)}, {times / len(done):.1%}")
    seconds = [each[1] for each in done]
    print(
        f"A failing check: median {statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s"
    )
