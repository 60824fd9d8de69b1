"""Uses of the language that could pass for something else."""

import json

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Fillomino, Kurodoko, Masyu, SimpleLoop, Yajilin
from encoders.numbers.sudoku import Killer, Rule, Sudoku

BLANK = ["...."] * 4


def test_a_view_stops_at_the_rim_whether_or_not_that_is_drawn():
    model = sp.Model()
    fence = model.borders((1, 2), outer=True)
    model.require((seen := sp.sight.view(~fence)) == 2)
    model.require(seen + 0 == 2)
    assert sp.count(model).value == 2**6
    assert sp.solve(model)[seen].tolist() == [[2, 2]]


def test_a_cell_with_no_lines_is_not_taken_for_no_assumption():
    with pytest.raises(sp.PuzzleError, match="across and down"):
        sp.count(Masyu(["..."] * 3), assume={(1, 1): 0})


def test_a_table_forgets_what_a_function_gave_for_another_model():
    allowed = {}
    for allowed[0] in [(1, 2, 3)], [(3, 2, 1)]:
        model = sp.Model()
        model.require(sp.table(n := model.ints(3, 1, 3), allowed.__getitem__))
        assert [tuple(sp.solve(model)[n])] == allowed[0]


def test_pieces_fit_their_board():
    model = sp.Model()
    border = model.borders((2, 3))
    with pytest.raises(sp.ModelError, match="shape"):
        model.rule("tiles").tiling(border, sp.Pieces.drawn((3, 2), ["##"]))
    model.rule("tiles").tiling(border, sp.Pieces.drawn([2, 3], "##."))
    assert sp.count(model, on=border).value == 3
    for drawing in "##/#", "XX", "..":
        with pytest.raises(sp.ModelError, match="no drawing"):
            sp.Pieces.drawn((2, 3), [drawing])


def test_an_integer_with_one_value_has_no_other():
    assert dict(sp.forced(Fillomino(["."]))) == {(0, 0): 1}
    model = sp.Model()
    model.require(sp.product(model.helper_ints(2, 3, 3), by=np.zeros(2, int)) == 9)
    assert sp.solve(model) is not None


def test_a_clash_blames_all_that_it_needs():
    assert [reason.rule for reason in sp.clash(SimpleLoop(["#..", "..."]))] != []

    def corner(model, digit):
        model.require(digit[0, 3] == 1)

    assert len(sp.clash(Sudoku(BLANK, rules=[Killer("r1c1 r1c2 r1c3", 6), corner]))) == 2

    model = sp.Model()
    model.require(sp.distinct(digit := model.ints((1, 3), 1, 3)), "row")
    sums = sp.HouseSums(digit, {"row": np.array([[0, 1, 2]])})
    model.require(digit[0, :2].sum() == 3, "cage")
    model.require(digit[0, 2] == 1, "given")
    sums.know([1, 1, 0], 3)
    sums.imply(model)
    assert {reason.rule for reason in sp.clash(model)} == {"row", "cage", "given"}


def test_a_sudoku_rule_means_only_what_it_says():
    odd = type("Odd", (Killer,), {"__doc__": "It is odd.", "constraints": lambda self, digit: []})
    told = sp.rules(Sudoku(BLANK, rules=[odd("r1c1 r1c2", 3)]))
    assert "add up to the number" in told and "It is odd." in told
    with pytest.raises(sp.BoardError, match="demands nothing"):
        Sudoku(BLANK, rules=[type("Misspelt", (Rule,), {"constraint": None})("r1c1")])


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("thermometer: r1c1 r1c2; r4c1 r4c2", "line of its own"),
        ("anti-knight: yes\nanti-knight: no", "line 3"),
    ],
)
def test_doubtful_rule_lines_are_refused(lines, fault):
    with pytest.raises(sp.BoardError, match=fault):
        sp.parse("\n".join(["kind: sudoku", lines, *BLANK]))


def test_a_drawing_in_another_colour_is_not_the_rule_under_it():
    cells, puzzle = ["R1C1", "R1C2"], {"size": 4, "grid": [[{}] * 4] * 4}

    def read(**more):
        return sp.parse(json.dumps(puzzle | more))

    dot, line = {"difference": [{"cells": cells}]}, {"renban": [{"lines": [cells]}]}
    assert read(**dot, circle=[{"cells": cells, "baseC": "#FFFFFF"}]) == read(**dot)
    with pytest.raises(sp.BoardError, match="cosmetic circle"):
        read(**dot, circle=[{"cells": cells, "baseC": "#000000"}])
    with pytest.raises(sp.BoardError, match="cosmetic line"):
        read(**line, line=[{"lines": [cells], "outlineC": c} for c in ("#F067F0", "#67F067")])


def test_a_variant_finds_its_parents_unknowns(own_kinds):
    class OneShaded(Kurodoko):
        def encode(self, model):
            super().encode(model)
            model.require(model.cells.sum() == 1)

    assert sp.count(OneShaded(["..", ".."])).value == 4


def test_an_answer_as_json_text_and_an_arrow_with_no_number():
    board = Yajilin(["...", ".>.", "..."])
    assert sp.parse(sp.dumps(board, "url")) == board
    assert sp.verify(board, json.dumps(sp.solve(board).to_json())) == []
