"""From a Model to CNF: presolve decides what it can, and the rest is lowered to clauses."""

from satpuzzle.compiler.compiled import CNF, CNFStats
from satpuzzle.compiler.subjects import model_of

__all__ = ["CNF", "CNFStats", "model_of"]
