"""Making a draft fair, and taking away the clues that it can spare."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.core import Budget
from satpuzzle.design.draft import ClueDraft, Draft, Rng, Test, any_board
from satpuzzle.design.switches import Switches
from satpuzzle.driver import check
from satpuzzle.reasoning import LEVELS, within
from satpuzzle.reasoning.levels import CHAINS, HORN

FRUITLESS_TRADES = 12  # of a few clues for others, before a board with too many is given up
MANY_CLUES = 200  # that a board could show


def refine(
    draft: Draft, ceiling: str, rng: Rng, budget: Budget, is_hard: Test | None = None
) -> Draft | None:
    """Add clues until the draft is unique and within a grade, then `strip` it."""
    current: Draft | None = draft
    if isinstance(draft, ClueDraft) and draft.is_plain:
        current = draft.primed()  # to take clues away is quicker than to look for rivals
    for _ in range(100 + 10 * draft.solution.grid.size):
        if current is None:
            return None
        if _is_within(current, ceiling, budget):
            return strip(current, ceiling, rng, budget, is_hard=is_hard)
        needs_rival = not (current.is_plain and ceiling == HORN)
        found = check(current.board, timeout=budget.left).solutions if needs_rival else ()
        budget.check()
        rival = next((each for each in found if each != current.solution), None)
        current = current.eased(rng) if rival is None else current.refuting(rival, rng)
    return None


def _is_within(draft: Draft, ceiling: str, budget: Budget) -> bool:
    is_exact = draft.is_plain and ceiling in LEVELS
    if isinstance(draft, ClueDraft) and is_exact and (switches := draft.switches(budget)):
        if (undecided := switches.left_open(draft.shown)) is None or not len(undecided):
            return undecided is not None
        if ceiling == HORN and switches.reasoner.table.is_answer[undecided].any():
            return False
    return within(draft.board, ceiling, timeout=budget.left)


def strip(
    draft: Draft,
    ceiling: str,
    rng: Rng,
    budget: Budget,
    fewest: int = 0,
    is_hard: Test | None = None,
) -> Draft:
    """Without the clues that it can spare, but with as many as its look asks, if that can be.

    With the `fewest` clues left, it stops as soon as the board `is_hard`.
    """
    is_hard, wanted = is_hard or any_board, draft.look.clues

    def is_good(board: GridBoard) -> bool:
        return is_hard(board) and within(board, ceiling, timeout=budget.left)

    def is_hard_enough(draft: Draft) -> bool:
        return is_hard is any_board or is_hard(draft.board)

    def is_enough(draft: Draft) -> bool:
        return (wanted is None or draft.count in wanted) and is_hard_enough(draft)

    if wanted:
        fewest = int(rng.integers(wanted.start, wanted.stop)) if draft.counts_every_clue else 0
    elif not fewest and (usual := _usual_count(draft, ceiling, rng, budget)):
        return _thinned(draft, ceiling, rng, budget, usual, is_enough)
    draft, fruitless = _thinned(draft, ceiling, rng, budget, fewest, is_enough), 0
    while wanted and draft.count > wanted[-1] and fruitless < FRUITLESS_TRADES:
        traded = draft
        for _ in range(2):
            traded = traded.eased(rng) or traded
        traded = _thinned(traded, ceiling, rng, budget, fewest, is_enough)
        fruitless = 0 if traded.count < draft.count else fruitless + 1
        if traded.count <= draft.count and _is_within(traded, ceiling, budget):
            draft = traded
    is_short = draft.count < wanted.start if wanted else draft.look.ease
    if not (is_short and is_hard_enough(draft)):
        return draft
    return draft.dressed(is_hard if draft.is_plain and ceiling in LEVELS else is_good, rng)


def _usual_count(draft: Draft, ceiling: str, rng: Rng, budget: Budget) -> int | None:
    """For a large board that is to show spare clues, about how many clues it would end with.

    The last to go are by far the slowest, and chains need nearly as many as propagation does.
    """
    is_large = draft.is_plain and draft.room >= MANY_CLUES
    if not (is_large and draft.look.ease and ceiling == CHAINS and _is_within(draft, HORN, budget)):
        return None
    least = _thinned(draft, HORN, rng, budget, 0, bool).count
    return round(least + draft.look.ease * (draft.room - least))


def _thinned(
    draft: Draft,
    ceiling: str,
    rng: Rng,
    budget: Budget,
    fewest: int,
    is_enough: Callable[[Draft], bool],
) -> Draft:
    """Without each clue in turn that can go, until it has the `fewest` and that `is_enough`."""
    clues = draft.removable(rng)
    if not clues or (fewest and draft.count <= fewest and is_enough(draft)):
        return draft
    if isinstance(draft, ClueDraft) and (switches := draft.switches(budget)):
        sparser = by_switches(draft, switches, clues, ceiling, budget, fewest, is_enough)
        # Switches may have been a guess, and a rung need not see all that propagation does.
        is_proved = draft.is_plain and ceiling in LEVELS
        if is_proved or within(sparser.board, ceiling, timeout=budget.left):
            return sparser
    return by_boards(draft, clues, ceiling, budget, fewest, is_enough)


def by_switches(
    draft: ClueDraft,
    switches: Switches,
    clues: Sequence[int],
    ceiling: str,
    budget: Budget,
    fewest: int,
    is_enough: Callable[[Draft], bool],
) -> Draft:
    """In the compiled loop."""
    rank_of_group = np.full(len(draft.groups), -1)
    rank_of_group.put(clues, np.arange(len(clues)))
    ranks = rank_of_group[draft.groups]
    ranks[~draft.shown] = len(clues)
    sizes = np.bincount(ranks + 1, minlength=len(clues) + 2)  # the fixed, each group, the hidden

    def sparser() -> Draft:
        return draft.showing(draft.shown & (sizes[ranks + 1] > 0))

    switches.spare(
        ranks,
        sizes[1:-1],
        ceiling,
        draft.count - fewest if fewest else len(ranks) + 1,
        lambda: within(sparser().board, ceiling, timeout=budget.left),
        lambda: is_enough(sparser()),
    )
    return sparser()


def by_boards(
    draft: Draft,
    clues: Sequence[Any],
    ceiling: str,
    budget: Budget,
    fewest: int,
    is_enough: Callable[[Draft], bool],
) -> Draft:
    """Making a board for each try; while clues go easily, several at a time."""
    step, tried = len(clues) // 8 + 1, 0
    while tried < len(clues):
        if fewest:
            if (spare := draft.count - fewest) <= 0 and is_enough(draft):
                break
            step = max(1, min(step, spare // (len(draft.look.turns) + 1)))
        sparser = draft.without(clues[tried : tried + step])
        if within(sparser.board, ceiling, timeout=budget.left):
            draft, tried = sparser, tried + step
        elif step > 1:
            step //= 2
        else:
            tried += 1
    return draft
