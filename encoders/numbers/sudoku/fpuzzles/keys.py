"""Each rule's key and form, and what the site takes for granted where a key is left out."""

from collections.abc import Iterable

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku import rules
from encoders.numbers.sudoku.fpuzzles.forms import (
    AREA,
    ARROW,
    CAGE,
    CELL,
    CLONE,
    DIAGONAL,
    LINES,
    OUTSIDE,
    QUADRUPLE,
    XV,
    Form,
)
from encoders.numbers.sudoku.rules import Rule

NOTES = {"title": "title", "author": "author", "ruleset": "rules"}

# By key, a rule and its form; None for a switch.
KEYS: dict[str, tuple[type[Rule], Form | None]] = {
    "diagonal+": (rules.RisingDiagonal, None),
    "diagonal-": (rules.FallingDiagonal, None),
    "antiknight": (rules.AntiKnight, None),
    "antiking": (rules.AntiKing, None),
    "disjointgroups": (rules.DisjointGroups, None),
    "nonconsecutive": (rules.NonConsecutive, None),
    "killercage": (rules.Killer, CAGE),
    "extraregion": (rules.ExtraRegion, AREA),
    "clone": (rules.Clone, CLONE),
    "thermometer": (rules.Thermometer, LINES),
    "palindrome": (rules.Palindrome, LINES),
    "betweenline": (rules.Between, LINES),
    "arrow": (rules.Arrow, ARROW),
    "difference": (rules.Difference, AREA),
    "ratio": (rules.Ratio, AREA),
    "xv": (rules.XV, XV),
    "odd": (rules.Odd, CELL),
    "even": (rules.Even, CELL),
    "minimum": (rules.Minimum, CELL),
    "maximum": (rules.Maximum, CELL),
    "quadruple": (rules.Quadruple, QUADRUPLE),
    "sandwichsum": (rules.Sandwich, OUTSIDE),
    "littlekillersum": (rules.LittleKiller, DIAGONAL),
}
# The site knows these only through a script, so they travel with a drawing of themselves.
ADDED: dict[str, tuple[type[Rule], Form | None]] = {
    "renban": (rules.Renban, LINES),
    "whispers": (rules.Whispers, LINES),
    "entropicline": (rules.Entropic, LINES),
    "modularline": (rules.Modular, LINES),
    "nabner": (rules.Nabner, LINES),
    "regionsumline": (rules.RegionSum, LINES),
    "zipperline": (rules.Zipper, LINES),
    "doublearrow": (rules.DoubleArrow, LINES),
    "slowthermometer": (rules.SlowThermometer, LINES),
    "rowindexer": (rules.RowIndexer, AREA),
    "columnindexer": (rules.ColumnIndexer, AREA),
    "boxindexer": (rules.BoxIndexer, AREA),
    "xsum": (rules.XSum, OUTSIDE),
    "skyscraper": (rules.Skyscraper, OUTSIDE),
}
KEYS |= ADDED
KEY_OF = {cls: key for key, (cls, _) in KEYS.items()}


def negative_ratio(found: Iterable[Rule]) -> Rule:
    """The ratios that the black dots have are barred elsewhere; with no dots, 2 is."""
    return rules.NegativeRatio((), *{r.number for r in found if isinstance(r, rules.Ratio)})


def usual_labels(side: int, box: tuple[int, int]) -> sp.Ints:
    return np.add.outer(np.arange(side) // box[0] * box[0], np.arange(side) // box[1])
