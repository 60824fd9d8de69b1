"""Unknown Booleans on the edges of a grid."""

from satpuzzle.core import Ints
from satpuzzle.core.arrays import padded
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
    def degree(self) -> Integers:
        """How many lines meet at each cell, for links; or at each vertex, for borders."""
        return self._at(self.lattice.around_ends).sum(axis=-1)

    def _at(self, numbers: Ints) -> Bools:
        return answer_bools(self.ledger, padded(self.literals, FALSE).take(numbers))
