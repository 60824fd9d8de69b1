"""Sudoku, with any box shape, irregular regions, diagonals and extra rules."""

from encoders.numbers.sudoku import rules
from encoders.numbers.sudoku.board import Sudoku
from encoders.numbers.sudoku.rules import *

__all__ = ["Sudoku"]
__all__ += rules.__all__
