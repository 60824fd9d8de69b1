"""A DIMACS formula takes the verbs, in its own numbers."""

import copy
import pickle
import random

import pytest

import satpuzzle as sp
from encoders import Sudoku
from tests.research.cases import models, random_formula, seen

TEXT = "c t pmc\nc p show 1 3 0\np cnf 4 3\n1 2 0\n-1 -2 0\n3 0\n"


@pytest.mark.parametrize("presolve", [True, False])
def test_every_verb_agrees_with_the_truth_table(presolve):
    rng = random.Random(1)
    for turn in range(200):
        formula = random_formula(rng, rng.randint(1, 9), projected=turn % 2)
        variables = range(1, formula.variables + 1)
        assume = [x * rng.choice((1, -1)) for x in rng.choices(variables, k=turn % 3)]
        on = rng.sample(variables, rng.randrange(len(variables))) if turn % 5 == 0 else None
        rows = models(formula.clauses + [[x] for x in assume], formula.variables)
        shown = formula.shown if on is None else on
        expected, options = seen(rows, shown), {"assume": assume, "on": on, "presolve": presolve}
        assert sp.count(formula, **options) == (len(expected), True)
        listed = [tuple(each.literals) for each in sp.solutions(formula, **options)]
        assert set(listed) <= set(rows) and len(listed) == len(seen(listed, shown)) == len(expected)
        status = ["unsolvable", "unique", "multiple"][min(len(expected), 2)]
        assert sp.check(formula, **options).status == status
        assert sp.count(sp.parse(sp.compile(formula, **options).to_dimacs())).value == len(expected)
        assert (sp.clash(formula, **options) is None) == bool(rows)
        if rows:
            always = sorted(set.intersection(*map(set, rows)), key=abs)
            assert sp.forced(formula, assume=assume, presolve=presolve).literals == always


def test_results_speak_dimacs_numbers():
    formula = sp.parse(TEXT)
    solution = sp.solve(formula, assume=[-2, -4])
    assert (solution[1], solution[2], solution[-2], solution[3]) == (True, False, True, True)
    assert (str(solution), solution.to_json()) == ("v 1 -2 3 -4 0", {"assignment": [1, -2, 3, -4]})
    for stray in 0, 5, "x":
        with pytest.raises(KeyError):
            solution[stray]
    assert sp.forced(formula, assume=[1]) == {1: True, 2: False, 3: True}
    assert str(sp.check(formula, assume=[4])) == "multiple: two solutions differ at 1 2"
    assert [*map(str, sp.clash(sp.parse("p cnf 2 3\n1 0\n2 0\n-1 0")))] == ["clause 1", "clause 3"]
    assert sp.compile(formula).to_dimacs() == TEXT
    assert sp.compile(formula).decode("v 1 -2 3 -4 0") == solution


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.upper().replace("\n", "\r\n"),
        "\ufeffp cnf 4 3 2\nc t pmc\nc p show 3 0\n1 2 0\n-1 -2 0\n3 0\nc  p  show\t1 3\n",
        "c ind 1 0\nc ind 3 0\nc indeed\nc ind is short\np cnf 4 3\n1 2 0 -1 -2 0 3 0",
        "c a long comment\n" * 300 + TEXT.removeprefix("c t pmc\n"),
        "a formula\n" + TEXT,
    ],
)
def test_a_projection_is_read_and_written(text, tmp_path):
    (tmp_path / "in.txt").write_bytes(text.encode())
    formula = sp.load(tmp_path / "in.txt")
    assert formula == sp.parse(text) == sp.parse_dimacs(text)
    assert (formula.shown, sp.count(formula), sp.dumps(formula)) == ((1, 3), (2, True), TEXT)
    sp.save(formula, tmp_path / "out.cnf")
    assert sp.load_dimacs(tmp_path / "out.cnf").shown == (1, 3)


