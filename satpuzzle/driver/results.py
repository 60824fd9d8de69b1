"""What the queries return."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, Generic, NamedTuple

from satpuzzle.boards.board import Answer
from satpuzzle.core import cell_name
from satpuzzle.core.display import Displayed
from satpuzzle.model import Solution
from satpuzzle.sat.stats import Stats

MOST_CELLS_NAMED = 12


class Status(StrEnum):
    """What `check` found."""

    UNIQUE = "unique"
    MULTIPLE = "multiple"
    UNSOLVABLE = "unsolvable"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Verdict(Displayed, Generic[Answer]):
    """Whether a board has no solution, one or several. An undecided one may hold a solution."""

    status: Status
    solutions: tuple[Answer, ...]
    stats: Stats = field(compare=False, repr=False)
    board: Any = field(default=None, compare=False, repr=False)

    @property
    def differences(self) -> list[Any]:
        """The cells in which two solutions differ; with no grid, the variables."""
        match self.solutions:
            case (Solution() as first, Solution() as second):
                return first.differences(second)
        return []

    def to_json(self) -> dict[str, Any]:
        answers: tuple[Any, ...] = self.solutions
        return {
            "status": self.status.value,
            "solutions": [answer.to_json() for answer in answers],
            "differences": self.differences,
            "stats": asdict(self.stats),
        }

    def __bool__(self) -> bool:
        raise TypeError("a verdict is not true or false: compare its .status")

    def __str__(self) -> str:
        cells = self.differences
        names = [cell_name(c) if isinstance(c, tuple) else str(c) for c in cells[:MOST_CELLS_NAMED]]
        if len(cells) > MOST_CELLS_NAMED:
            names.append(f"and {len(cells) - MOST_CELLS_NAMED} more")
        return f"{self.status}: two solutions differ at {' '.join(names)}" if cells else self.status


class Count(NamedTuple):
    """The number of solutions; a lower bound when the limit or the budget stopped the count."""

    value: int
    exact: bool

    def __str__(self) -> str:
        return f"{'' if self.exact else 'at least '}{_digits(self.value)}"

    def __repr__(self) -> str:
        return f"Count(value={_digits(self.value)}, exact={self.exact})"


def _digits(number: int) -> str:
    from decimal import Decimal  # which, unlike int, prints any number of digits

    return str(Decimal(number))
