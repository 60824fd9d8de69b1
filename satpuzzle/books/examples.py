"""A small board of a kind, whose first steps are short enough to teach from."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from satpuzzle.boards import AnyBoard
from satpuzzle.core import PuzzleError, Undecided
from satpuzzle.design import Target, generate
from satpuzzle.design.symmetry import fingerprint
from satpuzzle.driver import solve
from satpuzzle.planning import MoveBoard
from satpuzzle.reasoning import Hint, hint

STEPS, COMPARED, MOST_SEEDS = 3, 8, 40
# Sizes and grades, in the order that they are tried.
GRID_ORDERS = [(5, None), (4, None), (6, None), (None, None)]
MOVE_ORDERS = [(6, 5), (None, None)]
ASIDES = re.compile("Mark what|pencil marks|In every|No other way")
BEARABLE = 450  # about three lines of text to a step
SECONDS = 20  # for a small board; the first may have kernels to compile


class Example(NamedTuple):
    board: Any
    steps: list[Hint]
    answer: Any

    @property
    def sentences(self) -> list[str]:
        """Without the names of techniques."""
        return [re.sub(r"^\[[^]]*\] ", "", str(step)) for step in self.steps]


def worked(board: AnyBoard) -> Example:
    steps, marks = list[Hint](), None
    while len(steps) < STEPS and (step := hint(board, marks)).sort == "deduction":
        steps.append(step)
        marks = step.after
    return Example(board, steps, solve(board))


def made_for(boards: Sequence[AnyBoard]) -> Example | None:
    """The plainest of a few generated boards that are none of these. None if there is none."""
    for side, grade in MOVE_ORDERS if isinstance(boards[0], MoveBoard) else GRID_ORDERS:
        found: list[tuple[float, int, Example]] = []
        with suppress(PuzzleError, Undecided):
            for board in _others(boards, side, grade):
                example = worked(board)
                found.append((_burden(example), len(found), example))
                if len(found) >= COMPARED and min(found)[0] < BEARABLE:
                    break
        if found:
            return min(found)[-1]
    return None


def is_among(board: AnyBoard, boards: Sequence[AnyBoard]) -> bool:
    """Whether it is one of them, even turned or relabelled."""
    return fingerprint(board) in _fingerprints(boards, board.shape)


def _fingerprints(boards: Sequence[AnyBoard], shape: tuple[int, int]) -> set[str]:
    """Of those that could be turned into a board of this shape."""
    return {fingerprint(each) for each in boards if sorted(each.shape) == sorted(shape)}


def _others(boards: Sequence[AnyBoard], side: int | None, grade: Target) -> Iterator[AnyBoard]:
    cls, taken = type(boards[0]), None
    for seed in range(MOST_SEEDS):
        board = generate(cls, side, grade, seed, timeout=SECONDS)
        if taken is None:
            taken = _fingerprints(boards, board.shape)
        if not taken or fingerprint(board) not in taken:
            yield board


def _burden(example: Example) -> float:
    """Few words, no supposing, something to see after each step, and something left to do."""
    steps = example.steps
    words = sum(len(text) + 60 * len(ASIDES.findall(text)) for text in example.sentences)
    unseen = sum(not (step.cells or any(step.edges.values())) for step in steps)
    is_finished = len(steps) < STEPS or hint(example.board, steps[-1].after).sort == "solved"
    trials = sum(step.is_trial for step in steps)
    return words + 300 * trials + 60 * unseen**2 + 1000 * is_finished
