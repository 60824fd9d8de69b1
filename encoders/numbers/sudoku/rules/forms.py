"""The two forms that most rules take: a relation between pairs of cells, and sums that balance."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku.rules.base import NONE, SEVERAL, Desk, Rule, Setting

Pair: TypeAlias = tuple[sp.Cell, sp.Cell]


class PairRule(Rule):
    """Each of its `pairs` of cells holds digits that it `allows`."""

    cell_counts, number_counts, is_symmetric = SEVERAL, NONE, True
    of_pair: ClassVar[str] = ""  # for a rule of the whole board: what it says of two cells

    def pairs(self, board: Setting) -> Iterable[Pair]:
        return zip(self.cells, self.cells[1:], strict=False)

    def allows(self, one: sp.Ints, other: sp.Ints, side: int) -> Any:
        """For plain arrays of digits. It may read the rule's numbers, but not its cells."""
        raise NotImplementedError

    @classmethod
    def post(cls, desk: Desk, rules: Sequence[Self]) -> None:
        alike = defaultdict(list)
        for rule in rules:
            alike[rule.numbers if cls.is_built_in else id(rule)].append(rule)
        digits, side = np.arange(1, desk.side + 1), desk.side
        for group in alike.values():
            owned = [(rule, pair) for rule in group for pair in rule.pairs(desk.board)]
            if owned:
                places = np.array([(a * side + b, c * side + d) for _, ((a, b), (c, d)) in owned])
                allowed = group[0].allows(digits[:, None], digits, side)
                tuples = (np.argwhere(allowed) + 1).tolist()
                cls._under(desk, owned).holds(sp.table(desk.line[places], tuples))

    @classmethod
    def _under(cls, desk: Desk, owned: list[tuple[Self, Pair]]) -> sp.Rule:
        if not cls.of_pair:
            return desk.under([rule for rule, _ in owned])

        def sentence(number: int, *_: int) -> str:
            rule, pair = owned[number]
            return cls.of_pair.format(*map(sp.cell_name, pair), rule=rule)

        return desk.model.rule(owned[0][0].name, sentence)


class Equation(NamedTuple):
    """The digits of `added`, less those of `taken`, come to the total. A cell may count often."""

    added: Sequence[sp.Cell]
    taken: Sequence[sp.Cell] = ()
    total: int = 0


class SumRule(Rule):
    """Each of its `equations` holds."""

    cell_counts, number_counts, is_symmetric = SEVERAL, NONE, True

    def equations(self, board: Setting) -> Iterable[Equation]:
        raise NotImplementedError

    @classmethod
    def post(cls, desk: Desk, rules: Sequence[Self]) -> None:
        owned = [(rule, each) for rule in rules for each in rule.equations(desk.board)]
        if owned:
            owners, equations = zip(*owned, strict=True)
            weights = weights_of(desk, [each.added for each in equations])
            weights -= weights_of(desk, [each.taken for each in equations])
            totals = np.array([each.total for each in equations])
            desk.under(owners).holds(desk.sums.equal(weights, totals))
            desk.sums.know(weights, totals)


def weights_of(desk: Desk, groups: Sequence[Iterable[sp.Cell]]) -> sp.Ints:
    """Groups x cells: how often each cell is in each group."""
    side, size = desk.side, desk.side**2
    places = [n * size + r * side + c for n, cells in enumerate(groups) for r, c in cells]
    return np.bincount(np.array(places, np.intp), minlength=len(groups) * size).reshape(-1, size)
