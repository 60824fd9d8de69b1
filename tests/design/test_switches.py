"""The compiled loop over clues, against making a board for each clue in turn."""

import numpy as np
import pytest

import satpuzzle as sp
from satpuzzle.design import kernels, refining, switches
from satpuzzle.design.hiding import HidingDraft
from satpuzzle.design.requests import recipe_for
from satpuzzle.design.sketch import Hiding

PLAIN = [
    ("sudoku", 9, {}),
    ("sudoku", 6, {"rules": "anti-king"}),
    ("tango", 8, {"marks": False}),
    ("tango", 6, {}),
    ("lightup", 8, {}),
    ("minesweeper", 6, {}),
]


def full_draft(kind, size, options, ceiling, symmetry, rng):
    recipe = recipe_for(kind, size, None, options)
    recipe.look = sp.Look(symmetry)
    while True:
        draft = recipe.plant(rng, sp.Budget()).styled(recipe.look).primed()
        if sp.within(draft.board, ceiling):
            return draft


def one_by_one(draft, clues, ceiling, fewest=0):
    for clue in clues:
        if draft.count > fewest and sp.within(draft.without([clue]).board, ceiling):
            draft = draft.without([clue])
    return draft.board


def compiled(draft, clues, ceiling, fewest=0):
    wired = draft.switches(sp.Budget())
    return refining.by_switches(
        draft, wired, clues, ceiling, sp.Budget(), fewest, lambda draft: True
    ).board


@pytest.mark.parametrize("level", sp.LEVELS)
@pytest.mark.parametrize(("kind", "size", "options"), PLAIN)
def test_it_keeps_the_clues_that_trying_each_board_would(kind, size, options, level):
    for seed, symmetry in enumerate([None, "rotational", "quarter"]):
        rng = np.random.default_rng(seed)
        draft = full_draft(kind, size, options, level, symmetry, rng)
        clues, fewest = draft.removable(rng), draft.count * 2 // 3
        assert compiled(draft, clues, level, fewest) == one_by_one(draft, clues, level, fewest)
        assert (board := compiled(draft, clues, level)) == one_by_one(draft, clues, level)
        assert board != draft.board
    assert sp.check(board, presolve=False).status == "unique"
    assert not list(board.violations(draft.solution))


@pytest.mark.parametrize("ceiling", ["3-sat", "search", "pointing"])
def test_what_the_kernel_cannot_finish_is_judged_on_a_board(ceiling, monkeypatch):
    monkeypatch.setattr(switches, "GLANCE", 0)
    monkeypatch.setattr(switches, "GLANCES", {})
    monkeypatch.setattr(switches, "SLICE", 1)  # so that it pauses after each clue
    monkeypatch.setitem(switches.BY_LEVEL, "3-sat", kernels.ASK)
    draft = full_draft("sudoku", 9, {}, ceiling, None, rng := np.random.default_rng(1))
    clues = draft.removable(rng)
    assert compiled(draft, clues, ceiling) == one_by_one(draft, clues, ceiling)


def pencil_draft(kind, field):
    board = sp.generate(kind, 5, "horn", seed=1)
    return HidingDraft(board, sp.solve(board), [Hiding((field,))], None)


@pytest.mark.parametrize("level", sp.LEVELS[1:])
@pytest.mark.parametrize(("kind", "field"), [("slitherlink", "numbers"), ("slant", "numbers")])
def test_a_genre_with_no_recipe_has_switches_too(kind, field, level):
    draft = pencil_draft(kind, field)
    clues = draft.removable(np.random.default_rng(0))
    assert compiled(draft, clues, level) == one_by_one(draft, clues, level) != draft.board


def test_clues_that_shape_the_model_are_no_switches():
    assert pencil_draft("kurodoko", "numbers").switches(sp.Budget()) is None


class Boastful(sp.GridBoard):
    """Its last given has more force while the first is there, which no count of rows shows."""

    kind = "boastful"
    numbers = sp.Numbers(least=0, most=1)

    def encode(self, model):
        x, shown = model.flags(self.shape), self.numbers.shown
        model.clue("given").holds(x == (self.numbers == 1), where=shown)
        model.rule("tie").holds(x[0, 0] == x[0, 1 if shown[0, 0] else 2])
        model.rule("tie").holds(x[0, 0] == x[0, 2])


def test_a_wrong_guess_at_switches_makes_no_unfair_board():
    answer = sp.Solution(np.ones((1, 3), int))
    for seed in range(8):
        draft = HidingDraft(Boastful([[1, 1, 1]]), answer, [Hiding(("numbers",))], None)
        assert draft.switches(sp.Budget())
        board = refining.strip(draft, "horn", np.random.default_rng(seed), sp.Budget()).board
        assert sp.check(board).status == "unique"


def test_a_seed_gives_its_board_whatever_came_before():
    first = sp.generate("sudoku", 6, seed=1)
    assert sp.generate("sudoku", 6, seed=2) != first == sp.generate("sudoku", 6, seed=1)


def test_a_clue_whose_rows_cannot_be_told_is_no_switch():
    class Lumped(Boastful):
        def encode(self, model):
            x, shown = model.flags(self.shape), self.numbers.shown
            model.clue("given").holds(x[shown] == (self.numbers[shown] == 1))

    answer = sp.Solution(np.ones((1, 3), int))
    draft = sp.ClueDraft(Lumped([[1, 1, 1]]), answer, {"numbers": -1}, lambda rival: {})
    draft.is_plain = True
    assert refining.refine(draft, "horn", np.random.default_rng(0), sp.Budget()).count == 3


def test_a_large_board_stops_short_of_its_fewest_clues_and_has_its_grade():
    board = sp.generate("sudoku", 16, "2-sat", seed=1)
    assert sp.grade(board).level == "2-sat"
    assert 108 <= np.count_nonzero(board.givens) <= 126


def test_a_rare_rung_is_reached_from_harder_boards(monkeypatch):
    monkeypatch.setattr("satpuzzle.design.recipe.RARE", -1)
    monkeypatch.setattr("satpuzzle.design.recipe.FROM_ABOVE", 1)
    board = sp.generate("sudoku", 9, "naked-subset", seed=1, symmetry="mirror")
    assert sp.grade(board).technique == "naked-subset"
    assert ((board.givens > 0) == (board.givens[:, ::-1] > 0)).all()


@pytest.mark.parametrize(
    ("kind", "request_", "message"),
    [
        ("lightup", {"size": 1, "grade": "horn"}, "has the grade 2-sat"),
        ("flow", {"size": 2}, "a generated flow has sides from 3 to 20, not 2x2"),
    ],
)
def test_what_cannot_be_had_is_refused(kind, request_, message):
    with pytest.raises(sp.PuzzleError, match=message):
        sp.generate(kind, seed=1, **request_)
