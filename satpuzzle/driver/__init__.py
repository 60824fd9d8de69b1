"""The questions that can be asked of any board, and the SAT solvers that answer them."""

from satpuzzle.driver.backbone import forced
from satpuzzle.driver.candidates import Candidates, candidates
from satpuzzle.driver.cores import clash
from satpuzzle.driver.counting import count
from satpuzzle.driver.forced_results import Forced
from satpuzzle.driver.marginals import Marginals, marginals
from satpuzzle.driver.queries import check, compile, solutions, solve
from satpuzzle.driver.results import Count, Status, Verdict
from satpuzzle.driver.verification import verify
from satpuzzle.sat.solvers import SOLVERS
from satpuzzle.sat.stats import Stats

__all__ = [
    "SOLVERS",
    "Candidates",
    "Count",
    "Forced",
    "Marginals",
    "Stats",
    "Status",
    "Verdict",
    "candidates",
    "check",
    "clash",
    "compile",
    "count",
    "forced",
    "marginals",
    "solutions",
    "solve",
    "verify",
]
