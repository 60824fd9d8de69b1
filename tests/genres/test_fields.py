"""Each field owns its text, link, symmetry and picture."""

import numpy as np
import pytest

import satpuzzle as sp
from satpuzzle import geometry

pytestmark = pytest.mark.usefixtures("own_kinds")


def rooms_class():
    class Rooms(sp.GridBoard):
        kind = "rooms"
        rooms = sp.Regions(size=4)
        numbers = sp.Numbers(per=rooms)
        formats = sp.PuzzLink("rooms")

        def encode(self, model):
            shaded, wanted = model.flags(self.shape), self.rooms.numbers(self.numbers)
            a, b = geometry.pairs(shaded)
            model.rule("apart").holds(~(a & b))
            model.rule("white").connected(~shaded)
            model.clue("count").holds(shaded.sum(by=self.rooms) == wanted, where=wanted.shown)

    return Rooms


def arrows_class():
    class Pointing(sp.GridBoard):
        """An arrow counts the shaded cells that it points at, and so does a number outside."""

        kind = "pointing"
        arrows = sp.Arrows()
        top = sp.Outside()
        left = sp.Outside()
        formats = sp.PuzzLink("pointing")

        def encode(self, model):
            shaded = model.flags(self.shape, where=self.arrows.blank)
            seen = geometry.sightlines(shaded).sum(axis=-1)
            for side in range(4):
                wanted = (self.arrows.direction == side) & self.arrows.numbers.shown
                model.clue("arrow").holds(seen[..., side] == self.arrows.numbers, where=wanted)
            model.clue("top").holds(shaded.sum(axis=0) == self.top, where=self.top.shown)
            model.clue("left").holds(shaded.sum(axis=1) == self.left, where=self.left.shown)

    return Pointing


def test_regions_keep_one_number_each_wherever_it_is_written():
    board = rooms_class()(["AAB", "CCB"], [". . .", ". 0 1"])
    assert board.numbers.tolist() == [[-1, -1, 1], [0, -1, -1]]
    assert board == type(board)(["xxy", "77y"], ["..1", "0.."])
    assert sp.dumps(board, "url") == "https://puzz.link/p?rooms/3/2/aog10\n"
    assert sp.parse(sp.dumps(board, "url")) == sp.parse(sp.dumps(board)) == board
    with pytest.raises(sp.BoardError, match="r1c2: this number is the second"):
        board.replace(numbers=["11.", "..."])
    with pytest.raises(sp.PuzzleError, match="several pieces"):
        sp.dumps(board.replace(rooms=["ABA", "CCC"], numbers=None), "url")


def test_turning_a_board_turns_its_arrows_and_outside_clues():
    board = arrows_class()(["1> . .", ". . 0^"], top=[-1, 2, -1], left="1 .")
    turned = list(sp.dihedral(board))
    assert sp.dumps(turned[1]) == "kind: pointing\n .  . 1<\n0^  .  .\ntop:\n. 2 .\nleft:\n1 .\n"
    assert sp.dumps(turned[4]).startswith("kind: pointing\n1v  .\n .  .\n . 0<\ntop:\n1 .\n")
    assert len(set(turned)) == 8
    assert [sp.count(each).value for each in turned] == [2] * 8
    for each in turned:
        assert sp.parse(sp.dumps(each, "url")) == sp.parse(sp.dumps(each)) == each
    assert sp.draw(sp.check(board)).svg


def test_clues_on_four_sides_change_sides():
    class Framed(sp.GridBoard):
        kind = "framed"
        givens = sp.Numbers(least=1)
        top, bottom, left, right = (sp.Outside() for _ in range(4))
        formats = sp.PuzzLink("framed")

    board = Framed(["...", "..."], top="1 2 .", right="3 .")
    upside_down = list(sp.dihedral(board))[2]
    assert upside_down == Framed(["...", "..."], bottom="1 2 .", right=". 3")
    # The site writes the four sides as one run of numbers.
    assert sp.parse("https://puzz.link/p?framed/3/2/l12l3g") == board


def test_a_link_may_have_its_fields_in_another_order():
    class Towers(sp.GridBoard):
        kind = "towers"
        givens, top, left = sp.Numbers(least=1), sp.Outside(), sp.Outside()
        formats = sp.PuzzLink("towers", order=["top", "left", "givens"])

    board = Towers(["1.", ".."], top="2 .", left=". 3")
    assert sp.parse("https://puzz.link/p?towers/2/2/2h31i") == board
    assert sp.parse(sp.dumps(board, "url")) == board


