"""Generating Sudoku."""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

import satpuzzle as sp
from encoders.numbers.sudoku.board import Sudoku
from encoders.numbers.sudoku.scatter import SCATTERS, scattered
from encoders.numbers.sudoku.spelling import usual_box
from encoders.shared.givens import givens_draft
from satpuzzle.design.symmetry import renamed

SWITCHES = ["anti-knight", "anti-king", "non-consecutive", "disjoint-groups"]
SWITCHES += ["rising-diagonal", "falling-diagonal"]
FEWEST_GIVENS = {4: 4, 6: 8, 9: 17}  # by side, with the usual boxes and no other rule
ALSO_KNOWN_AS = {"thermo": "thermometer"}


class SudokuRecipe(sp.Recipe):
    sizes = range(1, 26)
    square = True
    usual_size = (9, 9)
    usual_symmetries = ("rotational",)
    generosity = 0.21
    keeps_usual_size = True

    def configure(
        self,
        box: Any = None,
        diagonals: bool = False,
        regions: Any = None,
        rules: Any = None,
    ) -> None:
        size = self.shape[0]
        is_usual = box is None and regions is None
        if is_usual and (box := usual_box(size))[0] == 1 < size:
            raise sp.PuzzleError(f"a {size}x{size} sudoku has no boxes: give it regions")
        self.sorts, fixed = _sorted_out(rules)
        if self.sorts and size < 4:
            raise sp.PuzzleError(f"a {size}x{size} sudoku has no room for {self.sorts[0]} clues")
        self.is_plain = not (diagonals or self.sorts or fixed) and regions is None
        if self.is_plain and is_usual:
            self.empty = _usual_grid(size)
        else:
            self.empty = Sudoku(np.zeros(self.shape, int), box, diagonals, regions, fixed)
        self.usual_ceiling = "3-sat" if size <= 9 else "horn"
        if self.is_plain and size == 9:
            self.brackets = {"medium": ("single", "claiming"), "hard": ("naked-subset", "xy-wing")}
        if self.is_plain and self.asked.pattern is not None:
            _refuse_open_lines(self.asked.pattern, self.empty.box or usual_box(size))

    def possible_counts(self) -> int:
        side = self.shape[0]
        has_usual_boxes = sorted(self.empty.box or usual_box(side)) == sorted(usual_box(side))
        fewest = FEWEST_GIVENS.get(side * has_usual_boxes, side - 1) * self.is_plain
        return super().possible_counts() >> fewest << fewest

    def plant(self, rng: sp.Rng, budget: sp.Budget) -> sp.Draft | None:
        solution = sp.sample(self.empty, rng, budget)
        if solution is None and self.empty.rules:
            solution = _sampled_surely(self.empty, rng, budget)
        if solution is None:
            return None
        if not self.sorts:
            return givens_draft(self.empty, solution)
        luck = self.look.evened(rng.random(self.shape))
        return scattered(self.empty, solution, self.sorts, luck, rng)

    def reopen(self, board: Sudoku, answer: sp.Solution) -> sp.Draft:
        return givens_draft(board, answer, board)

    @classmethod
    def variants(cls, board: Sudoku) -> Iterator[Sudoku]:
        if any(rule.is_numeric for rule in board.rules):
            return sp.dihedral(board)
        return (each.replace(givens=renamed(each.givens, 0)) for each in sp.dihedral(board))


@functools.cache
def _usual_grid(size: int) -> Sudoku:
    return Sudoku(np.zeros((size, size), int), usual_box(size))


def _sorted_out(rules: Any) -> tuple[list[str], list[Any]]:
    """The sorts of clue to scatter, and the rules that every board is to have as they are."""
    if rules is None:
        return [], []
    if isinstance(rules, str):
        rules = re.findall(r"[^\s,+]+", rules)
    sorts, fixed = list[str](), list[Any]()
    known = {name.replace("-", ""): name for name in [*SCATTERS, *SWITCHES]} | ALSO_KNOWN_AS
    for rule in rules if isinstance(rules, Iterable) else [rules]:
        if not isinstance(rule, str) or ":" in rule:
            fixed.append(rule)
        elif (name := known.get(re.sub("[ _-]", "", rule.lower()))) is None:
            names = ", ".join([*SCATTERS, *SWITCHES])
            raise sp.PuzzleError(f"a sudoku cannot be generated with {rule!r:.40}: try {names}")
        elif name not in sorts:
            (sorts if name in SCATTERS else fixed).append(name)
    return sorts, fixed


def _sampled_surely(empty: Sudoku, rng: sp.Rng, budget: sp.Budget) -> sp.Solution | None:
    """Rules may leave so few grids that a short search meets none."""
    givens = np.zeros(empty.shape, int)
    givens.flat[rng.integers(givens.size)] = rng.integers(len(givens)) + 1
    solution = sp.solve(empty.replace(givens=givens), timeout=budget.left)
    if solution is None and sp.solve(empty, timeout=budget.left) is None:
        raise sp.PuzzleError("no {}x{} sudoku obeys these rules".format(*empty.shape))
    return solution


def _refuse_open_lines(pattern: sp.Mask, box: tuple[int, int]) -> None:
    """Two empty lines through the same boxes could always change places."""
    for name, lines, depth in zip(("rows", "columns"), (pattern, pattern.T), box, strict=True):
        if (~lines.any(axis=1)).reshape(-1, depth).sum(axis=1).max() > 1:
            raise sp.PuzzleError(f"no sudoku has this pattern: two empty {name} could be exchanged")


recipe = SudokuRecipe
