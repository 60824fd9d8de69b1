"""What the games of all move puzzles share. A state is `{"moves": [...]}`: those played so far."""

from typing import Any

from satpuzzle.core import PuzzleError, Unsolvable
from satpuzzle.packs.fairness import NO_WIN
from satpuzzle.planning import MoveBoard, MoveHint
from satpuzzle.planning.links import OutOfMemory
from satpuzzle.planning.search import shortest_plans
from satpuzzle.reasoning import explain, hint
from satpuzzle.reasoning.results import STRENGTHS
from satpuzzle.web.game import Game
from satpuzzle.web.pictures import Json

MOST_MOVES = 100_000
MEGABYTES_FOR_BEST = 64  # a bound on memory and not on time, so that a level's id never varies


class MoveGame(Game):
    board: MoveBoard

    def data(self) -> Json:
        return {"units": self.board.units, "best": self.best()}

    def best(self) -> int | None:
        """The cost of a shortest plan; None if that is too long a search to wait for."""
        try:
            links = shortest_plans(self.board, self.board.start(), self.budget, MEGABYTES_FOR_BEST)
        except OutOfMemory:
            return None
        if not links.won.any():
            raise Unsolvable(NO_WIN)
        return int(links.depth[links.won].min())

    def guide(self) -> Json:
        steps = list(map(self._step, explain(self.board, timeout=self.budget.left)))
        if steps and steps[0]["remaining"] is None:
            raise Unsolvable(NO_WIN)
        return {"steps": steps, "distances": self.distances()}

    def distances(self) -> Json | None:
        """Every position from which there is a win, if they are few: the page's `Distances`."""
        raise NotImplementedError

    def hint(self, state: Any) -> Json:
        return self._step(hint(self.board, self.marks(state), timeout=self.budget.left))

    def marks(self, state: Any) -> tuple[str, ...]:
        moves = state.get("moves") if isinstance(state, dict) else None
        if not isinstance(moves, list):
            raise PuzzleError("that is no position on this board")
        if len(moves) > MOST_MOVES:
            raise PuzzleError(f"that is too many moves: the limit is {MOST_MOVES:,}")
        self.board.replay(moves)
        return tuple(moves)

    def _step(self, told: Any) -> Json:
        """A `Step` in `assets/moves/types.d.ts`."""
        assert isinstance(told, MoveHint)
        *weaker, whole = (str(told.at(strength)) for strength in STRENGTHS)
        return {
            "moves": told.moves,
            "remaining": told.remaining,
            "take_back": told.take_back,
            "weaker": list(dict.fromkeys(each for each in weaker if each != whole)),
            # The page words the move itself, since a walk depends on where the player stands.
            "reason": whole.removeprefix(f"Play {self.board.write_moves(told.moves)}: "),
            "is_reasoned": told.technique is not None,
            "where": told.where,
        }
