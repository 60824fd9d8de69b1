"""What a board must be before it is handed to a player, in a pack, a book, a dataset or a page."""

from typing import Any

from satpuzzle.boards import AnyBoard, GridBoard
from satpuzzle.core import Budget, PuzzleError, Undecided, Unsolvable, cell_name
from satpuzzle.driver import Status, check, solve

NO_WIN = "the board cannot be won"


class Unfair(PuzzleError):
    """A right answer to such a board could be marked wrong, or none is needed."""


def fair_answer(board: AnyBoard, budget: Budget) -> Any:
    """The only solution, or a shortest plan. Raises `Unsolvable`, `Unfair` or `Undecided`."""
    for name in board.unstated_rules():
        raise Unfair(f"a player cannot know what the rule {name} demands: give it a docstring")
    if not isinstance(board, GridBoard):
        if (plan := solve(board, timeout=budget.left)) is None:
            raise Unsolvable(NO_WIN)
        if not plan.moves:
            raise Unfair("the board is won before any move")
        return plan
    verdict = check(board, timeout=budget.left)
    if verdict.status == Status.UNDECIDED:
        raise Undecided("undecided: the board was not proved unique in time")
    if verdict.status == Status.UNSOLVABLE:
        raise Unsolvable("the board has no solution")
    if verdict.status == Status.MULTIPLE:
        where = "".join(f" (see {cell_name(cell)})" for cell in verdict.differences[:1])
        raise Unfair(f"the board has several solutions{where}: make_unique can mend it")
    return verdict.solutions[0]


def for_paper(board: AnyBoard, options: dict[str, Any]) -> AnyBoard:
    """What is printed for a board that was made with these options: see `Recipe.on_paper`."""
    printed: AnyBoard = board.recipe.on_paper(board, options) if board.recipe else board
    return printed
