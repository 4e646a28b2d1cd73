"""Lesson 4: every dictionary word along the rows and columns."""

from collections.abc import Callable, Iterator
from random import Random
from string import ascii_lowercase

from lesson_1 import LIST_PRINTED, blames_the_file, each_grid, grids, letters, practice
from lesson_2 import NESTED

from labtutor.lessons import Check, Exercise, File, Mistake, Program, Trial, from_notebook, items

WORDS = {"at", "a", "to", "cat", "act", "tat", "tot", "cot", "oat", "coat", "taco", "tact", "cacao"}
LINES = ["cat", "at", "a", "tac", "xcat", "catx", "catcatx", "tatat", "coat", "tacot", "xxcacao"]
MANY = 32  # more than any size that a learner might take for a limit
LONGEST = "pneumonoultramicroscopicsilicovolcano"


def spaced(rows: list[str], end: str = "\n") -> str:
    """A grid file of the second assignment."""
    return f"{len(rows)}\n{len(rows[0])}\n" + "\n".join(map(" ".join, rows)) + end


def all_grids(rng: Random, alphabet: str) -> list[list[str]]:
    """The first assignment's sizes, and some past its limit."""
    return [*grids(rng, alphabet), letters(rng, 23, 2, alphabet), letters(rng, 2, 23, alphabet)]


def dictionary_texts(rng: Random) -> Iterator[str]:
    yield from ("cat\n", "cat", "Cat\nDOG\n", "at\ncat\n", "cat\n\ndog \n", "cat\nCAT\ncat\n")
    yield "cat\n \ndog\n"  # A line of spaces is as empty as any.
    yield "cat\ndog\n\nhen\nowl\n\n\nemu\nyak\n"
    yield from ("\n".join(rng.sample(sorted(WORDS), n)) + "\n" for n in (3, 6, 12))
    yield "".join(f"{word}\n" for word in [*letters(rng, MANY, 3), LONGEST])


def lines(rng: Random) -> list[tuple[str, set[str]]]:
    """Lines with words at both ends, twice, inside one another, too short, and long."""
    cases = [(line, WORDS) for line in LINES + letters(rng, 12, 14, "acot")]
    return [*cases, ("cats", {"cat", "cats"}), ("x" + "abcde" * 5, {"abcde" * 5}), crowded_line()]


def crowded_line() -> tuple[str, set[str]]:
    """A long line in which a different word starts at every place, and a long one too."""
    return LONGEST, {LONGEST, *(LONGEST[start : start + 3] for start in range(len(LONGEST) - 2))}


def scans(rng: Random) -> list[tuple[list[str], set[str]]]:
    small = [[line] for line in LINES] + [list(line) for line in LINES]
    cases = [(rows, WORDS) for rows in [*small, ["cat", "oxa", "tot"], *all_grids(rng, "acot")]]
    line, words = crowded_line()
    return [*cases, ([line], words), (list(line), words)]


def deliveries(rng: Random) -> Iterator[tuple[File, File]]:
    for i, (rows, words) in enumerate(scans(rng)):
        texts = "".join(f"{word}\n" for word in sorted(words)), spaced(rows)
        yield (
            File(texts[0].upper() if i % 4 == 1 else texts[0]),
            File(texts[1].title() if i % 4 == 3 else texts[1]),
        )


def any_item(test: Callable[[str], object]) -> Callable[[Trial], bool]:
    return lambda trial: any(isinstance(item, str) and test(item) for item in items(trial.got))


def drops_repeats(trial: Trial) -> bool:
    each_once = sorted(map(str, items(trial.got))) == sorted({*items(trial.expected)})
    return each_once and len(items(trial.got)) != len(items(trial.expected))


def minds_capitals(trial: Trial) -> bool:
    """It finds something else once both files are in lower case."""
    lowered = tuple(File(text.lower()) for text in trial.case.values)
    if lowered == trial.case.values:
        return False
    other = trial.again(trial.case.having(dictionary=lowered[0], text=lowered[1]))
    return sorted(map(str, items(other.got))) != sorted(map(str, items(trial.got)))


