"""One round of the campaign: a subject's drafts, under the usual budgets and shrunken ones."""

from collections import Counter
from contextlib import ExitStack

import numpy as np

import satpuzzle as sp
from tests.campaign import budgets
from tests.campaign.drafts import SUBJECTS
from tests.campaign.judge import Judge
from tests.campaign.reference import Unsettled

USUAL, SHRUNK = "usual", "shrunk"


def trial(subject, seed, timeout=None):
    """Counts boards by status, and by budgets and event. Raises on any disagreement."""
    rng, tally = np.random.default_rng(seed), Counter()
    for board in [*SUBJECTS[subject](rng)]:
        try:
            tally += tried(board, rng, timeout)
        except Exception as error:
            error.add_note(f"{subject}, seed {seed}:\n{sp.dumps(board)}")
            raise
    return tally


def tried(board, rng, timeout=None):
    small, tiring = budgets.drawn(rng), budgets.tiring(rng.integers(1, 4), rng.choice([0, 30, 300]))
    try:
        judge = Judge(board, timeout)
    except (Unsettled, sp.Undecided):
        return Counter(["unjudged"])
    tally = Counter([judge.status])
    tally.update((USUAL, event) for event in _events(judge))
    with ExitStack() as changes:
        changes.enter_context(tiring)
        if rng.random() < 0.75:
            changes.enter_context(budgets.shrunk(small))
        tally.update((SHRUNK, event) for event in _events(judge))
    return tally


def _events(judge):
    """The stages that any verb began, the route of `check`, and what was left open."""
    with budgets.watched() as events:
        for verb in judge.verbs:
            try:
                if isinstance(result := verb(), sp.Verdict):
                    events.append(f"check by {result.stats.route}")
                elif result:
                    events.append("large count")
            except sp.Undecided:
                events.append("undecided")
            except Unsettled:
                events.append("half judged")
    return set(events)
