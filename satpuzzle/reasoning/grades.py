"""What `grade` returns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from satpuzzle.driver import Status
from satpuzzle.reasoning.effort import Effort
from satpuzzle.reasoning.rating import difficulty_at


class Rated(NamedTuple):
    rating: float | None = None
    effort: Effort | None = None


@dataclass(frozen=True)
class Grade:
    """How hard a board is: for a player, its `difficulty` and `rating`; for a solver, the fields.

    The score is the level's place in `LEVELS` plus a fraction that orders boards within it. A board
    that is not unique says so in `status`, and has level `search`, no technique, no rating and a
    score of 4, above every fair board.
    """

    level: str
    technique: str | None
    score: float
    measures: dict[str, Any] = field(default_factory=dict, hash=False)
    status: Status = Status.UNIQUE

    @property
    def difficulty(self) -> str | None:
        """One of `DIFFICULTIES`."""
        return None if self.rating is None else difficulty_at(self.rating)

    @property
    def rating(self) -> float | None:
        """From 0; medium begins at 3, hard at 5 and expert at 7. Worked out when first read."""
        return self._rated.rating

    @property
    def effort(self) -> Effort | None:
        """The figures behind the rating."""
        return self._rated.effort

    def rated_by(self, rater: Callable[[], Rated]) -> Grade:
        """This grade, with the function that will give its rating. It should pickle."""
        vars(self)["_rater"] = rater
        return self

    @cached_property
    def _rated(self) -> Rated:
        rated: Rated = vars(self).get("_rater", Rated)()
        vars(self).pop("_rater", None)  # and with it the board
        return rated

    def to_json(self) -> dict[str, Any]:
        own = {each.name: getattr(self, each.name) for each in fields(self)}
        said = {"status": self.status.value, "difficulty": self.difficulty, "rating": self.rating}
        return own | said

    def __str__(self) -> str:
        if self.status != Status.UNIQUE and self.rating is None:
            return f"{self.status}: only a board with one solution can be graded"
        text = ", ".join(filter(None, [self.level, self.technique, f"score {self.score:.2f}"]))
        return (
            text if self.rating is None else f"{text}; {self.difficulty}, rating {self.rating:.1f}"
        )
