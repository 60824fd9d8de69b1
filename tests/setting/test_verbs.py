"""What the setter's verbs promise: of traps, variants, answers, and puzzles of one's own."""

import pickle

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Nonogram, Sudoku
from tests.boards import PIGEONS
from tests.setting.drafts import draft
from tests.setting.oracle import brute_force, open_cells
from tests.setting.test_every_kind import assert_made_unique, assert_suggestions
from tests.support import ROOT

VERBS = sp.redundant, sp.suggest, sp.make_unique


class Kakurasu(sp.GridBoard):
    kind = "tests._kakurasu"
    cells = sp.Cells({".": 0})
    right = sp.Outside()
    bottom = sp.Outside()

    def encode(self, model):
        shaded, (row, column) = model.flags(self.shape), np.indices(self.shape) + 1
        model.clue("row").holds((shaded * column).sum(axis=1) == self.right, where=self.right.shown)
        model.clue("column").holds(
            (shaded * row).sum(axis=0) == self.bottom, where=self.bottom.shown
        )


class Stripes(sp.GridBoard):
    """Its clues are read from no rule, and it has a lazy one: an even number of cells is shaded."""

    kind = "tests._stripes"
    marks = sp.Cells({".": 0, "=": 1, "x": 2})

    def encode(self, model):
        shaded = model.flags(self.shape)
        model.require(shaded[0, 0])
        model.clue("same").holds(shaded == np.roll(shaded, 1, 1), where=self.marks == 1)
        model.clue("other").holds(shaded != np.roll(shaded, 1, 1), where=self.marks == 2)

        def cuts(answer):
            if answer.grid.sum() % 2:
                yield (shaded != (answer.grid == 1)).any()

        model.rule("even").lazy(cuts)


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("nurikabe", "1.1", ["change 1 to ? at r1c1", "change 1 to ? at r1c3"]),
        ("shikaku", "2.1", ["change 2 to ? at r1c1", "change 1 to ? at r1c3"]),
        ("yajilin", ". . .\n. 0^ .\n. . .", ["change 0^ to ? at r2c2"]),
        ("lightup", ".2.", ["change 2 to # at r1c2"]),
        # Without its only clue this has one solution too, but another one.
        ("nurikabe", "1", ["change 1 to ? at r1c1"]),
    ],
)
def test_a_clue_that_is_structure_only_softens(kind, text, expected):
    assert list(map(str, sp.redundant(sp.parse(text, kind=kind)))) == expected


@pytest.mark.parametrize(("all_dots", "left"), [("yes", "?"), ("no", ".")])
def test_a_dot_is_only_withheld_where_no_dot_is_a_clue(all_dots, left):
    board = sp.parse(f"all-dots: {all_dots}\n1.\n..\nacross:\nw\nw\ndown:\nw w", kind="kropki")
    assert [each.after for each in sp.redundant(board)] == [left] * 4


def without(board, rule):
    return board.replace(rules=[each for each in board.rules if each != rule])


@pytest.mark.parametrize(
    "rules",
    [
        "killer: 3 r1c1 r1c2\nthermometer: r4c1 r3c1 r3c2\nsandwich: 0 r0c4\nratio: r2c3 r2c4",
        "negative-xv: yes\n"
        + "".join(f"xv: 5 r{r}c{c} r{r + 1}c{c}\n" for r in (1, 3) for c in range(1, 5)),
    ],
)
def test_the_rules_of_a_variant_are_clues(rules):
    board = sp.make_unique(Sudoku(["...."] * 4, rules=rules))
    [answer] = brute_force(board)
    expected = [r for r in board.rules if r.cells and brute_force(without(board, r)) == [answer]]
    spare = [each for each in sp.redundant(board) if each.field == "rules" and each.after == "."]
    assert [each.symbol for each in spare] == list(map(str, expected))
    assert [each.board for each in spare] == [without(board, rule) for rule in expected]
    assert bool(expected) != ("negative" in rules)


def test_a_cage_may_lose_only_its_total_and_an_outside_clue_names_its_line():
    board = Sudoku(["12..", "....", "....", "...."], rules="sandwich: 0 r0c4")
    board = board.replace(givens=sp.solve(board).grid)
    assert sp.redundant(board)[-1].cells == ((0, 3), (1, 3), (2, 3), (3, 3))
    caged = Sudoku([".2.4", ".4.2", "2143", "4321"], rules="killer: 3 r1c1 r4c3")
    assert sp.check(caged).status == "unique"
    assert "rules" not in [each.field for each in sp.redundant(caged)]
    caged = caged.replace(rules="killer: 4 r1c1 r4c2")
    assert str(sp.redundant(caged)[-1]) == "change killer: 4 r1c1 r4c2 to killer: r1c1 r4c2"


