import json
import runpy

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Beacon, Minesweeper, Sudoku
from tests import boards
from tests.reasoning import samples
from tests.reasoning.judge import assert_explained, follows
from tests.support import ROOT, SOLVERS, corpus

SMALL = Sudoku([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]])
RECTANGLE = Sudoku([[0, 0, 3, 4], [3, 4, 1, 2], [0, 0, 4, 3], [4, 3, 2, 0]])


def example(name):
    return sp.load(ROOT / "examples" / "boards" / name)


@pytest.mark.parametrize(
    "name", ["beacon", "kropki", "lightup", "minesweeper", "queens", "sudoku", "tango"]
)
def test_each_step_follows_from_its_reasons_on_random_boards(name):
    for seed in range(12):
        board, _ = getattr(boards, name)(np.random.default_rng(seed))
        if sp.solve(board) is None:
            with pytest.raises(sp.Unsolvable):
                sp.hint(board)
        else:
            assert_explained(board)


@pytest.mark.parametrize(
    "name", ["beacon.txt", "flow.txt", "lightup.txt", "sailboat.non", "tango.txt", "zip.txt"]
)
def test_each_step_follows_from_its_reasons_on_the_examples(name):
    steps = assert_explained(example(name))
    assert steps
    assert json.dumps([step.to_json() for step in steps])


def test_the_judge_rejects_a_step_without_its_main_reason():
    step = sp.hint(SMALL)
    assert follows(sp.model_of(SMALL), step)
    assert not follows(sp.model_of(SMALL), step, step.reasons[1:])


def test_techniques_appear_by_name_and_follow():
    named = {"sudoku": set(), "kropki": set(), "queens": set()}
    chosen = [samples.sudoku(seed) for seed in range(6)] + [samples.queens(s) for s in range(6)]
    for board in chosen + [samples.kropki(seed, 6, 0.4)[0] for seed in range(4)]:
        for step in assert_explained(board):
            named[board.kind].add(step.technique)
            assert step.technique is None or f"[{step.technique}]" in step.sentence
    assert named["sudoku"] >= {"single", "pointing"}
    assert named["kropki"] >= {"dot", "single", "line"}
    assert named["queens"] >= {"single", "confinement", "exclusion"}


def test_every_sudoku_pattern_follows():
    cases = {case["rating"]: case for case in corpus("sudoku", "rating") if case["rating"] < 4.3}
    assert cases
    for case in cases.values():
        assert_explained(sp.parse(case["text"], kind="sudoku"))


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_minimal_core_takes_over_where_no_contradiction_is_short(solver):
    # Each number has its own two mines, and only adding them up clears the last column.
    board = Minesweeper([list("......."), list(".2..2.."), list(".......")], mines=4)
    step = sp.hint(board, solver=solver)
    model = sp.model_of(board)
    assert (step.level, step.cells) == ("search", {(row, 6): 0 for row in range(3)})
    assert follows(model, step)
    for dropped in step.reasons:
        assert not follows(model, step, [each for each in step.reasons if each != dropped])


def test_a_search_that_runs_out_of_work_cites_every_open_rule(monkeypatch):
    board = Minesweeper([list("........."), list(".2..2...."), list("........1")], mines=5)
    trimmed = sp.hint(board)
    monkeypatch.setattr("satpuzzle.reasoning.searching.HEATS", ())
    whole = sp.hint(board)
    assert trimmed.level == whole.level == "search" and len(whole.reasons) == 4
    assert follows(sp.model_of(board), whole)


def test_one_search_clears_every_cell_that_only_the_total_counts():
    cells = np.full((3, 20), ".")
    cells[1, [1, 4]] = "2"
    step = sp.hint(board := Minesweeper(cells.tolist(), mines=4))
    assert step.cells == {(row, column): 0 for row in range(3) for column in range(6, 20)}
    assert "In the same way" in str(step) and follows(sp.model_of(board), step)


def test_one_trial_denies_every_supposition_that_fails_alike():
    board = Beacon([".......", "...R...", *["......."] * 4], {"red": 1})
    step = next(each for each in assert_explained(board) if "same way" in str(each))
    assert step.is_trial and len(step.chain[0].facts) == 1
    unlit = {(r, c) for r in range(6) for c in range(7) if r != 1 and c != 3}
    assert {(fact.at, fact.value) for fact in step.ruled_out} == {(cell, 1) for cell in unlit}
    assert str(step).endswith(
        "only r1c4, r2c1, r2c2, r2c3, r2c5, r2c6, r2c7 and r3c4 to r6c4 can be a red beacon."
    )


