"""One line of a dataset."""

from collections.abc import Mapping
from itertools import accumulate
from numbers import Real
from typing import Any

from satpuzzle.boards import AnyBoard
from satpuzzle.core import Budget, PuzzleError
from satpuzzle.datasets.forms import forms_of
from satpuzzle.datasets.marking import marked
from satpuzzle.datasets.prompts import board_text, prompt_with
from satpuzzle.design import fingerprint
from satpuzzle.packs.fairness import fair_answer
from satpuzzle.reasoning import explain, grade

USUAL_SPLITS = {"train": 0.8, "validation": 0.1, "test": 0.1}

Bounds = list[tuple[str, float]]  # each split, with the share of fingerprints up to its end


def bounds_of(splits: Mapping[str, Any]) -> Bounds:
    """By name, so that the order in which the splits are given moves no board."""
    is_named = isinstance(splits, Mapping) and all(
        isinstance(name, str) and name.replace("-", "_").isidentifier() for name in splits
    )
    shares = [splits[name] for name in sorted(splits)] if is_named else []
    if not (shares and all(isinstance(each, Real) and 0 < float(each) < 1e18 for each in shares)):
        raise PuzzleError(f"splits are names with shares above 0, such as {USUAL_SPLITS}")
    ends = [round(float(end / sum(shares)), 12) for end in accumulate(shares)]
    return list(zip(sorted(splits), ends, strict=True))


def record(
    board: AnyBoard, seed: int, bounds: Bounds, steps: bool, budget: Budget
) -> dict[str, Any]:
    forms, solution, identity = forms_of(board), fair_answer(board, budget), fingerprint(board)
    answer = "\n".join(form.write(solution) for form in forms)
    if not (check := marked(board, forms, f"<answer>\n{answer}\n</answer>")):
        raise PuzzleError(f"a {board.kind}'s answer cannot be written in a dataset: {check.reason}")
    graded, place = grade(board, timeout=budget.left), int(identity[:12], 16) / 16**12
    found = {
        "id": identity,
        "split": next(name for name, end in bounds if place < end),
        "kind": board.kind,
        "size": list(board.shape),
        "difficulty": graded.difficulty,
        "rating": graded.rating,
        "seed": seed,
        "board": board_text(board),
        "prompt": prompt_with(board, forms),
        "answer": answer,
        "cost": check.cost,
    }
    return found | ({"steps": [*map(str, explain(board, timeout=budget.left))]} if steps else {})
