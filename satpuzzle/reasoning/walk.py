"""The solve that a person would make, in numbers alone: for rating a board."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from satpuzzle.model import Model, Solution
from satpuzzle.reasoning import inference
from satpuzzle.reasoning.finder import Finder, Openings
from satpuzzle.reasoning.inference import DECIDES, NOTABLE, VISIBLE
from satpuzzle.rows.literals import Literals

DIRECT, TRIAL, STUCK = "direct", "trial", "stuck"


class Round(NamedTuple):
    """All the easiest steps from one position, taken together."""

    method: str  # DIRECT, TRIAL, or STUCK where no trial helps and a cell is looked up
    size: float  # of the easiest, in reasons: about 1 for one clue, and 1 more to suppose; or 0
    ways: int  # how many steps were about as easy
    undecided: int  # the variables that a player could still mark, before it


def walk(model: Model, solution: Solution) -> Iterator[Round]:
    """The rounds from a board's givens to its only solution."""
    finder, answer, shown = Finder(model), [], []
    for name, layer in model.layers.items():
        signs = np.where(solution.layers[name][..., None] == layer.values, 1, -1)
        answer.append((layer.options * signs).ravel())
        shown.append((layer.options * signs)[layer.shown].ravel())
    right, marks = finder.having(DECIDES, np.concatenate(answer)), np.concatenate(shown)
    while True:
        finder.start(marks)
        marks, undecided = finder.having(VISIBLE | NOTABLE, finder.trail), finder.undecided()
        if not len(undecided):
            return
        found = finder.direct()
        if found is None:
            marks = finder.having(VISIBLE | NOTABLE, finder.trail)
            found = _by_trial(finder)
        if found is None:
            yield Round(STUCK, 0.0, 0, len(undecided) // 2)
            gained = right[finder.values[right] == 0][:1]
        else:
            method, size = TRIAL if found.is_trial else DIRECT, found.costs.min() / inference.REASON
            yield Round(method, float(size), _ways(finder, found), len(undecided) // 2)
            gained = found.literals
        marks = np.concatenate([marks, gained])


def _by_trial(finder: Finder) -> Openings | None:
    return finder.trials(finder.undecided()) or finder.trials(finder.undecided(NOTABLE))


def _ways(finder: Finder, found: Openings) -> int:
    """Each trial is a way. Direct conclusions are counted by the reason that draws them."""
    if found.is_trial:
        return len(found.literals)
    literals: Literals = found.literals
    rows, desk = finder.state.reason[abs(literals)] >> 1, finder.desk
    is_routine = (desk.voice[rows] == inference.ROUTINE) & (
        finder.role[literals] & inference.RULES_OUT != 0
    )
    return max(1, len(set(desk.group[rows[~is_routine]].tolist())))
