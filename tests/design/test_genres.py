"""Every pencil genre is generated, at its grade, and looks like those that are published."""

import numpy as np
import pytest

import satpuzzle as sp
from satpuzzle import checking
from tests.genres.samples import SAMPLES

HARD_TO_FIND_AT_HORN = {"hitori": "2-sat", "lits": "2-sat"}


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_genre_is_generated_and_climbed(kind):
    size = 5 if kind in ("futoshiki", "kenken", "skyscrapers") else (6, 7)
    for level in HARD_TO_FIND_AT_HORN.get(kind, "horn"), "3-sat":
        board = sp.parse(sp.dumps(sp.generate(kind, size, level, seed=1)))
        verdict = sp.check(board, presolve=False)
        assert (verdict.status, sp.grade(board).level) == ("unique", level)
        assert sp.verify(board, verdict.solutions[0]) == []
        assert size in (board.shape, board.shape[0])
    assert sp.generate(kind, 5, seed=2) == sp.generate(kind, 5, seed=2)

    def novelty(other):
        return other != board

    climbed = sp.climb(board, novelty, target=1, steps=100, seed=1).board
    assert climbed != board
    assert sp.check(climbed, presolve=False).status == "unique"


def test_heyawake_rooms_are_rectangles():
    rooms = checking.rooms(sp.generate("heyawake", 8, seed=1).rooms)
    assert 9 <= len(rooms) <= 18
    assert all(len({r for r, _ in room}) * len({c for _, c in room}) == len(room) for room in rooms)


@pytest.mark.parametrize(
    ("kind", "field", "least_mean", "largest"),
    [("suguru", "rooms", 4, 5), ("ripple", "rooms", 2.5, 6), ("kenken", "cages", 2, 4)],
)
def test_rooms_have_their_usual_sizes(kind, field, least_mean, largest):
    rooms = getattr(sp.generate(kind, seed=1), field)
    sizes = [len(room) for room in checking.rooms(rooms)]
    assert sum(sizes) == rooms.size
    assert np.mean(sizes) >= least_mean
    assert max(sizes) <= largest


@pytest.mark.parametrize(
    ("kind", "least", "most"),
    [("tents", 17, 22), ("simpleloop", 11, 21), ("shikaku", 15, 24), ("hashi", 26, 34)],
)
def test_clues_are_about_as_many_as_in_print(kind, least, most):
    board = sp.generate(kind, 10, seed=1)
    assert least <= sum(symbol != "." for _, symbol in board.symbols()) <= most


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("masyu", {"every_cell": True}),
        ("slitherlink", {"every_dot": True}),
        ("countryroad", {"skip_rooms": True}),
        ("fillomino", {"small": True}),
        ("fillomino", {"single_digits": True}),
        ("battleships", {"fleet": ("##/#.", "##", "#")}),
    ],
)
def test_keys_are_options(kind, keys):
    board = sp.generate(kind, (5, 6), seed=1, **keys)
    assert board.replace(**keys) == board != board.replace(**dict.fromkeys(keys))
    assert sp.count(board, presolve=False) == (1, True)


def test_the_fleet_suits_the_size():
    assert [len(sp.generate("battleships", n, seed=1).fleet) for n in (2, 7, 10)] == [1, 6, 10]


@pytest.mark.parametrize(
    ("kind", "asked", "message"),
    [
        ("masyu", {"size": 11, "every_cell": True}, "all of 121 points"),
        ("slitherlink", {"every_dot": True}, "all of 121 points"),
        ("yajilin", {"size": (1, 9)}, "no answer fits"),
        ("battleships", {"size": 8, "fleet": "1 " * 17}, "no answer fits"),
        ("kakuro", {"size": 2}, "3x3 at least"),
        ("kenken", {"size": (4, 5)}, "square"),
        ("hitori", {"grade": "horn"}, "no hitori has the grade horn"),
    ],
)
def test_impossible_requests_are_refused(kind, asked, message):
    with pytest.raises(sp.PuzzleError, match=message):
        sp.generate(kind, **asked)


def test_a_request_that_nothing_meets_is_given_up_before_its_time():
    with pytest.raises(sp.Undecided, match=r"found no 1x1 slant of grade search .* [0-9.]{1,5} s"):
        sp.generate("slant", 1, "search", seed=1)


@pytest.mark.parametrize("kind", ["kurodoko", "tapa"])
def test_a_genre_that_refuses_chains_has_no_use_for_them(kind):
    board = sp.generate(kind, 6, "horn", seed=1)
    (name,) = board.fields
    clues = getattr(board, name)
    for cell in np.flatnonzero(clues >= 0):
        fewer = board.replace(
            **{name: np.where(sp.geometry.numbering(board.shape) == cell, -1, clues)}
        )
        assert sp.within(fewer, "2-sat") == sp.within(fewer, "horn")


def test_a_variant_does_not_inherit_the_sketch():
    class Crowded(sp.board_class("tents")):
        def encode(self, model):
            super().encode(model)

    assert Crowded.sketch is sp.GridBoard.sketch


@pytest.mark.parametrize(
    ("kind", "level", "seed", "options"),
    [
        ("kenken", "horn", 7920, {}),
        ("kenken", "2-sat", 6931, {}),
        ("sudoku", "2-sat", 25, {"rules": "killer"}),
    ],
)
def test_sums_are_graded_the_same_way_up_as_they_are_generated(kind, level, seed, options):
    board = sp.generate(kind, grade=level, seed=seed, **options)
    assert sp.grade(board).level == level
    assert all(sp.within(image, level) for image in sp.dihedral(board))
