"""What every stage needs: errors, time budgets, compiled kernels and safe file writing."""

from satpuzzle.core import palette
from satpuzzle.core.arrays import Cell, Grid, Ints, Mask, cell_name, cells_of
from satpuzzle.core.budget import Budget
from satpuzzle.core.errors import BoardError, ModelError, PuzzleError, Undecided, Unsolvable
from satpuzzle.core.files import write_atomically
from satpuzzle.core.jit import helper as helper
from satpuzzle.core.jit import kernel as kernel
from satpuzzle.core.parallel import batch

__all__ = [
    "BoardError",
    "Budget",
    "Cell",
    "Grid",
    "Ints",
    "Mask",
    "ModelError",
    "PuzzleError",
    "Undecided",
    "Unsolvable",
    "batch",
    "cell_name",
    "cells_of",
    "palette",
    "write_atomically",
]
