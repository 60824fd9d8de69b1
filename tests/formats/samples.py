"""A small board of every kind, and strategies for boards of every shape."""

import numpy as np
from hypothesis import strategies as st

import encoders
import satpuzzle as sp

TEXTS = {
    "beacon": "supply: red 2, yellow 1\nplace-all: yes\n. R .\n# . O\n",
    "flow": "fill: no\nA . b\n. . .\nA . b\n",
    "kropki": ". . .\n. . .\n. . .\nacross:\nw .\n. b\n. .\ndown:\nb . .\n. . w\n",
    "lightup": ". . 1 .\n# . . .\n. 0 . #\n",
    "minesweeper": "mines: 3\n1 . .\n. 2 F\n",
    "nonogram": "width 2\nheight 2\nrows\n2\n1\ncolumns\n2\n1\n",
    "pursuit": "speed: 1\nT . X\n. . M\nacross:\n. .\n. #\n",
    "queens": "A A B B\nA C B B\nC C D B\nC D D D\n",
    "rushhour": "ooooooooBoooAABooooooooooooooooooooo\n",
    "sokoban": "#####\n#@$.#\n#####\n",
    "sudoku": "1 . . .\n. . 2 .\n. 3 . .\n. . . 4\n",
    "tango": "0 . . 1\n. . 1 .\nacross:\n= . .\n. x .\n",
    "zip": "1 . .\n. 3 2\ndown:\n. # .\n",
}
LINE = "1.......2" + "." * 63 + "3...4...5"
AWKWARD = ["#", "//", "//x", "---", "-", "--", "+", "=1+1", "@a", "'", "'a", "007", "kind", "red"]


def sample(kind):
    return sp.parse(TEXTS[kind], kind)


def written(board):
    """The board in every format that can hold it."""
    texts = {}
    for name in ["text", "csv", "tsv", *(each.name for each in board.formats or ())]:
        try:
            texts[name] = sp.dumps(board, name)
        except sp.PuzzleError:
            continue
    return texts


def grids(symbols, rows, columns):
    cells = st.lists(st.sampled_from(symbols), min_size=rows * columns, max_size=rows * columns)
    return cells.map(lambda flat: np.array(flat, str).reshape(rows, columns))


@st.composite
def boards(draw):
    rows, columns = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    kind = draw(st.sampled_from(["lightup", "minesweeper", "flow", "queens", "zip", "tango"]))
    label = st.sampled_from(AWKWARD) | st.text("ab1#/'-=\u00e9", min_size=1, max_size=4)
    if kind == "lightup":
        return encoders.LightUp(draw(grids("...#012", rows, columns)))
    if kind == "minesweeper":
        return encoders.Minesweeper(
            draw(grids("..F08", rows, columns)), draw(st.none() | st.just(3))
        )
    if kind == "queens":
        return encoders.Queens(draw(grids(draw(st.lists(label, min_size=1)), rows, rows)))
    if kind == "tango":
        across = draw(grids(".=x", 2, 2 * columns - 1))
        return encoders.Tango(draw(grids(".01", 2, 2 * columns)), across)
    rows *= 3
    label = label.filter(lambda text: text not in ("#", "-"))  # a wall and a blank
    if kind == "zip":
        cells = list(map(str, range(1, draw(st.integers(1, rows * columns)) + 1)))
    else:
        cells = 2 * draw(st.lists(label, unique=True, max_size=rows * columns // 2))
    cells = draw(st.permutations(cells + ["."] * (rows * columns - len(cells))))
    return sp.board_class(kind)(np.array(cells).reshape(rows, columns))
