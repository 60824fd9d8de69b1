"""Pictures show what is true of a board: they are read back from their text and their pixels."""

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Beacon, Flow, Kropki, LightUp, Minesweeper, Sudoku, beacon, minesweeper
from satpuzzle import palette
from tests.boards import MAKERS
from tests.genres.random_boards import likely_solvable
from tests.genres.samples import SAMPLES
from tests.render.looking import BOARDS, cells_where, colour_at, elements, pixels, texts, written

AMBIGUOUS = Sudoku(["1234", "3412", "2.4.", "4.2."])


@pytest.mark.parametrize("kind", BOARDS)
def test_every_result_shows_itself_in_a_notebook(kind):
    board = BOARDS[kind]
    assert board.drawing is not None
    things = [board, sp.solve(board), sp.check(board), sp.hint(board)]
    if isinstance(board, sp.GridBoard):
        things.append(sp.forced(board))
    shown = [thing._repr_svg_() for thing in things]
    assert all(svg.startswith("<svg") and len(svg) < 40_000 for svg in shown)
    assert len(set(shown)) == len(things)


@pytest.mark.parametrize("kind", [*MAKERS, *SAMPLES])
def test_random_boards_draw_whether_solvable_or_not(kind):
    rng = np.random.default_rng(0)
    headings = {"unique": "Unique", "multiple": "More than one", "unsolvable": "Unsolvable"}
    for _ in range(8 if kind in MAKERS else 2):
        verdict = sp.check(MAKERS[kind](rng)[0] if kind in MAKERS else likely_solvable(kind, rng))
        assert any(text.startswith(headings[verdict.status]) for text in texts(verdict))


def test_digits_are_in_their_cells():
    board = BOARDS["sudoku"]
    assert written(board) == {c: str(board.givens[c]) for c in sp.cells_of(board.givens > 0)}
    solution = sp.solve(board)
    assert written(solution) == {c: str(digit) for c, digit in np.ndenumerate(solution.grid)}


def test_dots_are_on_their_edges():
    image = pixels(Kropki(["...", "...", "..."], ["b.", "..", ".w"], ["...", "..b"]))
    assert cells_where(image, (3, 2), palette.INK, right=0.45) == [(0, 0)]
    assert cells_where(image, (2, 3), palette.INK, down=0.45) == [(1, 2)]
    assert cells_where(image, (3, 2), palette.WHITE, right=0.5) == [(2, 1)]


def test_a_flow_is_drawn_along_its_edges_and_not_between_mere_neighbours():
    solution = sp.solve(Flow(["A..", "A.."]))
    image = pixels(solution)
    for layer, step in ("across", (0, 0.5)), ("down", (0.5, 0)):
        edges = solution.edges[layer]
        assert cells_where(image, edges.shape, palette.RED, *step) == sp.cells_of(edges == 1)


def test_beams_mix_stop_at_walls_and_have_letters():
    board = Beacon(["..O.#.", "......"], "red 1, yellow 1")
    placed = sp.Solution(np.array([[1, 0, 0, 2, 0, 0], [0] * 6]), board=board)
    letters = {cell: text for cell, text in written(placed).items() if cell[0] < 2}
    assert letters == {(0, 0): "r", (0, 1): "O", (0, 2): "O", (0, 3): "y"}
    image = pixels(placed)
    assert colour_at(image, -0.11, 1) == colour_at(image, 1, -0.11) == palette.RED
    assert colour_at(image, 0, 1) == colour_at(image, 1, 3) == palette.YELLOW
    assert colour_at(image, 0, 5) == colour_at(image, 1, 1) == palette.WHITE


def test_exactly_the_differing_cells_are_ringed():
    verdict = sp.check(AMBIGUOUS)
    image = pixels(sp.draw(verdict, title=""))
    for board_starts in 0, 4.5:
        ringed = cells_where(image, (4, 4), palette.PINK, 0.318, 0.318 + board_starts)
        assert ringed == verdict.differences != []


def test_forced_leaves_the_open_cells_open():
    cells = written(sp.draw(sp.forced(AMBIGUOUS), title=""))
    assert sorted(cell for cell, text in cells.items() if text == "?") == sp.cells_of(
        AMBIGUOUS.givens == 0
    )