TEXT_MISTAKES = [
    Mistake("empty line kept", when=lambda t: "" in items(t.got)),
    Mistake("letter case", when=any_item(lambda word: word != word.lower())),
]
NOT_A_SET = Mistake("not a set", when=lambda t: isinstance(t.got, list | tuple | dict))
SCAN_MISTAKES = [Mistake("repeats dropped", when=drops_repeats), NESTED]
FILE_ENDS = ["\n", "", " \n\n"]
EXERCISES = [
    Exercise(
        from_notebook("read_grid"),
        lambda rng: [(spaced(rows, rng.choice(FILE_ENDS)),) for rows in all_grids(rng, "abcABC")],
        kinds="text",
        mistakes=[
            Mistake("size kept", when=any_item(str.isdecimal)),
            *TEXT_MISTAKES,
            Mistake("rows cut into letters", when=lambda t: t.got == list("".join(t.expected))),
            Mistake("spaces kept", when=any_item(lambda row: " " in row)),
            Mistake("size limit kept", when=lambda t: "23" in t.case.get("text")),
        ],
    ),
    Exercise(
        from_notebook("read_dictionary"),
        lambda rng: [(text,) for text in dictionary_texts(rng)],
        mistakes=[
            Mistake("line ends left on words", when=any_item(lambda word: word != word.strip())),
            *TEXT_MISTAKES,
            NOT_A_SET,
        ],
    ),
    Exercise(
        from_notebook("grid_lines"),
        lambda rng: [(rows,) for rows in all_grids(rng, ascii_lowercase)],
        kinds="rows",
        mistakes=SCAN_MISTAKES,
    ),
    Exercise(
        from_notebook("words_in_line"), lines, kinds="line dictionary", mistakes=SCAN_MISTAKES
    ),
    Exercise(from_notebook("scan_grid"), scans, kinds="rows dictionary", mistakes=SCAN_MISTAKES),
    Exercise(
        from_notebook("main"),
        deliveries,
        kinds="dictionary text",
        mistakes=[*LIST_PRINTED, *SCAN_MISTAKES, Mistake("letter case", when=minds_capitals)],
    ),
]


def program_checks(main: Exercise, rng: Random) -> Program:
    def check(*each: str, words: str = " ".join(sorted(WORDS))) -> Check:
        dictionary = File("".join(f"{word}\n" for word in words.split()))
        return Check([(dictionary, File(spaced(rows.split()))) for rows in each])

    shapes = ((1, 1), (1, 23), (23, 1), (25, 25))
    line, words = crowded_line()
    crowded = check(line, words=" ".join(sorted(words)))
    sizes = check(*(" ".join(letters(rng, *shape, "acot")) for shape in shapes))
    checks = {
        "rows, left to right": check("cat xxx xxx", "xxxx xxxx xxxx xcot"),
        "rows, right to left": check("xxx xxx toc"),
        "columns, downwards": check("xxc xxo xxt"),
        "columns, upwards": check("txx oxx cxx"),
        "the order of the passes": check("abc def ghi", words="abc cba ghi ihg adg gda cfi ifc"),
        "the order within a line": check("abcd xxxx xxxx xxxx", words="bcd abcd abc dcb dcba cba"),
        "three letters or more, no diagonals": check("cat xox cxt", "at to"),
        "once for each occurrence": check("tatat xxxxx tatxx xxxxx xxxxx"),
        "oblong grids": check(
            "catx xcot", "cx ac to xt", "coatx otaco tacot", "cot oac ata tcx xot"
        ),
        "small and large grids": Check([*sizes.cases, *crowded.cases]),
        "capitals in the grid": check("CAT xxx tOc"),
        "capitals in the dictionary": check("cat xxx toc", words="Cat COT"),
    }
    known = [m for m in main.mistakes if m.like or m.name == "letter case"]
    files = ["dictionary.txt", "grid.txt"]
    return Program(main, checks, files, mistakes=known, blames_the_file=blames_the_file)


# The tasks of "Go further".
EXERCISES += [
    practice(
        "longest_word",
        scans,
        kinds="rows dictionary",
    ),
    practice(
        "diagonals",
        each_grid,
        kinds="rows",
        any_order=True,
    ),
    practice(
        "words_going_south",
        scans,
        kinds="rows dictionary",
        any_order=True,
    ),
]
