"""Generating Tango: strip givens and marks from a full board."""

from collections.abc import Iterator

import numpy as np

import satpuzzle as sp
from encoders.shading.tango.board import BLANK, DIFFERENT, NO_MARK, SAME, Tango
from satpuzzle import geometry

GIVEN = 0.3  # of the cells, to start with
MARKED = 0.7  # of the edges between cells that are not given


class TangoRecipe(sp.Recipe):
    sizes = range(2, 41, 2)
    usual_size = (6, 6)
    usual_symmetries = "rotational", "rotational", "rotational", "quarter"
    generosity = 0.08

    def configure(self, marks: bool = True, distinct_lines: bool = False) -> None:
        """Without `marks` there are only givens, as in Binairo."""
        self.marks, self.clued = marks, () if marks else ("givens",)
        self.empty = Tango(np.full(self.shape, BLANK), distinct_lines=distinct_lines)
        if self.grade in ["mark", "equal-pair"] * (not marks) + ["distinct"] * (not distinct_lines):
            needed = "distinct_lines" if self.grade == "distinct" else "marks"
            raise sp.PuzzleError(f"a board of grade {self.grade} needs the option {needed}")
        short, long = sorted(self.shape)
        if self.empty.distinct_lines and long > {2: 2, 4: 6, 6: 14, 8: 34}.get(short, long):
            raise sp.PuzzleError(f"there are not {long} different lines of length {short}")

    def plant(self, rng: sp.Rng, budget: sp.Budget) -> sp.Draft | None:
        solution = sp.sample(self.empty, rng, budget)
        if solution is None:
            return None
        if not self.marks:
            return _draft(self.empty, solution, marks=False)
        if not (draft := _draft(self.empty, solution, marks=True).styled(self.look)):
            return None
        is_given = self.look.evened(rng.random(self.shape)) < GIVEN
        is_given = is_given if self.look.pattern is None else self.look.pattern
        # A mark beside a given is only another given, so it starts with none such.
        apart = {name: ~(a | b) for name, (a, b) in geometry.edges(is_given).items()}
        is_marked = rng.random(len(draft.shown))[draft.groups] < MARKED
        shown = draft.flat({"givens": is_given, **apart})
        shown[is_given.size :] &= is_marked[is_given.size :]
        return draft.showing(shown)

    def reopen(self, board: Tango, answer: sp.Solution) -> sp.Draft:
        return _draft(board, answer, marks=bool(board.edges.any()), shown=board)

    @classmethod
    def variants(cls, board: Tango) -> Iterator[Tango]:
        yield from sp.dihedral(board)
        swapped = np.where(board.givens == BLANK, BLANK, 1 - board.givens)
        yield from sp.dihedral(board.replace(givens=swapped))


def _clues(grid: sp.Grid) -> dict[str, sp.Grid]:
    edges = geometry.edges(grid).items()
    return {"givens": grid} | {name: np.where(a == b, SAME, DIFFERENT) for name, (a, b) in edges}


def _draft(
    board: Tango, solution: sp.Solution, *, marks: bool, shown: Tango | None = None
) -> sp.ClueDraft:
    hidden = {"givens": BLANK, "across": NO_MARK, "down": NO_MARK} if marks else {"givens": BLANK}
    clues = _clues(solution.grid) if marks else {"givens": solution.grid}

    def tells(rival: sp.Solution) -> dict[str, sp.Mask]:
        return {name: _clues(rival.grid)[name] != ours for name, ours in clues.items()}

    draft = sp.ClueDraft(board.replace(**clues), solution, hidden, tells, shown)
    draft.is_plain = board.is_encoded_evenly
    return draft


recipe = TangoRecipe
