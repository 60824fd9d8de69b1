"""The one-file genres: each encoder against its checker, published boards, and every verb."""

import pytest

import satpuzzle as sp
from encoders import Nurikabe, Slitherlink
from tests.reasoning.judge import assert_explained

KINDS = ["slitherlink", "nurikabe", "kakuro"]


def test_a_line_that_stops_or_branches_is_no_loop():
    board = Slitherlink([".."])
    assert "stops" in str(sp.verify(board, "+-+-+\n|. .\n+-+-+")[0])
    assert "branches" in str(sp.verify(board, "+-+-+\n|.|.|\n+-+-+")[0])
    assert sp.verify(board, "+-+-+\n|. .|\n+-+-+") == []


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
