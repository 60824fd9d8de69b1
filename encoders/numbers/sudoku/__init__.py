"""Sudoku, with any box shape, irregular regions and diagonals."""

from encoders.numbers.sudoku.board import Sudoku

__all__ = ["Sudoku"]
