"""Each budget, when shrunk, makes its stage hand over to the next, and the answer stays right."""

from contextlib import contextmanager
from functools import cache
from itertools import product
from unittest.mock import patch

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Flow, Kropki, Minesweeper, Nonogram, SimpleLoop, Sokoban, Sudoku
from encoders.numbers.sudoku.rules import Killer
from encoders.placement.minesweeper.board import COVERED, mines_around
from tests.campaign import budgets
from tests.campaign.drafts import full_sudoku
from tests.campaign.judge import Judge
from tests.campaign.reference import Reference


def sudoku(seed, share=0.42):
    rng = np.random.default_rng(seed)
    return Sudoku(full_sudoku(3, rng) * (rng.random((9, 9)) < share))


def killer(seed):
    square = sudoku(seed, 1).givens
    cages = [[(r, c), (r + 1, c)] for r, c in product(range(0, 8, 2), range(9))]
    rules = [Killer(cells, int(square[cells[0]] + square[cells[1]])) for cells in cages]
    return sudoku(seed, 0.08).replace(rules=rules)


def minefield(seed, side=12, shown=0.5, off=0):
    rng = np.random.default_rng(seed)
    mines = rng.random((side, side)) < 0.25
    cells = np.where(mines | (rng.random(mines.shape) > shown), COVERED, mines_around(mines))
    return Minesweeper(cells, None if off is None else int(mines.sum()) + off)


BOARDS = {
    "sudoku": lambda: sudoku(2),
    "loose sudoku": lambda: sudoku(0, 0.3),
    "killer": lambda: killer(0),
    "loop": lambda: SimpleLoop(["....."] * 4),
    "one loop": lambda: SimpleLoop(["....."] * 2),
    "minefield": lambda: minefield(0),
    "kropki": lambda: Kropki(["1234", "2...", "3...", "4..."], all_dots=False),
    "nonogram": lambda: Nonogram.from_grid(np.eye(4, dtype=int)),
    "flow": lambda: Flow([f"{end}........{end}" for end in "ABCDEFGHIJK"]),
    "sokoban": lambda: Sokoban(["#######", "#@    #", "# $ $ #", "#     #", "#.   .#", "#######"]),
}


@cache
def judge(name):
    return Judge(BOARDS[name]())


def stages(board, verb, small, **route):
    with budgets.shrunk(small), budgets.watched() as begun:
        getattr(judge(board), verb)(**route)
    return begun


@contextmanager
def results_of(name):
    """What a function, named by the end of its path, returns at each call."""
    module, _, attribute = name.rpartition(".")
    function, results = getattr(owner := budgets.module(module), attribute), []

    def noted(*arguments, **options):
        results.append(function(*arguments, **options))
        return results[-1]

    with patch.object(owner, attribute, noted):
        yield results


def none_of(module, names):
    return {f"{module}.{name}": 0 for name in names.split()}


NO_GLIMPSE = none_of("driver.search", "GLIMPSE GLIMPSE_PER_LITERAL") | {"driver.search.SHALLOW": -1}
NO_PATIENCE = NO_GLIMPSE | none_of("driver.search", "PATIENCE PATIENCE_PER_LITERAL")
NO_FIRST_LESSON = NO_GLIMPSE | none_of("driver.search", "FIRST_LESSON")
NO_LESSONS = NO_FIRST_LESSON | none_of("driver.search", "LESSON GRAPH_LESSON")
NO_ROOM = NO_GLIMPSE | none_of("compiler.learning", "ROOM ROOM_PER_VARIABLE")
NO_LISTING = NO_PATIENCE | none_of("driver.counting", "WORK_TOWARDS_LIMIT")
FEW_NODES = {"counting.diagrams.FEW_NODES": 16}
NO_NODES = FEW_NODES | {"counting.diagrams.MOST_NODES": 16}
ONE_ROUND = NO_PATIENCE | {"driver.search.ROUNDS_RACED": 1}
FEW_LISTED = NO_LISTING | {
    "counting.diagrams.MOST_NODES": 200,
    "driver.counting.MOST_LISTED_IN_PART": 1,
}

