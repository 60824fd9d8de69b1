"""From a Model to CNF: presolve decides what it can, and the rest is lowered to clauses."""

from satpuzzle.compiler.compiled import CNF, CNFStats, compile
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.compiler.subjects import model_of
from satpuzzle.rows.runs import scratch_for_runs, settle_line

__all__ = ["CNF", "CNFStats", "Presolve", "compile", "model_of", "scratch_for_runs", "settle_line"]
