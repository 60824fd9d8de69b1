"""Formulas and circuits as Minesweeper positions, after Kaye."""

from encoders.placement.minesweeper.reduction.circuits import from_circuit, from_formula
from encoders.placement.minesweeper.reduction.gadgets import GADGETS, Gadget, gadget

__all__ = ["GADGETS", "Gadget", "from_circuit", "from_formula", "gadget"]

reduction = from_formula
