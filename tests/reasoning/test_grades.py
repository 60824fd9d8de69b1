import json

import networkx
import numpy as np
import pytest
from typer.testing import CliRunner

import satpuzzle as sp
from benchmarks.grading import spearman
from encoders import Sudoku
from satpuzzle.cli.commands.reason import app
from tests import boards
from tests.reasoning import samples
from tests.support import ROOT, ROUTES, corpus


def plain_level(board):
    """The level by its definition, with sets and loops, for rows of answer variables alone."""
    table = sp.model_of(board).table()
    sides = []  # literals, and how many of them may be true
    for row in range(table.rows):
        literals = table.row(row).tolist()
        sides += [
            (literals, table.hi[row]),
            ([-n for n in literals], len(literals) - table.lo[row]),
        ]

    def closure(true, sides):
        true, size = set(true), 0
        while size < len(true):
            size = len(true)
            for literals, most in sides:
                count = sum(n in true for n in literals)
                if count > most:
                    return None
                if count == most:
                    true |= {-n for n in literals if n not in true}
        return true

    true = closure({int(sp.TRUE)}, sides)
    for level in sp.LEVELS[:3]:
        while level != "horn":
            usable = [
                (ns, most)
                for ns, most in sides
                if level == "3-sat" or most - sum(n in true for n in ns) == 1
            ]
            undecided = [n for n in range(2, table.variables + 1) if not {n, -n} & true]
            supposed = (sign * n for n in undecided for sign in (1, -1))
            if not (failed := next((n for n in supposed if not closure({n, *true}, usable)), 0)):
                break
            true = closure({-failed, *true}, sides)
        if len(true) == table.variables:
            return level
    return "search"


def test_levels_match_their_definition():
    chosen = [samples.queens(seed, 6) for seed in range(6)]
    chosen += [sp.generate("tango", 6, None, 0), sp.generate("tango", 6, "search", 1)]
    chosen += [samples.sudoku(seed, 4) for seed in range(2)]
    levels = [plain_level(board) for board in chosen]
    assert [sp.grade(board).level for board in chosen] == levels
    assert set(levels) == set(sp.LEVELS)


def test_within_agrees_with_grade_by_every_route():
    for board in [samples.sudoku(s) for s in range(6)] + [samples.queens(s) for s in range(6)]:
        grade = sp.grade(board)
        assert all(sp.grade(board, **route) == grade for route in ROUTES)
        assert int(grade.score) == sp.LEVELS.index(grade.level)
        assert json.loads(json.dumps(grade.to_json()))["level"] == grade.level
        for names, lowest in (sp.LEVELS, grade.level), (sp.rungs(board), grade.technique):
            assert next((name for name in names if sp.within(board, name)), None) == lowest


@pytest.mark.parametrize("name", ["beacon", "kropki", "lightup", "queens", "sudoku", "tango"])
def test_nothing_finishes_a_board_that_is_not_unique(name):
    for seed in range(40):
        board, _ = getattr(boards, name)(np.random.default_rng(seed))
        grade = sp.grade(board)
        assert grade.status == sp.check(board).status
        assert sp.within(board, "search") == (grade.status == "unique")
        if grade.status != "unique":
            assert (grade.level, grade.technique, grade.score) == ("search", None, 4)
            for without in [(), *sp.rungs(board)]:
                names = sp.LEVELS + sp.rungs(board)
                assert not any(sp.within(board, each, without=without) for each in names)


def test_a_puzzle_needs_no_kind_to_be_graded():
    assert sp.grade(boards.Pigeons(np.zeros((1, 1), int))).level == "horn"


def test_unknown_names_and_spent_budgets():
    board = samples.sudoku(0)
    with pytest.raises(sp.PuzzleError, match="x-wing"):
        sp.within(board, "jellyfish")
    with pytest.raises(sp.PuzzleError, match="no rung 'horn'"):
        sp.grade(board, without=["horn"])
    for verb in sp.grade, sp.hint, sp.explain:
        with pytest.raises(sp.Undecided):
            verb(board, timeout=0)
        for narrowing in {"assume": "r1c1=1"}, {"on": [(0, 0)]}:
            with pytest.raises(sp.PuzzleError, match="assume= and on="):
                verb(board, **narrowing)


def test_sudoku_scores_rank_like_the_ratings():
    cases = [case for case in corpus("sudoku") if "rating" in case]
    scores = [sp.grade(sp.parse(case["text"], kind="sudoku")).score for case in cases]
    assert spearman(scores, [case["rating"] for case in cases]) >= 0.9


def test_the_constraint_graph_joins_constraints_to_variables():
    graph = sp.constraint_graph(Sudoku(np.zeros((4, 4), int)))
    assert networkx.is_bipartite(graph)
    assert (len(graph), {degree for _, degree in graph.degree}) == (64 + 64, {4})
    assert graph.nodes[1]["label"] == "r1c1 is 1"


def test_the_implication_graph_is_what_the_second_level_follows():
    board = next(b for b in map(samples.queens, range(20)) if sp.grade(b).level == "2-sat")
    graph, crowns = sp.implication_graph(board), sp.solve(board).grid.ravel()
    assert all(graph.has_edge(-b, -a) for a, b in graph.edges)
    refuted = [literal for literal in graph if networkx.has_path(graph, literal, -literal)]
    assert refuted
    assert all(crowns[abs(literal) - 1] == (literal < 0) for literal in refuted)


def test_the_commands():
    def run(*arguments):
        path = ROOT / "examples" / "boards" / "sudoku.txt"
        result = CliRunner().invoke(app, [*arguments, str(path), "--json"])
        return result.exit_code, json.loads(result.stdout)

    code, first = run("hint")
    [[row, column, value]] = first["cells"]
    assert (code, run("explain")[1]["steps"][0]["cells"]) == (0, first["cells"])
    code, wrong = run("hint", "--marks", f"{sp.cell_name((row, column))}={value % 9 + 1}")
    assert (code, wrong["sort"]) == (1, "mistake")
    assert run("grade")[1]["level"] in sp.LEVELS
    assert run("grade", "--without", "guessing")[0] == 2