def test_a_hint_highlights_its_reasons_and_rings_its_conclusion():
    hint = sp.hint(BOARDS["sudoku"])
    image = pixels(hint)
    cited = {cell for reason in hint.chain[0].reasons for cell in reason.cells}
    cited |= {cell for _, cell in hint.premises}
    plain = cells_where(image, (9, 9), palette.WHITE, right=0.33)
    assert set(np.ndindex(9, 9)) - set(plain) == cited != set()
    assert cells_where(image, (9, 9), palette.GREEN, 0.318, 0.318) == list(hint.cells)
    assert hint.sentence in " ".join(texts(hint))


def test_heat_darkens_with_chance_and_claims_no_false_certainty():
    picture = sp.draw(Minesweeper(["......1"]), heat=[[0, 0.001, 0.25, 0.5, 0.999, 1, 0]])
    assert list(written(picture).items()) == [
        ((0, 6), "1"),
        *(((0, n), text) for n, text in enumerate(["0%", "<1%", "25%", "50%", ">99%", "100%"])),
    ]
    image = pixels(picture)
    lightness = [sum(palette.channels(colour_at(image, 0.3, column))) for column in range(1, 5)]
    assert lightness == sorted(set(lightness), reverse=True)


@pytest.mark.parametrize("heat", [[[0.5]], [[0, 2]], [[0, np.nan]], "hot"])
def test_bad_heat_is_refused(heat):
    with pytest.raises(sp.PuzzleError, match="1x2 numbers from 0 to 1"):
        sp.draw(Minesweeper([".."]), heat=heat)


def test_a_plan_has_a_frame_for_each_move_that_counts():
    assert texts(sp.solve(BOARDS["sokoban"])) == ["1 push", "start", "1: rR"]
    long = sp.Plan(BOARDS["rushhour"], ["B+1", "B-1"] * 50)
    captions = [text for text in texts(long) if text[0] in "sB0123456789" and len(text) > 1]
    assert sum(":" in caption for caption in captions) == 23
    assert " ".join(captions).count("B") == 100


@pytest.mark.parametrize("puzzle", [minesweeper, beacon])
def test_a_reduction_has_all_its_labels(puzzle):
    reduction = puzzle.from_formula([[1, -2], [2, 3]])
    assert reduction._repr_svg_() == sp.draw(reduction).svg
    assert {label.text for label in reduction.labels} <= set(texts(reduction))
    assert {"x1", "x2", "x3"} <= set(texts(reduction))


def test_a_huge_board_becomes_a_small_image_the_right_way_up():
    cells = np.full((400, 600), -1)
    cells[:200, :300] = 5
    picture = sp.draw(LightUp(cells), labels=[("corner", (0, 570), (9, 599))])
    assert len(picture.svg) < 200_000 and len(elements(picture, "image")) == 1
    assert "corner" in texts(picture)
    image = pixels(picture)
    assert [colour_at(image, *at) for at in [(5, 5), (5, 25), (15, 5)]] == [
        palette.WALL,
        palette.WHITE,
        palette.WHITE,
    ]


def test_a_difference_can_be_found_on_a_huge_board():
    cells = np.full((200, 200), 9)
    cells[50, 50] = -1
    assert palette.PINK in sp.draw(sp.check(Minesweeper(cells))).svg


class Tally(sp.GridBoard):
    numbers = sp.Cells({".": -1, "#": -2}, range(10))
    across = sp.Edges({".": 0, "<": 1})
    limit = sp.Key(sp.NUMBER, 1)


class Counter(sp.MoveBoard):
    goal = sp.Cells({}, range(10))

    def start(self):
        return 40

    def moves(self, position):
        return [("up", position + 1)]


def test_a_puzzle_with_no_drawing_is_drawn_from_its_fields():
    board = Tally(["1.#", "2.."], ["..", "<."], limit=3)
    assert sorted(texts(board)) == ["1", "2", "<", "limit: 3"]
    assert cells_where(pixels(board), (2, 3), palette.WALL) == [(0, 2)]
    answer = sp.Solution(np.array([[1, 7, 0], [0, 8, 9]]), board=board)
    assert sorted(texts(answer)) == sorted(["1", "2", "<", "limit: 3", *"170089"])
    assert {"40", "41"} <= set(texts(sp.Plan(Counter([[2]]), ["up"])))
