"""Inputs that the lessons allow, made without their cases: every small one, then random ones."""

from itertools import product
from string import ascii_lowercase

from labtutor.observing.cases import File
from wordsearch_lib import Direction, Grid

LIMIT = 20  # the first assignment's longest side
LONGEST = 30  # side, line or list, where a lesson sets no limit
SMALL = 4
SHARE_LARGE = 0.15
SHARE_BAD = 0.15
STEPS = [way.value for way in Direction]


def size(rng, largest):
    """Mostly small, since a small input is quick."""
    return rng.randint(1, largest if rng.random() < SHARE_LARGE else SMALL)


def strings(lengths):
    return ["".join(letters) for n in lengths for letters in product("ab", repeat=n)]


def small_grids():
    for height, width in (1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2):
        yield from map(list, product(strings([width]), repeat=height))


def any_grid(rng, largest):
    alphabet = rng.choice(["a", "ab", "abc", ascii_lowercase])
    width = size(rng, largest)
    return ["".join(rng.choices(alphabet, k=width)) for _ in range(size(rng, largest))]


def grids(rng, number, largest=LIMIT):
    return [*small_grids(), *(any_grid(rng, largest) for _ in range(number))]


def file_of(rng, rows):
    gap = rng.choice(" \n")
    return f"{len(rows)}{gap}{len(rows[0])}\n" + "\n".join(rows) + rng.choice(["", "\n", "\n\n"])


def maybe_bad(rng, rows):
    if rng.random() > SHARE_BAD:
        return file_of(rng, rows)
    sides = [rng.randint(-3, LONGEST), rng.choice([-2, -1, 0, 21, 22, 25, 101])]
    rng.shuffle(sides)
    return f"{sides[0]} {sides[1]}\n" + ("a" * sides[1] + "\n") * sides[0]


def walk(rng, rows):
    """A word that is there, or that is there but for one letter, with its cell and its step."""
    dr, dc = rng.choice(STEPS)
    row = rng.randrange(len(rows))
    col = rng.randrange(len(rows[0]))
    cells = [(row + i * dr, col + i * dc) for i in range(LIMIT)]
    word = [rows[r][c] for r, c in cells if 0 <= r < len(rows) and 0 <= c < len(rows[0])]
    word = word[: rng.choice([LIMIT, rng.randint(1, len(word))])]
    if rng.choice([True, False]):
        at = rng.randint(0, len(word))
        word[at : at + 1] = rng.choice("abz")
    return Grid(rows).bordered(), "".join(word), row + 1, col + 1, dr, dc


def walks(rng, number):
    for rows, word, step in product(small_grids(), strings([1, 2]), STEPS[::3]):
        row = rng.randint(1, len(rows))
        yield Grid(rows).bordered(), word, row, rng.randint(1, len(rows[0])), *step
    yield from (walk(rng, any_grid(rng, LIMIT)) for _ in range(number))


def any_case(rng, text):
    return rng.choice([str.lower, str.upper, str.title])(text)


def spaced(rng, rows):
    end = rng.choice(["\n", " \n"])
    body = any_case(rng, end.join(map(" ".join, rows)))
    return f"{len(rows)}\n{len(rows[0])}\n{body}" + rng.choice(["", end, end + "\n"])


def listed(rng, words):
    ends = ["\n", "\n", " \n", "\n\n", "\n "]
    return "".join(any_case(rng, word) + rng.choice(ends) for word in words)


def pieces(rng, rows, shortest=1):
    """Words, of which many lie along these rows and their columns."""
    lines = [*rows, *map("".join, zip(*rows, strict=True))]
    found = ["cab"]
    for line in rng.choices(lines, k=size(rng, LONGEST)):
        start = rng.choice([0, rng.randrange(len(line))])
        found.append(
            line[start : start + rng.choice([1, 2, 3, 4, LONGEST])][:: rng.choice([1, -1])]
        )
    return [word for word in dict.fromkeys(found) if len(word) >= shortest]


def lines(rng, number, shortest=1):
    for line in strings(range(1, 6)):
        yield line, strings(range(shortest, 5))
    for _ in range(number):
        line = "".join(rng.choices(rng.choice(["a", "ab", "abcdef"]), k=size(rng, LONGEST) + 2))
        yield line, pieces(rng, [line] * len(line), shortest)


def inputs(answers, lesson, name, rng, number):
    """The small inputs of an exercise, and `number` more. `answers` has the worked functions."""

    def each(make, largest=LIMIT):
        return lambda: [make(rows) for rows in grids(rng, number, largest)]

    def asked(rows):
        words = [walk(rng, rows)[1] for _ in range(size(rng, LONGEST) - 1)]
        return File(maybe_bad(rng, rows)), words

    def files(rows):
        return File(listed(rng, pieces(rng, rows))), File(spaced(rng, rows))

    def with_words(make, shortest=3):
        return lambda: [make(line, words) for line, words in lines(rng, number, shortest)]

    def starts(count):
        return lambda: [each[:count] for each in walks(rng, number)]

    makers = {
        "count_letters": lambda: list(product(range(1, LONGEST), repeat=2)),
        "read_size": each(lambda rows: (maybe_bad(rng, rows),)),
        "read_rows": each(lambda rows: (file_of(rng, rows),)),
        "add_border": each(lambda rows: (rows,)),
        "format_puzzle": each(lambda rows: (Grid(rows).bordered(),)),
        "main": each(asked),
        "1 main": each(lambda rows: (File(maybe_bad(rng, rows)),)),
        "first_letters": starts(2),
        "find_word": starts(2),
        "search_at": starts(4),
        "search_this_way": starts(6),
        "direction_name": lambda: STEPS,
        "read_grid": each(lambda rows: (spaced(rng, rows),), LONGEST),
        "read_dictionary": with_words(lambda line, words: (listed(rng, words),), 1),
        "grid_lines": each(lambda rows: (rows,), LONGEST),
        "words_in_line": with_words(lambda line, words: (line, set(words)), 1),
        "scan_grid": each(lambda rows: (rows, set(pieces(rng, rows))), LONGEST),
        "4 main": each(files, LONGEST),
        "is_listed": with_words(lambda line, words: (rng.choice([line, *words]), words)),
        "scan_with_set": each(lambda rows: (rows, pieces(rng, rows, 3)), LONGEST),
        "all_prefixes": with_words(lambda line, words: (words,), 1),
        "build_trie": with_words(lambda line, words: (words,), 1),
        "5 words_in_line": with_words(
            lambda line, words: (line, set(words), answers["all_prefixes"](words)), 1
        ),
        "words_from": with_words(
            lambda line, words: (line, rng.randrange(len(line)), answers["build_trie"](words))
        ),
    }
    return makers.get(f"{lesson} {name}", makers[name])()