def test_the_first_suggestion_is_the_best_of_all():
    board = Sudoku(["1...", "....", "..2.", "...."])
    solutions = brute_force(board)
    fewest = min(
        len(open_cells(board, [each for each in solutions if each.grid[cell] == one.grid[cell]]))
        for cell in np.ndindex(4, 4)
        for one in solutions
    )
    first = assert_suggestions(board)[0]
    assert len(first.open_cells) == fewest
    assert (first.field, first.cells, first.before) == ("givens", (first.index,), ".")
    assert (first.place, first.symbol) == (
        sp.cell_name(first.index),
        str(first.board.givens[first.index]),
    )


@pytest.mark.parametrize("kind", ["sudoku", "slitherlink", "zip", "fillomino", "yinyang", "hashi"])
def test_an_answer_is_kept_in_any_form(kind):
    board = draft(kind)
    answer = brute_force(board)[-1]
    made = assert_made_unique(board, answer).board
    for form in board.text(answer), answer.to_json(), *[answer.grid] * (kind != "hashi"):
        assert sp.make_unique(board, answer=form) == made
    assert all(answer in brute_force(each.board) for each in sp.suggest(board, answer, limit=2))


@pytest.mark.parametrize("answer", [np.ones((4, 4), int), "1 2\n2 1", [[1, 2]], "no"])
@pytest.mark.parametrize("verb", VERBS[1:])
def test_a_wrong_answer_is_refused_even_for_a_unique_board(verb, answer):
    for board in draft("sudoku"), sp.make_unique(draft("sudoku")):
        with pytest.raises(sp.PuzzleError, match="answer"):
            verb(board, answer)


def test_a_picture_cannot_be_kept_exactly_but_can_nearly():
    for picture in np.eye(2, dtype=int), np.eye(2, dtype=int)[::-1]:
        board = Nonogram.from_grid(picture).with_notes(title="Two specks")
        with pytest.raises(sp.PuzzleError, match="exact=False"):
            sp.make_unique(board, picture)
        for made in (
            sp.make_unique(board, picture, exact=False),
            sp.make_unique(board.replace(goal=picture)),
        ):
            [solution] = brute_force(made)
            assert np.count_nonzero(solution.grid != picture) == 1
            assert np.array_equal(made.goal, solution.grid)
            assert made.notes == board.notes


def test_results_are_repeatable_and_keep_notes():
    board = Sudoku(np.zeros((6, 6), int), box=(2, 3)).with_notes(author="Ada")
    made = sp.make_unique(board)
    assert made == sp.make_unique(board)
    assert (sp.check(made).status, sp.redundant(made), made.notes) == ("unique", [], board.notes)
    found = sp.suggest(board, limit=3)
    assert pickle.loads(pickle.dumps(found)) == found == sp.suggest(board, limit=3)
    assert (len(found), found[0].board.notes) == (3, board.notes)


@pytest.mark.parametrize("verb", VERBS)
def test_what_has_no_answer_is_never_guessed(verb):
    with pytest.raises(sp.Unsolvable):
        verb(Sudoku(["11..", "....", "....", "...."]))
    with pytest.raises(sp.Undecided):
        verb(PIGEONS, timeout=0.02)
    with pytest.raises(sp.PuzzleError, match="grid puzzles"):
        verb(sp.load(ROOT / "examples/boards/rushhour.txt"))


@pytest.mark.parametrize(
    ("board", "is_addition"),
    [
        (Kakurasu(["..."] * 3, right="4 . ."), True),
        (Kakurasu(["..."] * 3, right="3 3 3", bottom="3 3 3"), False),
        (Stripes(["...."]), True),
    ],
)
def test_a_puzzle_of_ones_own(board, is_addition):
    for each in (found := sp.suggest(board, limit=2)):
        assert each.open_cells == open_cells(board, list(sp.solutions(each.board)))
    change = sp.amendment(board)
    assert found
    assert (list(sp.solutions(change.board)), change.is_addition) == (
        [change.solution],
        is_addition,
    )
    for each in sp.redundant(change.board):
        assert list(sp.solutions(each.board)) == [change.solution]


def test_each_result_has_a_picture():
    board = draft("kakuro")
    spare = sp.redundant(Sudoku(["1234", "3412", "2143", "432."], rules="killer: 3 r1c1 r1c2"))
    assert "16 of 16 clues can each go" in spare._repr_svg_()
    assert sp.draw(spare[-1]).png != sp.draw(spare.board).png
    assert sp.draw(sp.suggest(board)).title == "2 cells open"
    assert sp.draw(sp.amendment(board)).content.height > sp.draw(board).content.height


def test_no_clue_is_suggested_twice():
    board = sp.parse("3.....\n....4.\n......\n.2....\n.....3\n......", "nurikabe")
    found = [each.board for each in sp.suggest(board)]
    assert len(set(found)) == len(found) > 2
