"""Unknown Booleans on the edges of a grid."""

from typing import NamedTuple

import numpy as np

from satpuzzle.core import Ints, Mask
from satpuzzle.core.arrays import padded
from satpuzzle.model import geometry
from satpuzzle.model.claims import Plain
from satpuzzle.model.expressions import Bools, Integers, answer_bools
from satpuzzle.model.ledger import Ledger
from satpuzzle.model.sites import Lattice
from satpuzzle.rows.literals import FALSE, Literals


class EdgeBools(Bools):
    """One Boolean for each link or border, in one line: those across, and then those down."""

    def __init__(self, ledger: Ledger, literals: Literals, lattice: Lattice) -> None:
        super().__init__(ledger, Plain(literals))
        self.lattice, self._source = lattice, literals

    @property
    def across(self) -> Bools:
        """By row and column, the edges between a left and a right."""
        return self._at(self.lattice.numbers["across"])

    @property
    def down(self) -> Bools:
        """By row and column, the edges between an upper and a lower."""
        return self._at(self.lattice.numbers["down"])

    @property
    def around_cells(self) -> Bools:
        """Rows x columns x SIDES: each cell's edges up, right, down and left."""
        return self._at(self.lattice.around_cells)

    @property
    def around_vertices(self) -> Bools:
        """The same for each vertex, of which there is one more row and column."""
        return self._at(self.lattice.around_vertices)

    @property
    def onward(self) -> Bools:
        """Rows x columns x SIDES: the edge that carries each of a cell's edges straight on."""
        return geometry.onward(self.around_cells)

    @property
    def degree(self) -> Integers:
        """How many lines meet at each cell, for links; or at each vertex, for borders."""
        return self._at(self.lattice.around_ends).sum(axis=-1)

    def _at(self, numbers: Ints) -> Bools:
        return answer_bools(self.ledger, padded(self.literals, FALSE).take(numbers))


class Bridges(NamedTuple):
    """Straight lines between some cells. All the links of one are the same unknown."""

    joined: EdgeBools  # by link, whether a bridge runs along it
    doubled: EdgeBools  # and whether a second does
    built: Bools  # by pair of facing cells, whether a bridge joins them
    ends: Ints  # and the numbers of those two cells


def spans_between(ends: Mask) -> tuple[Ints, Ints]:
    """By link, the number of the facing pair that it lies between, or -1; and pairs x 2 cells."""
    numbers, spans, pairs, count = geometry.numbering(ends.shape), [], [], 0
    for is_end, cells in (ends, numbers), (ends.T, numbers.T):
        passed = is_end.cumsum(axis=1)
        is_between = (passed > 0) & (passed < passed[:, -1:])
        opens = is_end & is_between
        spans.append(np.where(is_between, opens.cumsum().reshape(opens.shape) + count - 1, -1))
        pairs.append(np.array([cells[opens], cells[is_end & (passed > 1)]]).T)
        count += len(pairs[-1])
    return np.concatenate([spans[0][:, :-1], spans[1].T[:-1]], axis=None), np.concatenate(pairs)
