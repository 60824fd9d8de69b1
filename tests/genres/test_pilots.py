"""The one-file genres: each encoder against its checker, published boards, and every verb."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import satpuzzle as sp
from encoders import Kakuro, Nurikabe, Slitherlink
from tests.reasoning.judge import assert_explained
from tests.support import ROUTES, accepted, assert_solutions, corpus, every_grid

KINDS = ["slitherlink", "nurikabe", "kakuro"]


def slitherlink(rng):
    """Any closed drawing is the outline of some cells, so those are all the answers to try."""
    shape = rng.integers(1, 4, 2)
    numbers = np.where(rng.random(shape) < 0.35, rng.choice([-2, 0, 1, 2, 2, 3, 3, 4], shape), -1)
    board, candidates = Slitherlink(numbers, every_dot=rng.random() < 0.2), []
    for inside in every_grid([[(0, 1)] * shape[1]] * shape[0]):
        padded = np.pad(inside, 1)
        across, down = abs(np.diff(padded[1:-1])), abs(np.diff(padded[:, 1:-1], axis=0))
        sides = down[:-1] + 2 * across[:, 1:] + 4 * down[1:] + 8 * across[:, :-1]
        candidates.append(sp.Solution(sides, {"across": across, "down": down}))
    return board, candidates


def nurikabe(rng):
    shape = rng.integers(1, 4), rng.integers(1, 5)
    numbers = np.where(rng.random(shape) < 0.2, rng.choice([-2, 1, 2, 2, 3, 4, 6], shape), -1)
    return Nurikabe(numbers), every_grid([[(0, 1)] * shape[1]] * shape[0])


def kakuro(rng):
    white = np.zeros((3, 4), bool)
    white[1:, 1:].flat[rng.choice(6, rng.integers(4), replace=False)] = True
    empty = Kakuro(np.where(white, ".", "#"))
    totals = rng.choice([-1, -1, 3, 4, 7, 9, 12, 16, 46], len(empty.sums.totals))
    options = [[range(1, 10) if cell else [0] for cell in row] for row in white]
    return Kakuro(empty.sums.placed(totals)), every_grid(options)


@pytest.mark.parametrize("make", [slitherlink, nurikabe, kakuro])
@given(seed=st.integers(0, 2**32))
def test_encoder_and_checker_agree(make, seed):
    board, candidates = make(np.random.default_rng(seed))
    expected = accepted(board, candidates)
    assert_solutions(board, expected, ROUTES[:3])
    for answer in expected[:3]:
        assert sp.verify(board, board.text(answer)) == []
    for turned in sp.dihedral(board):
        assert sp.count(turned).value == len(expected)


def test_a_line_that_stops_or_branches_is_no_loop():
    board = Slitherlink([".."])
    assert "stops" in str(sp.verify(board, "+-+-+\n|. .\n+-+-+")[0])
    assert "branches" in str(sp.verify(board, "+-+-+\n|.|.|\n+-+-+")[0])
    assert sp.verify(board, "+-+-+\n|. .|\n+-+-+") == []


@pytest.mark.parametrize("kind", KINDS)
def test_published_boards(kind):
    for case in corpus(f"links/{kind}"):
        board = sp.parse(case["text"])
        verdict = sp.check(board, timeout=60)
        assert verdict.status == case["status"], case["id"]
        assert sp.verify(board, verdict.solutions[0]) == []
        assert sp.parse(sp.dumps(board, "url")) == sp.parse(sp.dumps(board)) == board


def test_corners_on_which_solvers_disagree():
    cases = [case for case in corpus("links/corners") if case["kind"] in KINDS]
    assert cases
    for case in cases:
        for route in ROUTES:
            assert sp.count(sp.parse(case["text"]), **route) == (case["count"], True), case["id"]


@pytest.mark.parametrize(
    ("link", "text"),
    [
        ("slither/3/2/3.7b", "kind: slitherlink\n3 ? 2\n. 1 .\n"),
        ("slither/f/2/1/h", "kind: slitherlink\nevery-dot: yes\n. .\n"),
        ("nurikabe/3/2/-10g.i", "kind: nurikabe\n16 . ?\n. . .\n"),
        ("kakuro/2/2/.m4a", "kind: kakuro\n# # 4\\\n# # .\n\\10 . .\n"),
    ],
)
def test_links_mean_what_the_site_means(link, text):
    assert sp.parse(f"https://puzz.link/p?{link}") == sp.parse(text)
    assert sp.dumps(sp.parse(text), "url").strip() == f"https://puzz.link/p?{link}"


@pytest.mark.parametrize(
    ("link", "fault"),
    [
        ("slither/3/3/12", "cut short"),
        ("slither/2/1/1f", "stray 'f'"),
        ("slither/x/2/1/h", "variant"),
        ("nurikabe/2/1/12z", "past the end"),
        ("kakuro/2/2/n3", "cut short"),
    ],
)
def test_damaged_links_are_refused(link, fault):
    with pytest.raises(sp.BoardError, match=fault):
        sp.parse(f"https://puzz.link/p?{link}")


@pytest.mark.parametrize("grade", ["horn", "2-sat", "3-sat"])
@pytest.mark.parametrize("kind", KINDS)
def test_generated_boards_have_their_grade_and_sound_hints(kind, grade):
    board = sp.generate(kind, size=7, grade=grade, seed=1)
    assert sp.count(board, presolve=False, lazy=True) == (1, True)
    assert sp.grade(board).level == grade
    assert sp.generate(kind, size=7, grade=grade, seed=1) == board
    assert assert_explained(board)


@pytest.mark.parametrize("kind", KINDS)
def test_packs_climbs_and_pictures(kind):
    pack = sp.build_pack(kind, 3, "pack.json", size=6, seed=1, workers=1)
    assert sp.verify_pack("pack.json") == []
    climbed = sp.climb(pack.boards[0], steps=40, seed=1)
    assert sp.check(climbed.board).status == "unique"
    board = climbed.board
    blank, solved = sp.draw(board).svg, sp.draw(sp.solve(board)).svg
    assert len(blank) < len(solved)
    assert sp.draw([sp.hint(board), sp.forced(board), pack]).svg


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_nurikabe_clash_blames_numbers_and_not_reach():
    assert sorted(reason.at for reason in sp.clash(Nurikabe(["1...1", ".....", "....."]))) == [
        (0, 0),
        (0, 4),
    ]
    assert [str(r) for r in sp.clash(Nurikabe(["9.", ".."]))] == ["the island at r1c1 has 9 cells"]


def test_forced_edges_of_an_ambiguous_fence():
    forced = sp.forced(Slitherlink(["0..", "..."]))
    assert forced.edges["across"][0].tolist() == [0, 0, None, None]
    assert str(forced).startswith("+ + +?+\n 0 .?.?")