# The board, the verb, the budgets, and the stages that it then begins.
HAND_OVERS = {
    "a glimpse to learning": ("sudoku", "check", NO_GLIMPSE, "backtracking learning"),
    "learning to probing": ("loose sudoku", "check", NO_FIRST_LESSON, "learning probing learning"),
    "learning to backtracking": ("loose sudoku", "check", NO_LESSONS, "learning backtracking"),
    "a full memory": ("loose sudoku", "check", NO_ROOM, "learning probing learning backtracking"),
    "all to the solver": ("sudoku", "check", NO_PATIENCE, "learning backtracking solver"),
    "a graph to backtracking": ("loop", "check", NO_LESSONS, "learning backtracking"),
    "a graph to cuts": ("loop", "solutions", NO_PATIENCE, "backtracking solver cuts"),
    "the race": ("killer", "check", ONE_ROUND, "race probing learning backtracking solver"),
    "a glimpse to the total": ("minefield", "check", NO_PATIENCE, "backtracking probing total"),
    "a total's hard part": ("minefield", "check", NO_PATIENCE | FEW_NODES, "total solver"),
    "a total to the solver": ("minefield", "solutions", NO_PATIENCE | NO_NODES, "total solver"),
    "a count to diagrams": ("kropki", "count", NO_LISTING, "backtracking diagrams"),
    "diagrams to listing": ("sudoku", "count", NO_LISTING | NO_NODES, "diagrams solver"),
    "listing to cases": ("sudoku", "count", FEW_LISTED, "diagrams solver cases"),
    "forced cells to the solver": ("minefield", "forced", NO_NODES, "diagrams solver"),
    "too many candidates": (
        "sudoku",
        "candidates",
        none_of("driver.possible", "MOST_TRIED"),
        "diagrams",
    ),
    "candidates given up": ("sudoku", "candidates", NO_PATIENCE, "diagrams"),
    "Kropki's shortcut": (
        "kropki",
        "check",
        none_of("numbers.kropki.shortcut", "LONG"),
        "backtracking",
    ),
}


def has_in_order(begun, expected):
    remaining = iter(begun)
    return all(stage in remaining for stage in expected.split())


@pytest.mark.parametrize("name", HAND_OVERS)
def test_a_stage_hands_over_only_when_its_budget_is_spent(name):
    board, verb, small, expected = HAND_OVERS[name]
    assert has_in_order(stages(board, verb, small), expected)
    assert not has_in_order(stages(board, verb, {}), expected)


@pytest.mark.parametrize("board", ["sudoku", "loop", "nonogram", "kropki"])
def test_the_solver_finds_just_the_solutions_that_backtracking_has_not(board):
    assert judge(board).is_complete
    handed = 0
    for after, steps in product(range(1, len(judge(board).listed), 3), [0, 100]):
        with budgets.tiring(after, steps):
            handed += "mid-search" in stages(board, "solutions", {})
    assert handed


def test_a_graph_is_counted_only_once_learning_has_found_two_solutions():
    assert len(judge("one loop").listed) == 1
    assert "backtracking" not in stages("one loop", "count", {})
    assert stages("loop", "count", {})[-2:] == ["learning", "backtracking"]


def test_without_the_presolve_a_count_goes_on_with_diagrams():
    small = {"driver.counting.MOST_LISTED_BY_SOLVER": 2}
    assert stages("kropki", "count", small, presolve=False)[-1] == "diagrams"
    assert stages("kropki", "count", {}, presolve=False)[-1] == "solver"


@pytest.mark.parametrize("budget", ["MOST_ROUNDS", "MOST_FRUITLESS_ROUNDS"])
def test_a_total_that_is_not_repaired_is_met_by_larger_diagrams(budget):
    tight = Judge(minefield(0, off=-1))
    for small, is_repaired in ({}, True), ({f"counting.wide_total.{budget}": -1}, False):
        spy = results_of("counting.wide_total.repaired")
        with (
            budgets.shrunk(NO_PATIENCE | {"counting.diagrams.FEW_NODES": 100} | small),
            spy as found,
        ):
            tight.check()
        assert [family is not None for family in found] == [is_repaired]


