"""The gadgets as 7x7 tiles, whose borders overlap when they are laid side by side.

A border holds only numbers. A signal passes through the middle of a side, its port. Each tile is
drawn as if one covered cell lay just outside each port: at an input that cell is a mine when the
signal is true, and at an output when it is false.
"""

from typing import NamedTuple


class Tile(NamedTuple):
    drawing: str
    inputs: str  # sides, out of N, E, S and W
    outputs: str


# The two terminators. The second covered cell along the flow is a mine when the signal is true.
SOURCE = Tile(
    """
    0 0 0 0 0 0 0
    0 0 1 1 1 0 0
    0 0 2 F 3 1 1
    0 0 3 F . . 1
    0 0 2 F 3 1 1
    0 0 1 1 1 0 0
    0 0 0 0 0 0 0
    """,
    "",
    "E",
)
SINK = Tile(
    """
    0 0 0 0 0 0 0
    0 0 1 1 1 0 0
    1 1 3 F 2 0 0
    1 . . F 3 0 0
    1 1 3 F 2 0 0
    0 0 1 1 1 0 0
    0 0 0 0 0 0 0
    """,
    "W",
    "",
)
WIRE = Tile(
    """
    0 0 0 0 0 0 0
    0 0 0 0 0 0 0
    1 1 1 1 1 1 1
    1 . . 1 . . 1
    1 1 1 1 1 1 1
    0 0 0 0 0 0 0
    0 0 0 0 0 0 0
    """,
    "W",
    "E",
)
BEND = Tile(
    """
    0 0 0 0 0 0 0
    0 0 1 1 1 0 0
    1 1 2 F 2 1 0
    1 . . 3 F 1 0
    1 1 2 . 2 1 0
    0 0 1 . 1 0 0
    0 0 1 1 1 0 0
    """,
    "W",
    "S",
)
SPLITTER = Tile(
    """
    0 0 0 0 0 0 0
    0 0 1 2 3 2 1
    1 1 2 F F F 2
    1 . . 4 6 . 3
    1 1 2 . F F 2
    0 0 1 . 3 2 1
    0 0 1 1 1 0 0
    """,
    "W",
    "ES",
)
CROSSOVER = Tile(
    """
    0 0 1 2 3 2 1
    0 0 1 . F F 1
    1 1 2 . . 3 2
    1 . . 3 4 . 2
    1 1 2 . F F 2
    0 0 1 . 3 2 1
    0 0 1 1 1 0 0
    """,
    "WN",
    "ES",
)
NOT = Tile(
    """
    0 0 0 0 0 0 0
    1 1 2 1 2 1 1
    2 F 3 F 3 F 2
    3 . 5 . 5 . 3
    2 F 3 F 3 F 2
    1 1 2 1 2 1 1
    0 0 0 0 0 0 0
    """,
    "W",
    "E",
)
AND = Tile(
    """
    1 1 2 2 2 1 0
    1 F 3 . F 2 0
    2 3 . . F 3 1
    2 . . 6 . . 1
    2 F F F 2 1 1
    1 2 3 2 1 0 0
    0 0 0 0 0 0 0
    """,
    "WN",
    "E",
)
OR = Tile(
    """
    1 1 2 2 2 1 0
    1 F 2 . F 2 0
    2 2 . . F 3 1
    2 . . 4 . . 1
    2 F F F 2 1 1
    1 2 3 2 1 0 0
    0 0 0 0 0 0 0
    """,
    "WN",
    "E",
)
XOR = Tile(
    """
    0 1 2 3 2 1 0
    1 3 F . F 3 1
    2 F F 7 F F 2
    2 . . F . . 2
    2 3 . . . 3 2
    1 F 3 F 3 F 1
    1 1 2 1 2 1 1
    """,
    "WN",
    "E",
)
TRUE = Tile("0000000\n" * 7, "", "E")
FALSE = Tile("0000000\n" * 2 + "0000001\n" * 3 + "0000000\n" * 2, "", "E")
