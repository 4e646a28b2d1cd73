"""The answers that later lessons import, so that being stuck in one never blocks the next."""

__all__ = [
    "add_border",
    "first_letters",
    "format_puzzle",
    "grid_lines",
    "read_dictionary",
    "read_grid",
    "read_rows",
    "read_size",
    "scan_grid",
    "words_in_line",
]


def read_size(text: str) -> tuple[int, int]:
    """The (rows, cols) at the start of text. Raises ValueError outside 1 to 20."""
    values = text.split()
    rows = int(values[0])
    cols = int(values[1])
    if rows < 1 or rows > 20 or cols < 1 or cols > 20:
        raise ValueError("the size must be from 1 to 20")
    return (rows, cols)


def read_rows(text: str) -> list[str]:
    """The rows of the puzzle in text, as a list of strings."""
    values = text.split()
    return values[2:]


def add_border(rows: list[str]) -> list[list[str]]:
    """The rows as a list of lists of letters, with "=" all round."""
    width = len(rows[0]) + 2
    puzzle = [["="] * width]
    for letters in rows:
        puzzle.append(list("=" + letters + "="))
    puzzle.append(["="] * width)
    return puzzle


def format_puzzle(puzzle: list[list[str]]) -> str:
    """The grid as one string: a space after every letter, a line end after every row."""
    text = ""
    for row in range(1, len(puzzle) - 1):
        for col in range(1, len(puzzle[row]) - 1):
            text = text + puzzle[row][col] + " "
        text = text + "\n"
    return text


def first_letters(puzzle: list[list[str]], word: str) -> list[tuple[int, int]]:
    """The cells that hold the first letter of word, row by row."""
    cells = []
    for row in range(1, len(puzzle) - 1):
        for col in range(1, len(puzzle[row]) - 1):
            if puzzle[row][col] == word[0]:
                cells.append((row, col))
    return cells


def read_grid(text: str) -> list[str]:
    """The rows of the grid in text, in lower case and without spaces."""
    rows = []
    for line in text.splitlines()[2:]:
        letters = "".join(line.split())
        if letters != "":
            rows.append(letters.lower())
    return rows


def read_dictionary(text: str) -> set[str]:
    """The set of the words in text, in lower case."""
    dictionary = set()
    for word in text.split():
        dictionary.add(word.lower())
    return dictionary


def grid_lines(rows: list[str]) -> list[str]:
    """The rows, the rows backwards, the columns, and the columns backwards."""
    columns = []
    for col in range(len(rows[0])):
        column = ""
        for letters in rows:
            column = column + letters[col]
        columns.append(column)
    lines: list[str] = []
    for group in [rows, columns]:
        lines = lines + group
        for line in group:
            lines.append(line[::-1])
    return lines


def words_in_line(line: str, dictionary: set[str]) -> list[str]:
    """Every word of three or more letters in line, by start and then by length."""
    found = []
    for start in range(len(line)):
        for end in range(start + 3, len(line) + 1):
            if line[start:end] in dictionary:
                found.append(line[start:end])
    return found


def scan_grid(rows: list[str], dictionary: set[str]) -> list[str]:
    """Every word in the grid, in the assignment's order."""
    found: list[str] = []
    for line in grid_lines(rows):
        found = found + words_in_line(line, dictionary)
    return found
