"""The extra rules that a Sudoku may have, in a module for each family."""

from encoders.numbers.sudoku.rules.base import Rule
from encoders.numbers.sudoku.rules.cages import Clone, ExtraRegion, Killer
from encoders.numbers.sudoku.rules.cells import (
    BoxIndexer,
    ColumnIndexer,
    Even,
    Maximum,
    Minimum,
    Odd,
    PencilMarks,
    Quadruple,
    RowIndexer,
)
from encoders.numbers.sudoku.rules.dots import (
    XV,
    Difference,
    NegativeRatio,
    NegativeXV,
    NonConsecutive,
    Ratio,
)
from encoders.numbers.sudoku.rules.everywhere import (
    AntiKing,
    AntiKnight,
    DisjointGroups,
    FallingDiagonal,
    RisingDiagonal,
)
from encoders.numbers.sudoku.rules.lines import (
    Between,
    Entropic,
    Modular,
    Nabner,
    Palindrome,
    Renban,
    SlowThermometer,
    Thermometer,
    Whispers,
)
from encoders.numbers.sudoku.rules.outside import LittleKiller, Sandwich, Skyscraper, XSum
from encoders.numbers.sudoku.rules.sum_lines import Arrow, DoubleArrow, RegionSum, Zipper

__all__ = [
    "XV",
    "AntiKing",
    "AntiKnight",
    "Arrow",
    "Between",
    "BoxIndexer",
    "Clone",
    "ColumnIndexer",
    "Difference",
    "DisjointGroups",
    "DoubleArrow",
    "Entropic",
    "Even",
    "ExtraRegion",
    "FallingDiagonal",
    "Killer",
    "LittleKiller",
    "Maximum",
    "Minimum",
    "Modular",
    "Nabner",
    "NegativeRatio",
    "NegativeXV",
    "NonConsecutive",
    "Odd",
    "Palindrome",
    "PencilMarks",
    "Quadruple",
    "Ratio",
    "RegionSum",
    "Renban",
    "RisingDiagonal",
    "RowIndexer",
    "Rule",
    "Sandwich",
    "Skyscraper",
    "SlowThermometer",
    "Thermometer",
    "Whispers",
    "XSum",
    "Zipper",
]
