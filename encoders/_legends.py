"""By genre, what a reader of its board text needs that its rules do not say. See `Board.legend`."""

EMPTY = "`.` is an empty cell"
NUMBERS = {"board": f"{EMPTY}, and a number is a clue."}
SHADED = {"answer": "Write `#` for a shaded cell, and `.` for any other."}
UNSHADED_NUMBERS = {"board": f"{EMPTY}, and a number is a clue, which is never shaded."} | SHADED
DIGITS = {"answer": "Each entry is the number in that cell, whether it was given or not."}
GIVENS = {"board": f"{EMPTY}, and a number is given."} | DIGITS
ROOMS = {"board": "The first grid shows the rooms."}
ROOM_NUMBERS = {
    "numbers": "A number in it is that of the room in which it lies; a room may have none."
}
FILLED_ROOMS = ROOMS | DIGITS | {"givens": "A number in it is given, and `.` is an empty cell."}
HOLES = {
    "rooms": "A `.` or `#` there is a hole, which is in no room.",
    "answer": f"{DIGITS['answer']} Write `#` for any hole.",
}


def _edges(sentence: str) -> dict[str, str]:
    return {"across": sentence, "down": sentence}


WALLS = _edges("`#` is a wall, and `.` is open.")
BORDERS = _edges("`#` is a border that is given, and `.` says nothing.")

