from xml.etree import ElementTree

import ipywidgets
from kit import control, html, parts, picture
from programs import learner

from wordsearch_lib import Grid
from wordsearch_lib.show import (
    explore,
    explore_cells,
    explore_directions,
    explore_first_letters,
    explore_scan,
    explore_window,
)

OFF = "its directions are switched off"


def test_typing_changes_the_one_picture_and_the_text(thanksgiving):
    widget = explore(thanksgiving, words="")
    empty = picture(widget)
    control(widget, "Words").value = "pie pumpkin"
    assert repr(widget) == "pie at 4,5 NW\npie at 4,5 SW\npie at 4,5 SE\npumpkin not found"
    assert "pumpkin not found" in html(widget) and picture(widget) != empty
    control(widget, "Words").value = ""
    assert picture(widget) == empty


def test_the_picture_has_an_arrow_where_the_word_is():
    svg = ElementTree.fromstring(picture(explore(Grid(["c<t", "dog"]), words="dog")))
    band, head = (each.get("points").split() for each in svg.findall(".//{*}polygon"))
    assert {round(float(point.split(",")[1])) for point in band} == {2}
    assert head[0] == "3.670,2.000"
    assert "".join(text.text for text in svg.findall(".//{*}text")) == "c<tdog12312"


def test_direction_switches(thanksgiving):
    widget = explore(thanksgiving, words="pie turkey")
    control(widget, "SE").value = False
    assert repr(widget) == "pie at 4,5 NW\npie at 4,5 SW\nturkey is in the grid, but hidden: " + OFF


def test_choosing_another_puzzle():
    widget = explore(words="cat")
    before = picture(widget)
    control(widget, "Puzzle").value = "tiny"
    assert repr(widget) == "cat at 1,1 E" and picture(widget) != before


def test_a_finder_drives_the_picture(thanksgiving):
    def theirs(line):
        return explore(thanksgiving, finder=lambda puzzle, word: [line], words="turkey")

    right = picture(explore(thanksgiving, words="turkey"))
    assert picture(theirs("turkey at 4,2 SE")) == right != picture(theirs("turkey at 1,1 E"))


def test_an_exception_in_a_finder_is_a_message(thanksgiving):
    def find_word(puzzle, word):
        row = 12
        return puzzle[row]

    widget = explore(thanksgiving, finder=find_word, words="pie")
    assert "IndexError" in html(widget) and "is 12, and `puzzle` has 12 rows" in html(widget)


def test_words_stay_text():
    assert "&lt;b&gt; not found" in html(explore(Grid(["cat"]), words="<b>"))


def test_the_cell_picker(thanksgiving):
    widget = explore_cells(thanksgiving)
    before = picture(widget)
    control(widget, "row").value, control(widget, "col").value = 4, 2
    assert repr(widget) == "puzzle[4][2] is 't'" and picture(widget) != before
    control(widget, "row").value = 11
    assert "border" in repr(widget)


def test_the_first_letter_box(thanksgiving):
    widget = explore_first_letters(thanksgiving)
    before = picture(widget)
    control(widget, "Word").value = "Pie"
    assert repr(widget).splitlines()[1:] == ["(4, 5)", "(8, 2)", "(9, 1)"]
    assert picture(widget) != before


def test_the_direction_picker(thanksgiving):
    widget = explore_directions(thanksgiving)
    before = picture(widget)
    control(widget, "row").value, control(widget, "col").value = 2, 3
    parts(widget, ipywidgets.ToggleButtons)[0].value = "NE"
    assert repr(widget).splitlines() == [
        "NE: dr is -1, dc is 1",
        *("puzzle[2][3] is 'e'", "puzzle[1][4] is 'n'", "puzzle[0][5] is '='"),
    ]
    assert picture(widget) != before


def test_the_window_slides_along_the_line():
    widget = explore_window("scats", {"cat", "cats", "at"})
    before = picture(widget)
    control(widget, "Step").value = 4
    assert repr(widget).splitlines() == [
        "Lookup 4 of 6: start is 1, end is 4",
        "line[1:4] is 'cat': a word!",
        "Found so far: ['cat']",
    ]
    assert picture(widget) != before and "three letters" in repr(explore_window("at", set()))


def test_the_controls_of_the_scan_explorer():
    widget = explore_scan(Grid(["cat", "xox", "xxw"]), ["cat", "at", "cow"])
    assert repr(widget) == "1 find.\ncat at 1,1 E"
    control(widget, "SE").value = True
    control(widget, "Shortest").value = 2
    assert repr(widget) == "3 finds.\ncat at 1,1 E\nat at 1,2 E\ncow at 1,1 SE"
    before = picture(widget)
    control(widget, "Arrows for").value = "cow"
    assert (
        repr(widget).startswith("3 finds.\ncow at 1,1 SE\nNot drawn:") and picture(widget) != before
    )
    control(widget, "Puzzle").value = "tiny"
    assert repr(widget) == "2 finds.\ncat at 1,1 E\nat at 1,2 E"


def test_a_phrase_is_its_words_unless_the_grid_has_it():
    widget = explore(Grid(["icecream", "piexxham"]), words="pie ham, ice cream, hot dog")
    assert [line.split(" at ")[0] for line in repr(widget).splitlines()] == [
        *("pie", "ham", "ice cream", "hot dog not found")
    ]


def test_the_latest_finder_gets_only_what_the_lesson_promised(thanksgiving):
    names = learner(2)
    widget = explore(thanksgiving, finder=names["find_word"], words="Pie h=")
    assert repr(widget).startswith("pie might start at 4,5") and "h= was not asked" in repr(widget)
    assert widget.children[1].layout.display == "none"  # Lesson 2 has no directions.
    exec("def find_word(puzzle, word):\n    return [word + ' at 1,1 S']", names)
    control(widget, "Words").value = "ham"
    assert repr(widget) == "ham at 1,1 S" and widget.children[1].layout.display is None


def test_the_chosen_word_outlasts_a_switch():
    widget = explore_scan(Grid(["cat", "oxx", "wxx"]), ["cat", "cow"])
    control(widget, "Arrows for").value = "cow"
    control(widget, "E").value = control(widget, "S").value = False
    assert "cow is hidden" in repr(widget)
    control(widget, "S").value = control(widget, "E").value = True
    assert control(widget, "Arrows for").value == "cow" and "Not drawn:\ncat" in repr(widget)


def test_a_new_puzzle_brings_its_own_words():
    widget = explore(words="turkey gravy")
    control(widget, "Puzzle").value = "tiny"
    assert control(widget, "Words").value.startswith("cat, dog")


def test_one_puzzles_words_never_stay_for_another_and_typed_words_always_do():
    widget = explore(words="turkey pie")
    for name in "overlaps", "six", "space":
        control(widget, "Puzzle").value = name
    assert "not found" not in repr(widget) and control(widget, "Words").value
    control(widget, "Words").value = "my own"
    control(widget, "Puzzle").value = "tiny"
    assert control(widget, "Words").value == "my own"
