"""What a puzzle may say about its own generation: looser rules, aims, and the clues that can go."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from satpuzzle.core import Budget, Grid, Mask, PuzzleError
from satpuzzle.design.draft import Rng
from satpuzzle.design.drawn import Drawn
from satpuzzle.design.look import OPTIONS, Look, span
from satpuzzle.model import Bools, Model, geometry
from satpuzzle.model.edges import EdgeBools
from satpuzzle.model.pieces import Pieces
from satpuzzle.model.sites import LINKS, lattice
from satpuzzle.rows.literals import Literals

Reader: TypeAlias = Callable[[Drawn], Mapping[str, Any]]

LEEWAY = 0.3  # of an aim's standard deviation, were its Booleans independent
EASE_IN_DENSITY = 1.2


class Aim(NamedTuple):
    counted: Literals | Callable[[Drawn], Mask]
    share: float
    weight: float

    def missed_by(self, truths: Mask) -> float:
        wanted = self.share * truths.size
        leeway = 0.5 + LEEWAY * max(0, wanted * (1 - self.share)) ** 0.5
        return self.weight * float(max(0, abs(np.count_nonzero(truths) - wanted) - leeway))


class Hiding(NamedTuple):
    names: tuple[str, ...]
    leaving: int | None = None
    keeping: float = 0
    apart: float = 0
    liking: Mapping[int, float] = {}


def blanked(hidings: list[Hiding]) -> set[str]:
    """The fields in which a hidden clue leaves nothing."""
    return {name for each in hidings if each.leaving is None for name in each.names}


class Sketch(Model):
    """The model that a puzzle's `sketch` fills in. Answers are drawn from it to make boards of."""

    def __init__(self, board: Any, rng: Rng, budget: Budget, grade: str | None, look: Look) -> None:
        super().__init__(board, budget)
        self.grade, self.look = grade, look  # those asked for
        self._rng = rng
        self.aims: list[Aim] = []
        self.hidings: list[Hiding] | None = None
        self.clue_places: Bools | None = None

    def aim(
        self, counted: Bools | Callable[[Drawn], Mask], share: float, weight: float = 1
    ) -> None:
        """Prefer answers in which about this share of some Booleans is true.

        They are unknowns, or what a function finds in a drawn answer.
        """
        self.aims.append(
            Aim(counted.literals if isinstance(counted, Bools) else counted, share, weight)
        )

    def density(self, usual: float, counts: range | None = None) -> float:
        """Clues for each cell: as many as are asked for, or else about the usual; more if easy.

        A request for none of the `counts` is refused.
        """
        cells, wanted = math.prod(self.board.shape), self.look.clues
        usual *= 1 + EASE_IN_DENSITY * self.look.ease
        if self.look.pattern is not None:
            return max(1, int(self.look.pattern.sum())) / cells
        if wanted is None:
            return usual
        counts = range(1, cells + 1) if counts is None else counts
        if not (fitting := [count for count in counts if count in wanted]):
            board = "{}x{} {}".format(*self.board.shape, self.board.kind)
            limits = (
                span(counts) + f", in steps of {counts.step}" * (counts.step > 1) if counts else ""
            )
            raise PuzzleError(f"there is no {board}{self.look}: it can have {limits or 'none'}")
        return min(fitting, key=lambda count: abs(count - usual * cells)) / cells

    def places(self, marked: Bools) -> None:
        """Say where the clues are, or can be; or where regions have their borders.

        A symmetry or a pattern is then part of the rules, which is quicker than to anneal for it.
        """
        self.clue_places = marked

    @property
    def unmoved(self) -> Mask:
        """The cells that the symmetry leaves in place: a centre, or a mirror's line."""
        numbers = geometry.numbering(self.board.shape)
        stays = [turn.array(numbers) == numbers for turn in self.look.turns]
        return np.asarray(np.any([numbers < 0, *stays], axis=0))

    def hides(
        self,
        *names: str,
        leaving: int | None = None,
        keeping: float = 0,
        apart: float = 0,
        liking: Mapping[int, float] | None = None,
    ) -> None:
        """Only the fields that are named lose clues: those of each call before those of the next.

        A hidden clue is blank, or the code `leaving`. Clues stay in the share `keeping` of these
        fields' places, unless the grade needs fewer. The rest are weights, against chance's 1:
        for clues to stay `apart`, and by code a `liking` for those that stay.
        """
        hiding = Hiding(names, leaving, keeping, apart, liking or {})
        self.hidings = [*(self.hidings or ())] + [hiding] * bool(names)

    def lacks(self, asked: str, reason: str) -> None:
        """Refuse a grade that no board has; or `symmetry`, `clues` or `pattern`."""
        if asked == self.grade:
            raise PuzzleError(f"no {self.board.kind} has the grade {asked}: {reason}")
        look = {**self.look._asdict(), "symmetry": self.look.turns or None}
        if asked in OPTIONS and look[asked] is not None:
            raise PuzzleError(f"a {self.board.kind} cannot be generated with {asked}: {reason}")

    def long_loop(self, share: float, *, is_full: bool = False) -> None:
        """Aim for a loop through this share of the points; if it `is_full`, the rules want all."""
        points = self.edges.degree.size
        if is_full and points % 2:
            raise PuzzleError(f"no loop on a grid passes through all of {points} points")
        if not is_full and self.edges.size:
            self.aim(self.edges, share * points / self.edges.size)

    def rectangles(self, area: float, longest: int, singles: float = 0) -> EdgeBools:
        """Declare borders that part rectangles of about this area, with a share of single cells."""
        border = self.borders(self.board.shape)
        meeting = border.around_vertices[1:-1, 1:-1]
        goes_on = meeting[..., geometry.OPPOSITE]
        abuts = meeting[..., [1, 2, 3, 0]] & meeting[..., [3, 0, 1, 2]]
        self.require(meeting.implies(goes_on | abuts))
        for line in border.across, border.down.T:
            self.require(geometry.windows(line, 1, longest).any(axis=-1))
        walled = border.around_cells | ~geometry.neighbours(np.ones(self.board.shape, np.bool_))
        self.aim(walled[..., 0] & walled[..., 3], 1 / area)
        if singles or area < 3 or min(self.board.shape) < 3:
            self.aim(walled.all(axis=-1), singles)
        else:
            self.require(~walled.all(axis=-1))
        inner = max(0, 1 - 2 / area**0.5) ** 2 + 0.02
        self.aim(~walled.any(axis=-1), inner)  # or they would be strips
        return border

    def spanned(self, pieces: Pieces, used: Bools) -> Bools:
        """For each inner edge, whether a piece that is used lies on both its sides."""
        grid = lattice(pieces.shape, LINKS)
        keys = pieces.owner[:, None] * grid.count + grid.around_cells.reshape(-1, 4)[pieces.cell]
        is_edge = grid.around_cells.reshape(-1, 4)[pieces.cell] >= 0
        keys, sides = np.unique(keys[is_edge], return_counts=True)
        piece, edge = np.divmod(keys[sides == 2], max(grid.count, 1))
        return used[piece].sum(by=edge, groups=grid.count) > 0

    def latin_square(self) -> Grid:
        """Plain numbers from 1 to the longer side, at random, with none twice in a line."""
        side = max(self.board.shape)
        rows, columns, numbers = (self._rng.permutation(side) for _ in range(3))
        square = numbers[(rows[:, None] + columns) % side] + 1
        for _ in range(side * side if side > 2 else 0):
            # Two rows exchange a cycle of their numbers; and next time, two columns.
            square = square.T
            pair, cycle = self._rng.choice(side, 2, replace=False), [self._rng.integers(side)]
            following = square[pair[0]].argsort()[square[pair[1]] - 1]
            while following[cycle[-1]] != cycle[0]:
                cycle.append(following[cycle[-1]])
            square[np.ix_(pair, cycle)] = square[np.ix_(pair[::-1], cycle)]
        return np.asarray(square[: self.board.shape[0], : self.board.shape[1]])
