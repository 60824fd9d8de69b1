"""A grid puzzle as a game: marks on spots, held against the one solution."""

from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.compiler import model_of
from satpuzzle.core import Undecided
from satpuzzle.driver.marks import Marks
from satpuzzle.model import Solution
from satpuzzle.packs.fairness import fair_answer
from satpuzzle.reasoning import explain, hint
from satpuzzle.render.panel import drawn
from satpuzzle.web.game import ASSETS, Game
from satpuzzle.web.grid.spots import GRID, Sort, Spots
from satpuzzle.web.grid.stamps import Stamps
from satpuzzle.web.grid.steps import revelation, step
from satpuzzle.web.pictures import Json, picture


class GridGame(Game):
    name = "grid"
    script = ASSETS / "grid" / "game.js"
    board: GridBoard

    # Whether what one mark draws beyond its own cell holds whatever other marks there are.
    casts: ClassVar[bool] = True

    @cached_property
    def answer(self) -> Solution:
        answer: Solution = fair_answer(self.board, self.budget)
        return answer

    @cached_property
    def spots(self) -> Spots:
        return Spots(model_of(self.board, self.budget), self.answer)

    def data(self) -> Json:
        spots, stamps = self.spots, Stamps(self.spots, self.budget, casts=self.casts)
        sorts, looks, look_of = [], list[object](), dict[int, int]()
        for sort in spots.sorts:
            empty = stamps.empty_value(sort)
            extras = {"joins": stamps.joins(sort, empty), "inks": stamps.inks(sort)}
            sorts.append(
                {**sort._asdict(), "empty": empty, "symbols": self._symbols(sort), **extras}
            )
            for alike, look in stamps.looks(sort, empty):
                look_of |= dict.fromkeys(map(id, alike), len(looks))
                looks.append(look)
        writing = stamps.writing()
        return {
            "sorts": sorts,
            "looks": looks,
            "spots": [
                {
                    "sort": spots.sorts.index(spot.sort),
                    "at": spot.centres,
                    "answer": spot.answer,
                    "look": look_of.get(id(spot)),  # none where it is given
                    "writing": writing.get(spot.centres[0]),
                    "name": spot.site.name(spot.indices[0], self.board.shape),
                }
                for spot in spots
            ],
            "clues": self.board.clue_tokens(),
            "labels": stamps.label_items(),
            "solved": picture(drawn(self.board, self.answer.layers)),
        }

    def guide(self) -> Json:
        try:
            hints = explain(self.board, timeout=self.budget.left)
        except Undecided:
            advice = "allow more, or make the page with no reasons"
            raise Undecided(f"its steps were not all explained in time: {advice}") from None
        return {"steps": [step(each, self.spots) for each in hints]}

    def bare_guide(self) -> Json:
        asked = (spot for spot in self.spots if not (spot.is_given or spot.sort.is_derived))
        return {"steps": [step(revelation(self.spots.model, spot), self.spots) for spot in asked]}

    def hint(self, state: Any) -> Json:
        return step(hint(self.board, self.marks(state), timeout=self.budget.left), self.spots)

    def marks(self, state: Any) -> Marks:
        return self.spots.marks(state)

    def _symbols(self, sort: Sort) -> list[str]:
        """What a player types for each value, and sees in a pencil mark."""
        if sort.name != GRID:
            return list(map(str, sort.values))
        row, column = next(
            (s.indices[0] for s in self.spots if s.sort == sort and not s.is_given), (0, 0)
        )
        grids = (np.full(self.board.shape, value) for value in sort.values)
        return [self.board.tokens(Solution(grid))[row][column] for grid in grids]
