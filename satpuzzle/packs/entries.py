"""What is worked out for a board and stored with it: its solution, grade, rules and hints."""

from importlib import import_module
from typing import Any

from satpuzzle.boards import AnyBoard
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.design import fingerprint
from satpuzzle.formats import dumps, parse
from satpuzzle.packs import scale
from satpuzzle.packs.fairness import fair_answer
from satpuzzle.packs.orders import as_stored
from satpuzzle.planning import MoveHint
from satpuzzle.reasoning import Hint, explain, grade


def entry(board: AnyBoard, hints: bool, rules: bool, budget: Budget) -> dict[str, Any]:
    """A level's own part, with its `fingerprint`. Raises `PuzzleError` if the board is unfair."""
    answer, text = fair_answer(board, budget), dumps(board)
    again = parse(text, type(board))
    if again != board:
        raise PuzzleError("its text would not read back as the same board")
    found = {
        "kind": board.kind,
        "text": text,
        "board_notes": {k: note for k, note in board.notes.items() if again.notes.get(k) != note},
        "board": board.to_json(),
        "size": board.shape,
        "solution": answer.to_json(),
        "grade": grade(board, timeout=budget.left).to_json(),
        "fingerprint": fingerprint(board),
        "rules": rules_of(board) if rules else None,
        "hints": steps_of(board, budget) if hints else None,
        "worded_by": scale.release() if hints or rules else None,
    }
    return as_stored(found)  # type: ignore[no-any-return]


def rules_of(board: AnyBoard) -> str:
    # The rules take in the caption of the board's picture, and drawing is a later stage.
    text: str = import_module("satpuzzle.render.wording").rules(board)
    return text


def steps_of(board: AnyBoard, budget: Budget) -> list[dict[str, Any]]:
    """The whole solve, with what a game needs to show each step and to play it."""
    return list(map(_step, explain(board, timeout=budget.left)))


def _step(hint: Hint) -> dict[str, Any]:
    step: dict[str, Any] = {
        "sentence": hint.sentence,
        "nudges": [str(hint.at("where")), str(hint.at("rule"))],
        "technique": hint.technique,
        "where": [list(cell) for cell in hint.where],
    }
    if isinstance(hint, MoveHint):
        return step | {"moves": list(hint.moves)}
    facts = [([name, *at, value], holds) for name, at, value, holds in hint.conclusions]
    step["sets"] = [fact for fact, holds in facts if holds]
    return step | {"rules_out": [fact for fact, holds in facts if not holds]}
