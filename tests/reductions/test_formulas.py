import pickle
from functools import partial
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import satpuzzle as sp
from encoders import beacon, minesweeper
from encoders.placement.beacon.board import WHITE
from encoders.placement.minesweeper.board import COVERED
from satpuzzle.formats.dimacs import load_dimacs
from tests.support import CORPUS

BUILD = {
    "minesweeper": minesweeper.from_formula,
    "beacon": beacon.from_formula,
    "nae": partial(beacon.from_formula, nae=True),
}
every_target = pytest.mark.parametrize("target", BUILD)
literals = st.sampled_from([sign * x for x in range(1, 6) for sign in (1, -1)])
formulas = st.lists(st.lists(literals, min_size=1, max_size=6), max_size=5)


def satisfies(values, clauses, nae=False):
    seen = [{values[abs(x)] == (x > 0) for x in clause} for clause in clauses]
    return all(True in truths and (False in truths or not nae) for truths in seen)


def models(clauses, variables, nae=False):
    rows = (dict(enumerate(row, 1)) for row in product((False, True), repeat=variables))
    return [values for values in rows if satisfies(values, clauses, nae)]


def assert_parsimonious(target, clauses, variables, **route):
    reduction = BUILD[target](clauses, variables=variables)
    board = sp.parse(sp.dumps(reduction.board))
    assert board == reduction.board
    solutions = list(sp.solutions(board, **route))
    found = sorted(map(reduction.assignment, solutions), key=lambda values: list(values.values()))
    assert found == models(clauses, variables, target == "nae")
    assert not any(sp.verify(board, solution) for solution in solutions[:1])


@every_target
@given(formulas)
def test_solutions_and_models_correspond_one_to_one(target, clauses):
    assert_parsimonious(target, clauses, 5)


@every_target
def test_every_pattern_of_signs(target):
    for signs in product((1, -1), repeat=3):
        clause = [sign * x for x, sign in enumerate(signs, 1)]
        assert_parsimonious(target, [clause, clause[::-1]], 3)


@every_target
@pytest.mark.parametrize(
    ("clauses", "variables"),
    [
        ([], 0),
        ([], 2),
        ([[]], 0),
        ([[1, 2], [], [1]], 2),
        ([[1], [-1]], 1),
        ([[1, 1, 1]], 1),
        ([[1, -1]], 1),
        ([[2, -2, 2, 4]], 5),
        ([[1, -2, 3, -4, 5, 6]], 6),
    ],
)
def test_odd_formulas(target, clauses, variables):
    assert_parsimonious(target, clauses, variables)
    assert_parsimonious(target, clauses, variables, presolve=False)


@every_target
def test_unmentioned_variables_below_the_highest_are_free(target):
    reduction = BUILD[target](np.array([[2, -4]]))
    assert sp.count(reduction.board).value == len(models([[2, -4]], 4, target == "nae"))
    assert list(reduction.assignment(sp.solve(reduction.board))) == [1, 2, 3, 4]
    assert pickle.loads(pickle.dumps(reduction)) == reduction


@given(formulas)
def test_each_nae_clause_is_one_white_target(clauses):
    board = beacon.from_formula(clauses, nae=True).board
    assert np.count_nonzero(board.cells == WHITE) == len(clauses)


@pytest.mark.parametrize(
    "clauses", [[], [[]], [[1]], [[1], [-1]], [[1, 2], [-1, 2], [-2]], [[1, 2], [-1, 2], [3, -2]]]
)
def test_the_inference_cell_is_safe_exactly_when_there_is_no_model(clauses):
    reduction = minesweeper.from_formula(clauses, variables=3, inference=True)
    board, cell = reduction.board, reduction.cell
    assert board.cells[cell] == COVERED
    assert (dict(sp.forced(board)).get(cell) == 0) == (not models(clauses, 3))
    solutions = list(sp.solutions(board))
    assert len(solutions) == 8
    for solution in solutions:
        assert solution.grid[cell] == satisfies(reduction.assignment(solution), clauses)


@every_target
def test_labels_name_variables_and_clauses_and_lie_on_the_board(target):
    reduction = BUILD[target]([[1, -2, 3], [-1, 2]])
    boxes = {text: corners for text, *corners in reduction.labels}
    assert ("NAE(not x1, x2)" if target == "nae" else "not x1 or x2") in boxes
    for variable, cell in reduction.variables.items():
        assert (
            np.diff([boxes[f"x{variable}"][0], cell, boxes[f"x{variable}"][1]], axis=0) >= 0
        ).all()
    for _, first, last in reduction.labels:
        corners = [(0, 0), first, last, np.subtract(reduction.board.shape, 1)]
        assert (np.diff(corners, axis=0) >= 0).all()


@every_target
@pytest.mark.parametrize(
    ("clauses", "options", "message"),
    [
        ("p cnf 1 1", {}, "a list of clauses"),
        ([1, 2], {}, "clause 1 must be a list"),
        ([[1], [1.5]], {}, "clause 2 must be a list"),
        ([[1, 0]], {}, "0 is not a literal"),
        ([[3]], {"variables": 2}, "3 or more"),
        ([[10**12]], {}, "too large"),
        ([[x, x + 1] for x in range(1, 3000)], {}, "too large"),
    ],
)
def test_bad_formulas_are_refused(target, clauses, options, message):
    with pytest.raises(sp.PuzzleError, match=message):
        BUILD[target](clauses, **options)


def test_only_a_solution_has_an_assignment():
    reduction = beacon.from_formula([[1], [-1]])
    with pytest.raises(sp.Unsolvable):
        reduction.assignment(sp.solve(reduction.board))
    with pytest.raises(sp.PuzzleError, match="a solution of this board is"):
        reduction.assignment([[1]])


SATLIB = ["uf20-01", "uf20-02", "uf20-03", "uf20-04", "uuf50-01"]


@pytest.mark.parametrize(
    ("target", "name"), [*product(["minesweeper", "beacon"], SATLIB), ("beacon", "uf50-01")]
)
def test_satlib_files_go_to_a_board_and_back(target, name):
    path = CORPUS / "dimacs" / f"{name}.cnf"
    if not path.exists():
        pytest.skip("no corpus of formulas")
    clauses, variables = load_dimacs(path)
    reduction = BUILD[target](clauses, variables=variables)
    solution = sp.solve(reduction.board)
    if name.startswith("uuf"):
        assert solution is None
    else:
        assert satisfies(reduction.assignment(solution), clauses)


@pytest.mark.parametrize("target", ["minesweeper", "beacon"])
def test_the_cnf_grows_no_faster_than_the_board(target):
    clauses_per_cell = []
    for size in (8, 32):
        clauses = [[x + 1, -((x + 3) % size + 1), (x + 5) % size + 1] for x in range(size)]
        board = BUILD[target](clauses).board
        clauses_per_cell.append(sp.compile(board).stats.clauses / board.cells.size)
    assert clauses_per_cell[1] < 1.5 * clauses_per_cell[0]