def test_values_with_no_symbol_are_printed_and_drawn():
    class Blocks(sp.GridBoard):
        kind = "blocks"
        cells = sp.Cells({".": 0})
        answer_symbols = {0: "#"}  # noqa: RUF012

        def encode(self, model):
            model.rule("rising").holds(model.ints(self.shape, 0, 2).diff() == 1)

    assert str(answer := sp.solve(Blocks(["..."]))) == "# 1 2"
    assert sp.draw(answer).svg != sp.draw(sp.Solution([[0, 1, 1]], board=answer.board)).svg


def test_mirror_images_differ_only_where_the_rules_say_so():
    class Plain(sp.GridBoard):
        kind = "plain"
        cells = sp.Numbers()

    class Falling(Plain):
        is_symmetric = False

    assert sp.fingerprint(Plain(["1."])) == sp.fingerprint(Plain([".1"]))
    assert sp.fingerprint(Falling(["1."])) != sp.fingerprint(Falling([".1"]))


def test_the_parts_between_borders():
    edges = {"across": np.array([[1, 0], [0, 1]]), "down": np.array([[0, 1, 0]])}
    assert sp.checking.parts(sp.Solution(np.zeros((2, 3), int), edges)) == [
        ((0, 0), (1, 0), (1, 1)),
        ((0, 1), (0, 2), (1, 2)),
    ]


def test_numbers_on_vertices_set_the_size_of_the_board():
    class Corners(sp.GridBoard):
        kind = "corners"
        numbers = sp.Numbers(most=4, site=sp.VERTICES)
        formats = sp.PuzzLink("corners")

        def encode(self, model):
            around = geometry.windows(np.pad(model.flags(self.shape), 1), 2, 2).sum(axis=-1)
            model.clue("number").holds(around == self.numbers, where=self.numbers.shown)

    board = Corners(["1..", ".2.", "..0"])
    assert board.shape == (2, 2)
    assert sp.count(board).value == 2
    assert sp.parse(sp.dumps(board, "url")) == board
    assert sp.check(sp.generate(Corners, 4, seed=1)).status == "unique"


@pytest.mark.parametrize("make", [rooms_class, arrows_class])
def test_a_genre_is_generated_from_its_rules_alone(make):
    board = sp.generate(make(), 5 if make is rooms_class else 3, seed=2)
    assert sp.count(board, presolve=False) == (1, True)


def test_regions_alone_are_annealed():
    class Dominoes(sp.GridBoard):
        kind = "dominoes"
        rooms = sp.Regions(size=5)

        def encode(self, model):
            shaded = model.flags(self.shape)
            model.clue("room").holds(shaded.sum(by=self.rooms) == 2)
            model.rule("pair").holds(shaded.implies(geometry.neighbours(shaded).sum(axis=-1) == 1))

    assert sp.count(sp.generate(Dominoes, 6, seed=1), presolve=False) == (1, True)


def test_a_puzzle_may_say_what_its_clues_show():
    class Pearls(sp.GridBoard):
        """A loop turns at `t` and goes straight at `s`."""

        kind = "pearls"
        pearls = sp.Cells({".": 0, "s": 1, "t": 2})

        def encode(self, model):
            path = model.links(self.shape)
            up, right, down, left = np.moveaxis(path.around_cells, -1, 0)
            model.rule("loop").loop(path)
            model.clue("straight").holds(up & down | left & right, where=self.pearls == 1)
            model.clue("turn").holds((up | down) & (left | right), where=self.pearls == 2)

        def shows(self, answer):
            return {"pearls": np.select([answer.grid == 0, answer.grid % 5 == 0], [0, 1], 2)}

    board = sp.generate(Pearls, 5, seed=1)
    assert sp.count(board, presolve=False) == (1, True)
    assert "-" in str(sp.solve(board))


def test_a_puzzle_with_nothing_to_show_is_refused():
    class Mute(sp.GridBoard):
        kind = "mute"
        walls = sp.Cells({".": 0, "#": 1})

        def encode(self, model):
            model.flags(self.shape, where=self.walls == 0)

    with pytest.raises(sp.PuzzleError, match="write its `shows`"):
        sp.generate(Mute, 3)


def test_samples_are_spread_over_the_solutions():
    model, rng = sp.Model(), np.random.default_rng(0)
    x = model.bools(6)
    model.require(x.sum() != 3)
    samples = np.array([sp.sample(model, rng)[x] for _ in range(600)])
    assert len(np.unique(samples, axis=0)) == 2**6 - 20
    assert abs(samples.mean(axis=0) - 0.5).max() < 0.1
