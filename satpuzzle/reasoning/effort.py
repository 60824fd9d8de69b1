"""What the solve that a person would make takes, as figures and as one number.

All that one rule shows is pencilled in, wave after wave. When nothing more follows, the solve takes
the shortest trials that hints can find, and goes on.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from satpuzzle.model import Model, Solution
from satpuzzle.reasoning.desk import DECIDES, NOTABLE, REASON, VISIBLE
from satpuzzle.reasoning.finder import Finder, spelled
from satpuzzle.reasoning.inference import WAVE
from satpuzzle.rows.state import WORK

# What each part of an `Effort` adds to its strain, each time that it doubles.
PER_STEPS, PER_TRIALS, PER_AREA = 1.0, 1 / 3, 1.0
PER_TECHNIQUE = 2.0  # for each unit, since that scale is already one of doublings
MOST_IN_A_WAVE = 8  # steps; any more are swept up with them
SHORT_TRIAL, GUESS = 3.0, 10.0  # sizes in reasons, with one for supposing
RELIEF = 0.25  # the power of the number of ways forward by which a trial is sooner found
SMALLEST_AREA, FIELD_OF_VIEW = 16, 100  # cells; beyond that, size counts only as a longer solve
MOST_WORK = 40_000_000  # of the finder; the rest of a solve is then taken to be like its start
MOST_EXTRAPOLATION = 8


class Round(NamedTuple):
    """All the easiest steps from one position, taken together."""

    ways: int
    trial: float = 0.0  # the size of the shortest, if something must be supposed
    times: float = 1.0  # how many such rounds it stands for


class Effort(NamedTuple):
    """What a solve takes."""

    steps: float  # the reasons that it uses, directly or in trials
    trials: float  # 1 for a short one that is the only way forward; by the square of their sizes
    cells: int = 0
    technique: float = 0.0  # the weight of the hardest, where the puzzle gives one

    @staticmethod
    def of(rounds: Iterable[Round], cells: int) -> "Effort":
        steps = trials = 0.0
        for ways, trial, times in rounds:
            steps += times * (trial or 1) * min(ways, MOST_IN_A_WAVE)
            trials += times * (trial / SHORT_TRIAL) ** 2 / ways**RELIEF
        return Effort(round(steps, 4), round(trials, 4), cells)

    @property
    def strain(self) -> float:
        """One number from 0, by weights that are the same for every puzzle."""
        area = min(max(self.cells, SMALLEST_AREA), FIELD_OF_VIEW) / SMALLEST_AREA
        return (
            PER_STEPS * math.log2(1 + self.steps)
            + PER_TRIALS * math.log2(1 + self.trials)
            + PER_AREA * math.log2(area)
            + PER_TECHNIQUE * self.technique
        )


def rounds_of(model: Model, solution: Solution) -> list[Round]:
    """From a board's givens to its only solution."""
    finder = Finder(model)
    answer = finder.having(DECIDES, spelled(model, solution))
    marks, rounds = np.zeros(0, np.int32), list[Round]()
    while True:
        finder.start(marks)
        rounds += _waves(finder)
        marks, left = finder.trail.copy(), answer[finder.values[answer] == 0]
        if not len(left):
            return rounds
        if finder.state.regs[WORK] > MOST_WORK:
            times = min(len(answer) / max(1, len(answer) - len(left)), MOST_EXTRAPOLATION)
            return [each._replace(times=times) for each in rounds]
        finder.start(marks)
        finder.rest()
        if found := finder.trials(finder.undecided()) or finder.trials(finder.undecided(NOTABLE)):
            size = min(float(found.costs.min()) / REASON, GUESS)
            rounds.append(Round(len(found.literals), size))
        else:
            rounds.append(Round(1, GUESS))
        marks = np.concatenate([marks, found.literals if found else left[:1]])


def _waves(finder: Finder) -> Iterator[Round]:
    """A step is one reason that shows the player something."""
    while not finder.is_at_rest:
        known = len(finder.trail)
        finder.run(WAVE)
        if len(seen := finder.having(VISIBLE, finder.trail[known:])):
            yield Round(len(set(finder.desk.group[finder.state.reason[abs(seen)] >> 1].tolist())))