@pytest.mark.parametrize(
    ("kind", "size"), [("flow", 7), ("slitherlink", 6), ("nurikabe", 6), ("tango", 8)]
)
def test_steps_by_search_follow_and_are_short(kind, size):
    board = sp.generate(kind, size=size, grade="search", seed=3)
    steps = [each for each in sp.explain(board) if each.level == "search"]
    assert steps and all(follows(sp.model_of(board), each, trusting=True) for each in steps)
    assert all(len(str(each).split()) < 100 for each in steps)


def test_marks_in_every_form_give_the_same_hint():
    first = sp.hint(SMALL)
    [((row, column), value)] = first.cells.items()
    zeros = np.zeros((4, 4), int)
    zeros[row, column] = value
    forms = [
        {(row, column): value},
        {sp.cell_name((row, column)): str(value)},
        f" R{row + 1}C{column + 1} = {value},\r\n",
        zeros,
        zeros + SMALL.givens,
        np.ma.masked_equal(zeros, 0),
        np.where(zeros, zeros, np.nan),
        [[cell or None for cell in line] for line in zeros.tolist()],
        first.after,
    ]
    [sentence] = {sp.hint(SMALL, marks).sentence for marks in forms}
    assert sentence == sp.explain(SMALL)[1].sentence != first.sentence
    assert sp.hint(SMALL, sp.solve(SMALL)).sort == "solved"


@pytest.mark.parametrize(
    "marks",
    [
        {(4, 0): 1},
        {(-1, 0): 1},
        {(0, 1): 7},
        {(0, 1): 10**400},
        {3: 1},
        [[1]],
        5,
        "r1c2",
        {"down": {}},
    ],
)
def test_bad_marks_are_refused(marks):
    with pytest.raises(sp.PuzzleError):
        sp.hint(SMALL, marks)


def test_a_wrong_mark_comes_first():
    answer = sp.solve(SMALL).grid
    step = sp.hint(SMALL, {(0, 1): answer[0, 1] % 4 + 1, (0, 2): answer[0, 2]})
    assert (step.sort, step.where, step.cells) == ("mistake", ((0, 1),), {})
    assert sp.hint(SMALL, {(0, 0): 2}).where == ((0, 0),)


def test_an_ambiguous_board_needs_a_guess_and_respects_it():
    *_, guess = sp.explain(RECTANGLE)
    assert (guess.sort, guess.where) == ("guess", ((0, 0), (0, 1), (2, 0), (2, 1)))
    for digit in 1, 2:
        assert sp.explain(RECTANGLE, {(0, 0): digit})[-1].after["grid"][2, 1] == digit
    clash = sp.hint(RECTANGLE, {(0, 0): 1, (2, 1): 2, (3, 3): 1})
    assert (clash.sort, clash.where) == ("mistake", ((0, 0), (2, 1)))


@pytest.mark.parametrize("name", ["flow.txt", "zip.txt"])
def test_paths_are_marked_on_edges_or_on_cells(name):
    board = example(name)
    answer = sp.solve(board)
    assert sp.hint(board, answer).sort == sp.hint(board, answer.grid).sort == "solved"
    wrong = sp.hint(board, {"across": {(0, 0): 1 - answer.edges["across"][0, 0]}})
    assert (wrong.sort, wrong.where) == ("mistake", ((0, 0), (0, 1)))
    assert sp.hint(board, {(1, 1): answer.grid[1, 1] + 1}).sort == "mistake"


def test_a_puzzle_of_ones_own_has_hints_and_a_grade():
    mosaic = runpy.run_path(str(ROOT / "examples" / "own_puzzle.py"))["Mosaic"]
    board = mosaic([list("4.2"), list("..."), list("2.1")])
    assert assert_explained(board)[0].reasons[0].at == (0, 0)
    assert (sp.grade(board).level, sp.rungs(board)) == ("horn", ())


def test_two_edges_of_one_cell_are_both_stated():
    step = sp.hint(example("zip.txt"))
    assert step.edges == {"across": {(0, 0): 1}, "down": {(0, 0): 1}}
    assert " or " not in step.sentence
