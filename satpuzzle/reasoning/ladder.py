"""The interface through which a puzzle names its techniques or its tiers.

A puzzle's `ladder.py` (or its class) has an attribute `ladder`: an instance of a subclass of
`Ladder` or of `Tiers`.
"""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from satpuzzle.core import Budget, Mask
from satpuzzle.model import Solution


class Evidence(NamedTuple):
    """What grading has learnt of a uniquely solvable board before it asks the ladder."""

    solution: Solution
    level: str  # one of LEVELS
    effort: float  # from 0: orders the boards of one level, for any puzzle


class Assessment(NamedTuple):
    """What a ladder says of a uniquely solvable board."""

    technique: str | None  # the lowest rung that suffices, if any does
    score: float | None = None  # from 0, to order boards within a level in place of the effort
    measures: Mapping[str, Any] = MappingProxyType({})  # ready for JSON
    weight: float = 0.0  # for the rating: of the hardest technique, from 0; 1 more is twice as hard


class Deduction(NamedTuple):
    """One use of a technique. Masks are rows x columns x values, like `possible`.

    A hint cites the constraints that speak only of candidates in `scope`. They must be enough to
    prove the step, given that the candidates of `relies_on` that were impossible are so.
    """

    rung: str
    sentence: str  # the argument, without a capital or a full stop; the hint adds its outcome
    ruled_out: Mask
    scope: Mask | Mapping[str, Mask]  # or one for each rule, by name; rows x columns will do
    relies_on: Mask | None = None  # by default, the whole scope


class Ladder:
    """Named techniques, weakest first. A subclass sets `rungs` and writes `finishes`.

    The `rungs` argument of a method lists those that may be used, in order: ablation leaves some
    out. Methods are deterministic, and call `budget.check()` between long stretches of work.
    """

    rungs: tuple[str, ...] = ()  # none may share a name with a level
    # Whether `deduce` is asked even before propagation, with nothing ruled out but by the marks.
    # A deduction that decides a cell there and then is the hint.
    leads = False

    def finishes(self, board: Any, rungs: tuple[str, ...], budget: Budget) -> bool:
        """Whether these techniques alone reach a solution, which is then the only one.

        The board may be ambiguous or unsolvable. Generation calls this for every clue it removes.
        """
        raise NotImplementedError

    def assess(
        self, board: Any, evidence: Evidence, rungs: tuple[str, ...], budget: Budget
    ) -> Assessment:
        """The lowest rung that suffices. Override it to add a score or measures."""
        for height, rung in enumerate(rungs, 1):
            if self.finishes(board, rungs[:height], budget):
                return Assessment(rung)
        return Assessment(None)

    def deduce(self, board: Any, possible: Mask, budget: Budget) -> Deduction | None:
        """For hints, the easiest step that rules something out, where propagation has stalled.

        `possible` is rows x columns x values (0 and 1 for yes/no cells), and holds a solution.
        Given None, the hint looks for a contradiction of its own.
        """
        return None

    def rung_for(self, level: str, rules: Collection[str]) -> str | None:
        """The name for a step that a hint found by itself, at this level.

        `rules` names those that the step found running out of ways to be met: a hidden single
        presses a row's rule, and a naked single a cell's. Given None, a hint asks again with all
        the rules that the step uses.
        """
        return None


class Tiers(Ladder):
    """Rungs that are classes of board and not techniques. A subclass writes only `assess`.

    A board is within a tier when it is unique and `assess` names that tier or a lower one. If the
    tier named is switched off, the board takes the next one above.
    """
