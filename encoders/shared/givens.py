"""For generation: the draft of a board whose clues are digits of its answer."""

from typing import Any

import satpuzzle as sp


def givens_draft(
    board: Any, answer: sp.Solution, shown: sp.Mask | sp.GridBoard | None = None
) -> sp.ClueDraft:
    def tells(rival: sp.Solution) -> dict[str, sp.Mask]:
        return {"givens": rival.grid != answer.grid}

    return sp.ClueDraft(board.replace(givens=answer.grid), answer, {"givens": 0}, tells, shown)