LEGENDS = {
    "battleships": {
        "board": "`.` is an unknown cell and `~` is water. Any other symbol is part of a ship: "
        "`o` a whole ship of one cell; `^`, `v`, `<` and `>` the top, bottom, left and right end "
        "of a longer one; `+` a middle cell; `F`, `7`, `L` and `J` a bend of that shape; `?` any "
        "part. `fleet:` lists the ships. A length is a straight ship, which may lie across or "
        "down.",
        "answer": "Write `#` for each cell of a ship, shown or not, and `.` for water.",
    },
    "beacon": {
        "board": f"{EMPTY}, and `#` a wall. A capital is a target: R red, Y yellow, B blue, O "
        "orange, G green, P purple, W white, K dark. `supply:` is the number of beacons of each "
        "colour.",
        "answer": "Write `r`, `y` or `b` for a red, yellow or blue beacon, and `.` for any other "
        "cell, targets and walls too.",
    },
    "cave": NUMBERS | {"answer": "Write `#` for a wall, and `.` for a cell of the cave."},
    "countryroad": {"name": "Country Road"} | ROOMS | ROOM_NUMBERS | BORDERS,
    "fillomino": NUMBERS | BORDERS | {"answer": "Each entry is the size of that cell's region."},
    "flow": {
        "board": f"{EMPTY}, and a label is one end of a path.",
        "answer": "Each entry is the label of the path through that cell, or `.` if there is none.",
    },
    "futoshiki": GIVENS
    | {
        "across": "`<` says that the left cell is the smaller, `>` the right, and `.` nothing.",
        "down": "`^` says that the upper cell is the smaller, `v` the lower, and `.` nothing.",
    },
    "galaxies": {
        "board": "A dot may lie in a cell, on a side or on a corner, so the text has a line "
        "between each two rows, and an entry between each two columns: the cell rRcC is entry "
        "2C-1 of line 2R-1. `o` or `*` is a dot, `#` a cell in no region, and `.` is nothing.",
    },
    "hashi": {
        "board": "A number is an island, and `.` is water. Bridges run along rows and columns, "
        "over water only.",
        "lines": "Write a line for each pair of islands that you join: `r1c1-r1c3` for one bridge, "
        "or `r1c1=r1c3` for two.",
    },
    "heyawake": ROOMS | ROOM_NUMBERS | BORDERS | SHADED,
    "hitori": {"board": "Each entry is the number in that cell."} | SHADED,
    "kakuro": {
        "board": "`.` is a white cell, and anything else is a block. `17\\3` is a block with the "
        "sum 17 for the run below it, and 3 for the run to its right. Either may be left out, and "
        "`#` has neither. A run is a line of white cells, up to the next block or the edge.",
        "answer": "Write the digit of each white cell, and `.` for each block.",
    },
    "kenken": DIGITS
    | {
        "board": "The first grid shows the cages.",
        "targets": "An entry such as `12x` is the target and the operation of the cage in which it "
        "lies: `+` a sum, `x` a product, `-` the larger less the smaller, `/` the larger over the "
        "smaller. A number alone is a sum: in a cage of one cell, its digit.",
    },
    "kropki": GIVENS
    | _edges("`w` is a white dot, `b` a black one, and `.` no dot.")
    | {"box": "`box: AxB` cuts the grid into boxes of A rows by B columns, with no repeat in any."},
    "kurodoko": UNSHADED_NUMBERS,
    "lightup": {
        "name": "Light Up",
        "board": "`.` is an open cell, `#` a wall, and a number a wall with that number.",
        "answer": "Write `*` for a bulb, and `.` for any other cell, walls too.",
    },
    "lits": {"name": "LITS"} | ROOMS | SHADED,
    "masyu": {"board": f"{EMPTY}, `o` a white pearl, and `*` a black one."},
    "minesweeper": {
        "board": "`.` is a covered cell, `F` a flag, and `?` a safe cell whose number is not "
        "shown. `mines:`, if it is given, counts all the mines, flags too.",
        "answer": "Write `*` for a mine, flagged or not, and `.` for any other cell.",
    },
    "nonogram": {
        "board": "Under `rows` is the clue of each row, from top to bottom, and under `columns` "
        "that of each column, from left to right. `0` is a line with nothing filled. If there are "
        "colours, each length is followed by the letter of its colour.",
        "answer": "Write `.` for an empty cell, and `#` for a filled one or, if there are colours, "
        "the letter of its colour.",
    },
    "norinori": ROOMS | SHADED,
    "nurikabe": {
        "board": f"{EMPTY}, and a number is a cell of an island. The islands are the pieces that "
        "are left unshaded, and meet only at corners.",
        "answer": "Write `#` for a cell of the sea, and `.` for any other.",
    },
    "nurimisaki": {"board": f"{EMPTY}, `o` a circle, and a number a circle with that number."}
    | SHADED,
    "pursuit": WALLS
    | {
        "board": f"{EMPTY}, and `MX` is the monster on the exit. At each of its steps the monster "
        "goes one cell left or right, if that is open and nearer to you; or else one cell up or "
        "down, if that is; or else it stays. It catches you when you are in the same cell.",
        "answer": "Write your turns in order, with spaces between them: U, D, L or R for a step, "
        "and W to wait. For example, `R R W D`.",
        "move": r"(?i:[udlrw])",
    },
    "queens": {
        "board": "The grid shows the regions. A `.` is a blocked cell, which holds no crown.",
        "answer": "Write `*` for a crown, and `.` for any other cell.",
    },
    "ripple": {"name": "Ripple Effect"} | FILLED_ROOMS | HOLES,
    "rushhour": {
        "name": "Rush Hour",
        "board": f"{EMPTY}, and `x` a wall. The cells of a vehicle have its label. The red car is "
        "`A`, unless `target:` names another. It need only touch the right edge.",
        "answer": "Write the moves in order, with spaces between them. Each is a vehicle and the "
        "cells that it slides, with + for right or down, and - for left or up: `B+2 C-1`.",
        "move": r"\b(?i:[a-z0-9]{1,3}) ?[+-] ?[0-9]{1,3}\b",
    },
    "sashigane": {
        "board": f"{EMPTY}, `o` a circle, and a number a circle with that number. `^`, `v`, `<` "
        "and `>` are arrows that point up, down, left and right.",
    },
    "shakashaka": {
        "board": "`.` is a white cell, `#` a black one, and a number a black one with that number.",
        "answer": "For a triangle, write its black half: \u25e4 top left, \u25e5 top right, \u25e3 "
        "bottom left or \u25e2 bottom right. Write `.` for any other cell, black ones too.",
    },
    "shikaku": NUMBERS,
    "simpleloop": {"name": "Simple Loop", "board": "`.` is an open cell, and `#` a block."},
    "skyscrapers": GIVENS,
    "slant": {
        "board": "The text shows the corners of the cells, so it has a line and an entry more than "
        "the board: entry C of line R is the top left corner of the cell rRcC. `.` is no clue.",
        "answer": "Each entry is that cell's diagonal, `/` or `\\`.",
    },
    "slitherlink": NUMBERS,
    "sokoban": {
        "board": "`#` is a wall, `-` the floor, `.` a goal, `$` a crate, `*` a crate on a goal, "
        "`@` you, and `+` you on a goal.",
        "answer": "Write every step in order, with no spaces, as u, d, l or r, in capitals if it "
        "pushes a crate: `ulDDr`.",
        "move": r"(?i:[udlr])",
    },
    "sudoku": GIVENS
    | {
        "board": f"{GIVENS['board']} The boxes are square, unless `box: AxB` gives them A rows "
        "and B columns, or `regions:` takes their place.",
        "regions": "Cells with the same label are in one region.",
        "rules": "Each line above the grid with the name of a rule is one use of it: any numbers, "
        "and then its cells in order, from the bulb or circle if it has one. A clue outside the "
        "grid is in row or column 0, or the one after the last. `yes` means that it holds "
        "everywhere.",
    },
    "suguru": FILLED_ROOMS | HOLES,
    "tango": _edges("It is `=`, `x`, or `.` for no sign.")
    | {
        "board": f"{EMPTY}, `0` a sun, and `1` a moon.",
        "answer": "Write `0` for a sun and `1` for a moon, whether it was given or not.",
    },
    "tapa": {
        "board": f"{EMPTY}. Each digit of a clue is one length, so `23` is a run of 2 and a run "
        "of 3, with a gap between them. The ring is the eight cells around the clue.",
    }
    | SHADED,
    "tents": {
        "board": f"{EMPTY}, and `T` a tree. A tent goes in an empty cell that shares a side with "
        "its tree.",
        "answer": "Write `A` for a tent, and `.` for any other cell, trees too.",
    },
    "yajilin": {
        "board": f"{EMPTY}. A clue is a number and an arrow: `^` up, `v` down, `<` left, `>` "
        "right. A clue's cell is neither shaded nor on the loop.",
    }
    | SHADED,
    "yinyang": {
        "name": "Yin-Yang",
        "board": f"{EMPTY}, `o` a white stone, and `*` a black one.",
        "answer": "Write `o` for a white stone and `*` for a black one, whether it was given or "
        "not.",
    },
    "zip": WALLS
    | {
        "board": f"{EMPTY}, and a number is a stop. The path steps up, down, left or right.",
        "answer": "Each entry says when the path visits that cell: 1 for the first cell, 2 for the "
        "next, and so on for every cell. These are not the numbers of the stops.",
    },
}
