# Exported from 02_first_letters. The kit asks before it replaces your edits. (156ede97f8)
import sys


# Copied from the kit's answers to 01_read_and_print.
def read_size(text):
    """The (rows, cols) at the start of text. Raises ValueError outside 1 to 20."""
    values = text.split()
    rows = int(values[0])
    cols = int(values[1])
    if rows < 1 or rows > 20 or cols < 1 or cols > 20:
        raise ValueError("the size must be from 1 to 20")
    return (rows, cols)


# Copied from the kit's answers to 01_read_and_print.
def read_rows(text):
    """The rows of the puzzle in text, as a list of strings."""
    values = text.split()
    return values[2:]


# Copied from the kit's answers to 01_read_and_print.
def add_border(rows):
    """The rows as a list of lists of letters, with "=" all round."""
    width = len(rows[0]) + 2
    puzzle = [["="] * width]
    for letters in rows:
        puzzle.append(list("=" + letters + "="))
    puzzle.append(["="] * width)
    return puzzle


# Copied from the kit's answers to 01_read_and_print.
def format_puzzle(puzzle):
    """The grid as one string: a space after every letter, a line end after every row."""
    text = ""
    for row in range(1, len(puzzle) - 1):
        for col in range(1, len(puzzle[row]) - 1):
            text = text + puzzle[row][col] + " "
        text = text + "\n"
    return text


def first_letters(puzzle, word):
    """The cells that hold the first letter of word, row by row."""
    cells = []
    for row in range(1, len(puzzle) - 1):
        for col in range(1, len(puzzle[row]) - 1):
            if puzzle[row][col] == word[0]:
                cells.append((row, col))
    return cells


def search_at(puzzle, word, row, col):
    """A list of the one line that says word might start here, or an empty list."""
    if puzzle[row][col] == word[0]:
        return [f"{word} might start at {row},{col}"]
    return []


def find_word(puzzle, word):
    """Every line for word, or a list of the one line that says it was not found."""
    lines = []
    for row, col in first_letters(puzzle, word):
        lines = lines + search_at(puzzle, word, row, col)
    if len(lines) == 0:
        return [f"{word} not found"]
    return lines


def main(filename, words):
    """Print the grid in the file, and then where each word might start."""
    with open(filename, encoding="utf-8") as file:
        text = file.read()
    try:
        read_size(text)
    except ValueError:
        print("Sorry, a puzzle must have from 1 to 20 rows and columns.")
        return
    puzzle = add_border(read_rows(text))
    print(format_puzzle(puzzle))
    for word in words:
        for line in find_word(puzzle, word):
            print(line)


def typed_values():
    """Each value on standard input, as soon as its line is typed."""
    for line in sys.stdin:
        for value in line.split():
            yield value


if __name__ == "__main__":
    values = typed_values()
    if len(sys.argv) > 1:
        filename = sys.argv[1]
    else:
        filename = next(values, None)
    if filename is None:
        sys.exit("Give the name of a puzzle file, as an argument or on standard input.")
    main(filename, values)
