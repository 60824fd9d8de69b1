"""Named rules, and the constraints that are posted under them in bulk."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np

from satpuzzle.core import Cell, Grid, Ints, Mask
from satpuzzle.core.arrays import padded
from satpuzzle.model import graphs, paths
from satpuzzle.model.arraylike import Expression
from satpuzzle.model.claims import Plain
from satpuzzle.model.edges import EdgeBools
from satpuzzle.model.expressions import Bools, Integers, any_of, as_bools
from satpuzzle.model.islands import islands, post_symmetric
from satpuzzle.model.ledger import Ledger, misuse
from satpuzzle.model.operands import as_lines, checked_mask
from satpuzzle.model.pen import Heading, Pen
from satpuzzle.model.pieces import Pieces
from satpuzzle.model.sites import FENCES, LINKS
from satpuzzle.model.solution import Solution
from satpuzzle.rows import runs as runs_rows
from satpuzzle.rows.literals import FALSE, TRUE
from satpuzzle.rows.writer import UNBOUNDED

Cuts: TypeAlias = Callable[[Solution], Any]

_any_of = any_of


class Rule:
    """A name and a sentence, under which constraints are posted.

    Each method posts one constraint for every index of its array but the axis that it counts
    along. `where` masks the leading axes. In the sentence, `{0}`, `{1}`, ... are a constraint's
    indices from 1, `{cell}` is its cell, `{edge}` its pair of cells, `{lo}` and `{hi}` are its
    bounds, and `{s}` ends a plural unless the count is 1. A function of the indices, from 0, may
    supply the sentence. Rows with the same sentence are one `Reason`.
    """

    def __init__(self, ledger: Ledger, heading: Heading, lazy: list[tuple[Pen, Cuts]]) -> None:
        self._ledger, self._heading, self._lazy = ledger, heading, lazy
        ledger.latest = heading.name

    def holds(self, constraints: Any, *, where: Mask | None = None) -> None:
        """Every one of the Booleans is true. Without `where`, they may be a list of any shapes."""
        if not isinstance(constraints, Expression):
            if where is None and _is_assorted(constraints):
                for each in constraints:
                    self.holds(each)
                return
            if self._ledger.has_lent_numbers and np.asarray(constraints).dtype == bool:
                raise self._misuse(
                    "this holds no unknown, for literals in an array of integers are only numbers: "
                    "build the array with np.stack, np.where or np.full(shape, sp.FALSE)"
                )
        claim = self._own(constraints).claim
        claim.post(self._pen(claim.shape, where), True)

    def between(
        self,
        lo: Any,
        hi: Any,
        literals: Any,
        *,
        axis: int = -1,
        where: Mask | None = None,
        by: Ints | None = None,
    ) -> None:
        """From `lo` to `hi` of the Booleans along `axis` are true.

        With `by`, an array of group numbers shaped like the Booleans, each group is counted
        instead; those with a negative number are in none.
        """
        counted = self._lines(literals) if by is None else self._own(literals)
        if by is not None and where is not None:
            raise self._misuse("give by= or where=, not both")
        groups = max(np.size(bound) * np.ndim(bound) for bound in (lo, hi)) if by is not None else 0
        total = counted.sum(axis) if by is None else counted.sum(by=by, groups=groups)
        bounded = total == lo if lo is hi else total.between(lo, hi)
        if bounded.shape != total.shape:
            raise self._misuse(f"the bounds must fit the shape of the counts, {total.shape}")
        self.holds(bounded, where=where)

    def exactly(self, count: Any, literals: Any, **options: Any) -> None:
        self.between(count, count, literals, **options)

    def at_most(self, count: Any, literals: Any, **options: Any) -> None:
        self.between(0, count, literals, **options)

    def at_least(self, count: Any, literals: Any, **options: Any) -> None:
        self.between(count, UNBOUNDED, literals, **options)

    def either(self, *terms: Any, any_of: Any = None, where: Mask | None = None) -> None:
        """At each index one of the terms is true, or a Boolean on the last axis of `any_of`."""
        parts = list(map(self._term, terms))
        if any_of is not None:
            parts.append(self._lines(any_of).any(axis=-1))
        self.holds(_any_of(parts), where=where)

    def implies(
        self, premise: Any, *conclusions: Any, any_of: Any = None, where: Mask | None = None
    ) -> None:
        """Where the premise is true (all of it, if a tuple), so is one of the conclusions."""
        premises = map(self._term, premise if isinstance(premise, tuple) else (premise,))
        self.either(*(~term for term in premises), *conclusions, any_of=any_of, where=where)

    def same(self, first: Any, second: Any, *, where: Mask | None = None) -> None:
        """At each index the two are both true or both false."""
        self.holds(self._own(first) == self._own(second), where=where)

    def one_or_none(self, flags: Any, *, by: Ints) -> Bools:
        """Each group has one true Boolean at most. Returns, by group, whether it has one.

        There is a further entry, false, for the group number -1.
        """
        own = self._own(flags)
        if by.dtype.kind != "i" or by.shape[by.ndim - own.ndim :] != own.shape:
            raise self._misuse(f"by= is an array of group numbers of shape {own.shape}")
        numbers = np.arange(by.max(initial=-1) + 1)
        none = self._ledger.fresh(len(numbers))
        chosen = np.empty(by.shape, np.int32)
        chosen[...] = own.literals
        groups = np.concatenate([by.ravel(), numbers])
        label = self._pen(numbers.shape, None)
        self._ledger.grouped(1, 1, np.concatenate([chosen.ravel(), none]), groups, label)
        return Bools(self._ledger, Plain(padded(-none, FALSE)))

    def runs(self, lines: Any, runs: Sequence[Sequence[tuple[int, int]]]) -> None:
        """Each line shows its runs, given as (length, symbol), in order, and symbol 0 elsewhere.

        `lines` is lines x cells x symbols, with exactly one symbol true in a cell. Runs of one
        symbol have a gap between them.
        """
        literals = self._own(lines).literals
        if literals.ndim != 3 or len(literals) != len(runs):
            raise self._misuse(
                "runs takes lines x cells x symbols, and a list of runs for each line"
            )
        every, symbols = (run for line in runs for run in line), literals.shape[-1]
        if not symbols or not all(length > 0 and 0 < symbol < symbols for length, symbol in every):
            raise self._misuse(f"a run is a length from 1, and a symbol from 1 to {symbols - 1}")
        self._pen(literals.shape[:1], None).add(runs_rows.rows(literals, runs, TRUE))

    def connected(self, nodes: Any, edges: Any = None, **options: Any) -> None:
        """The true cells are in one piece. See `sp.connected`."""
        self.holds(graphs.connected(nodes, edges, **options))

    def loop(self, edges: Any, ends: Any = None, *, optional: bool = False) -> None:
        """The true edges make one loop."""
        self.holds(graphs.loop(edges, ends, optional=optional))

    def acyclic(self, edges: Any, ends: Any = None) -> None:
        """The true edges hold no loop. `ends` has each edge's two node numbers on its last axis."""
        self.holds(graphs.acyclic(self._own(edges), ends))

    def islands(self, land: Any, sizes: Any, *, ends: Any = None) -> None:
        """Each piece of land holds one clue, which is its size. The sentence may use `{size}`."""
        self.holds(islands(land, sizes, ends=ends))

    def regions(self, borders: Any, sizes: Any = None, *, ends: Any = None) -> None:
        """The true borders part the cells into regions, maybe of given sizes."""
        self.holds(graphs.regions(borders, sizes, ends=ends))

    def unequal_regions(self, borders: EdgeBools, most: int) -> Integers:
        """The borders part regions, and no two of one size touch.

        Returns the size of each cell's region, with `most` + 1 for any that is larger.
        """
        return graphs.unequal_regions(self._pen((), None), self._borders(borders), most)

    def symmetric_regions(self, borders: EdgeBools, centres: Ints, where: Mask) -> None:
        """The cells of `where` are in regions, one for each centre, that a half turn leaves alone.

        `centres` lists (row, column) in half cells: (0, 1) lies between the first two cells.
        """
        post_symmetric(self._pen((), None), self._borders(borders), centres, where)

    def tiling(
        self, borders: EdgeBools, pieces: Pieces | Iterable[Iterable[Cell]], noun: str = "piece"
    ) -> Bools:
        """The regions are among these pieces. Returns which are. Hints call one a `noun`."""
        shape = self._borders(borders).lattice.shape
        listed = pieces if isinstance(pieces, Pieces) else Pieces.listed(shape, pieces)
        if listed.shape != shape:
            raise self._misuse(f"these pieces are for the shape {listed.shape}, not {shape}")
        return Bools(self._ledger, Plain(listed.post_tiling(self._pen(shape, None), borders, noun)))

    def covers(self, cells: Any, pieces: Pieces, noun: str = "piece") -> Bools:
        """Some of the pieces cover just the true cells, once each. Returns which are used.

        If the cells have a last axis, it is by the sort of piece that covers them.
        """
        own = self._own(cells)
        if own.shape[:2] != pieces.shape or own.ndim > 3:
            raise self._misuse(f"the cells to cover must have the shape {pieces.shape}")
        return Bools(
            self._ledger, Plain(pieces.post_cover(self._pen(own.shape, None), own.literals, noun))
        )

    def overlaps_none(self, used: Bools, pieces: Pieces) -> None:
        """No two of the pieces that are used share a cell."""
        count, pen = pieces.shape[0] * pieces.shape[1], self._pen(pieces.shape, None)
        literals = self._own(used).literals[pieces.owner]
        self._ledger.grouped(np.zeros(count, np.int32), 1, literals, pieces.cell, pen)

    def passes(self, links: EdgeBools, cells: Any = None, *, where: Mask | None = None) -> Bools:
        """A line goes through just the true cells, and misses the others.

        Without `cells` it may choose, and those are returned; true outside `where`.
        """
        used = None if cells is None else self._own(cells).literals
        pen = self._pen(self._links(links).lattice.shape, where)
        return Bools(self._ledger, Plain(paths.post_passing(pen, links, used)))

    def can_fill(self, is_end: Mask) -> None:
        """Paths between these ends could visit every cell, going by a chessboard's colours."""
        paths.post_parity(self._pen((), None), is_end)

    def keeps_apart(self, links: EdgeBools, labels: Grid) -> Bools:
        """No path joins different labels, which count from 1. Returns each cell's, in bits."""
        code = paths.post_labels(self._pen((), None), self._links(links), labels)
        return Bools(self._ledger, Plain(code))

    def in_order(self, links: EdgeBools, stops: Grid) -> None:
        """One path, from stop 1 to the last, meets the stops in order. Other cells hold 0."""
        paths.post_order(self._pen((), None), self._links(links), stops)

    def lazy(self, cuts: Cuts) -> None:
        """A rule that a function judges. Given a candidate answer, it returns or yields *cuts*:
        constraints that every solution meets and this candidate does not. None means it is right.
        """
        if not callable(cuts):
            raise self._misuse("a lazy rule is a function from a candidate answer to constraints")
        self._lazy.append((self._pen((), None), cuts))

    def _pen(self, shape: tuple[int, ...], where: Any) -> Pen:
        if where is not None:
            where = checked_mask(where, shape, self._ledger)
        return Pen(self._ledger, self._heading, shape, where)

    def _own(self, value: Any) -> Bools:
        """Booleans of this model. As in DIMACS, a factor of -1 negates one."""
        ledger = self._ledger
        ledger.latest = self._heading.name
        if isinstance(value, Bools) and value.ledger is ledger:
            return value
        if isinstance(value, Integers) and (signed := value.linear.signed()) is not None:
            value = Bools(value.ledger, Plain(signed))
        bools = as_bools(value, ledger)
        if bools.ledger not in (ledger, None):
            raise self._misuse("these unknowns belong to another model: declare them in this one")
        return bools

    def _lines(self, value: Any) -> Bools:
        self._ledger.latest = self._heading.name
        if not (lines := self._own(as_lines(value))).ndim:
            raise self._misuse("there is no axis to count along: give an array or a list")
        return lines

    def _term(self, value: Any) -> Bools:
        if isinstance(value, list | tuple | set):
            advice = "write either(a, b) or (a | b) for one of them, and (a & b) for both"
            raise self._misuse(f"a list here could mean 'and' or 'or': {advice}")
        return self._own(value)

    def _links(self, links: Any) -> EdgeBools:
        if not isinstance(self._own(links), EdgeBools) or links.lattice.sites != LINKS:
            raise self._misuse("a path runs along the links that model.links gives")
        found: EdgeBools = links
        return found

    def _borders(self, borders: Any) -> EdgeBools:
        if not isinstance(self._own(borders), EdgeBools) or borders.lattice.sites == FENCES:
            raise self._misuse("regions lie between the inner borders that model.borders gives")
        found: EdgeBools = borders
        return found

    def _misuse(self, message: str) -> Exception:
        self._ledger.latest = self._heading.name
        return misuse(self._ledger, message)


def _is_assorted(constraints: Any) -> bool:
    """Whether they must be posted one by one, having no common shape or no literals."""
    if not isinstance(constraints, list | tuple):
        return isinstance(constraints, Iterator)
    return any(not isinstance(each, Bools) or each.claim.depth or each.ndim for each in constraints)


def quoted(text: str) -> str:
    """A user's text, made safe to put in a rule's sentence."""
    return text.replace("{", "{{").replace("}", "}}")