def test_an_empty_projection_is_not_none():
    assert sp.count(sp.parse(sp.dumps(sp.Formula([], 3, [])))) == (1, True)
    assert sp.count(sp.parse(sp.dumps(sp.Formula([], 3)))) == (8, True)


def test_with_no_header_the_ending_or_the_kind_tells(tmp_path):
    (tmp_path / "f.CNF").write_text("1 -2 0\n")
    assert sp.load(tmp_path / "f.CNF") == sp.parse("1 -2 0", "formula") == ([[1, -2]], 2)


def test_a_formula_is_still_a_pair():
    formula = sp.parse(TEXT)
    clauses, variables = formula
    assert formula == (clauses, variables) and formula != sp.Formula(clauses, variables)
    assert formula._asdict() == {"clauses": clauses, "variables": 4}
    for same in pickle.loads(pickle.dumps(formula)), copy.deepcopy(formula), formula._replace():
        assert same.shown == (1, 3)
    assert sp.Formula(clauses=[], variables=2) == sp.Formula([], 2, [2, 1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p wcnf 2 1 9\n5 1 0", r"line 1: .*MaxSAT \(WCNF\) is not supported"),
        ("c\nh 1 2 0\n3 -1 0", "line 2: weighted MaxSAT"),
        ("c t wmc\np cnf 1 0", "line 1: weighted counting"),
        ("p cnf 1 0\nc p weight -1 0.3 0", "line 2: weighted counting"),
        ("p cnf 1 0\nc weights 0.3 0.7", "line 2: weighted counting"),
        ("p cnf 1 0\nw 1 0.3", "line 2: weighted counting"),
        ("a 1 0\np cnf 1 0", "line 1: a quantifier"),
        ("p cnf 2 1\ne 1 0\n1 2 0", "line 2: a quantifier"),
        ("p cnf 2 1\nx1 2 0", "line 2: an XOR"),
        ("p knf 2 1\nk 2 1 2 0", "line 1: .*cardinality constraint"),
        ("p inccnf\n1 0", "line 1: .*incremental"),
        ("p cnf 2 0\nc p show 3 0", "line 2: the header declares 2 variables"),
        ("p cnf 2 0\nc p show 1 0 2", "line 2: expected a variable to show, not '0'"),
        ("p cnf 2 0\nc ind -1 0", "line 2: expected a variable to show"),
        ("p cnf 2 0\nc ind 1 0\nc p show 2 0", "line 3: .*name different variables"),
        ("p cnf 2 0 2\nc p show 1 0", "line 1: a third number"),
    ],
)
def test_what_would_change_the_meaning_is_refused(text, message):
    with pytest.raises(sp.BoardError, match=message):
        sp.parse(text)


def test_other_refusals(tmp_path):
    (tmp_path / "soft.wcnf").write_text("3 1 0\n")
    with pytest.raises(sp.BoardError, match="WCNF"):
        sp.load(tmp_path / "soft.wcnf")
    with pytest.raises(sp.PuzzleError, match=r"not written as \.csv"):
        sp.save(sp.parse(TEXT), tmp_path / "f.csv")
    for bad in ([[3]], 2), ([[0]], 2), ([[1.5]], 2), ([], -1), ([], 2, [3]), ([[10**30]], 2):
        for verb in sp.count, sp.dumps:
            with pytest.raises(sp.PuzzleError):
                verb(sp.Formula(*bad))


def test_a_compiled_board_keeps_its_count(tmp_path):
    board = Sudoku(["12..", *["...."] * 3])
    sp.compile(board, cardinality="totalizer").to_dimacs(tmp_path / "board.cnf")
    assert sp.count(sp.load(tmp_path / "board.cnf")) == sp.count(board) == (24, True)
    narrowed = sp.compile(board, assume={(0, 2): 3}, on=[(1, 0), (1, 1)])
    assert sp.count(sp.parse(narrowed.to_dimacs())) == (2, True)
