"""Minesweeper: numbers count the mines around them."""

from encoders.placement.minesweeper.board import Minesweeper
from encoders.placement.minesweeper.deals import Deal, deal
from encoders.placement.minesweeper.odds import probabilities
from encoders.placement.minesweeper.reduction import (
    GADGETS,
    Gadget,
    from_circuit,
    from_formula,
    gadget,
)

__all__ = [
    "GADGETS",
    "Deal",
    "Gadget",
    "Minesweeper",
    "deal",
    "from_circuit",
    "from_formula",
    "gadget",
    "probabilities",
]
