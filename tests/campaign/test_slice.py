"""A seeded slice of `benchmarks.routes`, and a proof that its judge can fail."""

from collections import Counter
from unittest.mock import patch

import numpy as np
import pytest

import satpuzzle as sp
from encoders import SimpleLoop
from satpuzzle.compiler.presolve import Presolve
from satpuzzle.sat.remainder import Remainder
from tests.campaign import budgets
from tests.campaign.drafts import SUBJECTS, drafts_of
from tests.campaign.judge import STATUSES, Judge
from tests.campaign.trial import SHRUNK, USUAL, tried
from tests.support import BUILT_IN

SLICE = {"kakuro": 6, "kropki": 5, "masyu": 6, "minesweeper": 10, "sokoban": 6, "yinyang": 6}


def test_the_campaign_has_every_kind():
    assert SUBJECTS.keys() >= set(BUILT_IN)


def test_edited_boards_agree_with_the_whole_cnf_by_every_route():
    rng, tally = np.random.default_rng(0), Counter()
    for kind, size in SLICE.items():
        for board in drafts_of(sp.generate(kind, size, seed=1), rng):
            tally += tried(board, rng)
    assert all(tally[status] for status in STATUSES) and not tally["unjudged"]
    for stage in [
        "shortcut",
        "backtracking",
        "race",
        "learning",
        "diagrams",
        "positions",
        "solver",
        "cuts",
    ]:
        assert tally[USUAL, stage] and tally[SHRUNK, stage], stage


@pytest.mark.parametrize("verb", ["count", "solutions"])
def test_the_judge_notices_a_missing_cut_and_a_solution_found_twice(verb):
    ask, abandon = getattr(Judge(SimpleLoop(["....."] * 4)), verb), Presolve.abandon_search
    faults = [
        patch.object(Remainder, "cuts", lambda *_: []),
        patch.object(Presolve, "abandon_search", lambda self: abandon(self)[:0]),
    ]
    with budgets.tiring(3, 0):
        ask()
        for fault in faults:
            with fault, pytest.raises(AssertionError):
                ask()
