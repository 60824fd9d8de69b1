"""The JSON in which f-puzzles holds a variant Sudoku."""

from encoders.numbers.sudoku.fpuzzles.keys import KEYS
from encoders.numbers.sudoku.fpuzzles.reading import is_puzzle, read
from encoders.numbers.sudoku.fpuzzles.writing import write

__all__ = ["KEYS", "is_puzzle", "read", "write"]