def test_few_forced_cells_go_to_the_solver_and_many_to_diagrams_near_a_solution():
    for few, is_near in (10**6, False), (1, True):
        small = FEW_NODES | {"driver.witnesses.FEW_SOUGHT": few}
        with results_of("driver.witnesses.near") as families:
            stages("minefield", "forced", small)
        assert bool(families) == is_near


def test_diagrams_with_too_many_numbers_are_drawn_smaller():
    board, small = minefield(0, side=8), {"counting.diagrams.MOST_NUMBERS": 20}
    with budgets.shrunk(NO_LISTING | small), budgets.watched() as begun:
        counted = sp.count(board)
    with budgets.shrunk(NO_LISTING), budgets.watched() as usually:
        sp.count(board)
    assert counted == (len(Reference(sp.compile(board), 10**4).listed), True)
    assert {"cases", "solver"} & {*begun} and usually[-1] == "diagrams"


@pytest.mark.parametrize("budget", ["MOST_LISTED", "PATIENCE"])
def test_marginals_are_split_into_cases_when_there_are_too_many_to_list(budget):
    grids = np.array([answer.grid for answer in judge("sudoku").listed])
    for small, is_split in ({}, False), ({f"driver.marginals.{budget}": 1}, True):
        spy = results_of("driver.marginals.cases")
        with budgets.shrunk(FEW_NODES | small), spy as splits:
            found = budgets.module("driver.marginals").marginals(judge("sudoku").board)
        assert bool(splits) == is_split
        assert all((found.counts(n) == (grids == n).sum(axis=0)).all() for n in found.values)


@pytest.mark.parametrize("budget", ["MOST_PAIRS", "MOST_GROWTH"])
def test_hidden_variables_that_are_too_dear_to_resolve_stay(budget):
    model = sp.Model()
    x, hidden = model.bools(6, name="x"), model.bools(5, name="hidden")
    model.require(x[:-1] | hidden)
    model.require(x[1:] | ~hidden)
    no_two_false = sum("00" not in f"{bits:06b}" for bits in range(64))
    for small, is_resolved in ({}, True), ({f"counting.elimination.{budget}": -9}, False):
        with (
            budgets.shrunk(NO_LISTING | small),
            results_of("driver.counting.without_hidden") as left,
        ):
            assert sp.count(model, on=x) == (no_two_false, True)
        assert [table.is_plain for table in left] == [is_resolved]


def test_a_nonogram_is_guessed_at_only_if_much_is_open():
    small = none_of("shading.nonogram.shortcut", "FEWEST_OPEN PATIENCE_PER_CELL")
    assert stages("nonogram", "check", small)[-1] == "shortcut"
    assert "shortcut" not in stages("nonogram", "check", {})


def test_a_flow_is_rerouted_only_at_some_sizes():
    for cells, is_rerouted in (range(0), False), (range(1000), True):
        with results_of("loops.flow.normal._neighbourhoods") as tries:
            stages("flow", "check", {"loops.flow.normal.REROUTED_CELLS": cells})
        assert bool(tries) == is_rerouted


def test_a_large_state_search_is_deepened_by_bounds():
    for small, is_deepened in ({}, False), ({"planning.search.GLANCE": 1}, True):
        with results_of("planning.search._deepen") as searches:
            stages("sokoban", "solutions", small)
        assert bool(searches) == is_deepened


def test_a_state_search_outgrows_its_first_arrays():
    small = {"planning.packing.FIRST_POSITIONS": 1, "planning.packing.FIRST_LINKS": 1}
    assert stages("sokoban", "solutions", small) == stages("sokoban", "solutions", {})


def test_a_state_search_that_is_out_of_memory_hands_over_to_the_planner():
    patient = Judge(judge("sokoban").board, timeout=600)
    assert patient.check().stats.route == "positions"
    assert patient.check(memory=1e-3).stats.route == "solver"


def test_a_planner_at_its_last_horizon_is_undecided():
    with budgets.shrunk({"planning.planner.MAX_HORIZON": 1}):
        assert sp.check(judge("sokoban").board, presolve=False).status == "undecided"
