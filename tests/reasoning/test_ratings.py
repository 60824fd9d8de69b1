"""Difficulty and ratings: their order, their steadiness, and asking for them."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Flow, LightUp, Minesweeper, Nonogram, Sokoban
from encoders.minesweeper import deal
from satpuzzle.boards.turns import TURNS
from satpuzzle.reasoning import grading
from tests.support import BUILT_IN, ROOT

BOARDS = ROOT / "examples" / "boards"


def sample(kind):
    """The gallery's board, or the example."""
    for section in (ROOT / "docs" / "genres.md").read_text("utf-8").split("\n### ")[1:]:
        if (text := section.partition("```text\n")[2].partition("```")[0]).startswith(
            f"kind: {kind}\n"
        ):
            return sp.parse(text)
    return sp.generate(kind, 6, seed=1)


@pytest.mark.parametrize("kind", BUILT_IN)
def test_every_image_has_the_whole_grade(kind):
    board = sample(kind)
    is_grid = isinstance(board, sp.GridBoard)
    images = list(sp.dihedral(board) if is_grid else board.recipe.variants(board))
    assert len(set(images)) > 1
    first, *others = grades = [sp.grade(image) for image in images]
    assert first.status == "unique" and all(each == first for each in others)
    assert grades[-1].to_json() == grades[1].to_json() == first.to_json()
    assert first.difficulty == sp.DIFFICULTIES[np.searchsorted([3, 5, 7], first.rating, "right")]


def test_within_agrees_on_every_image_of_a_flow():
    for seed in range(6):
        board = sp.generate(Flow, 6, seed=seed)
        level = sp.grade(board).level
        for turn in TURNS:
            image = Flow(turn.array(board.cells))
            assert next(each for each in sp.LEVELS if sp.within(image, each)) == level


def test_a_nonogram_turns_as_its_picture_does():
    picture = np.array([[1, 1, 0], [0, 2, 1]])
    for turn in TURNS:
        assert Nonogram.from_grid(picture).turned(turn) == Nonogram.from_grid(turn.array(picture))


def test_rules_that_do_not_turn_are_graded_as_given(own_kinds):
    class Rising(sp.GridBoard):
        kind = "rising"
        givens = sp.Cells({".": 0}, range(1, 4))

        def encode(self, model):
            digit = model.ints(self.shape, 1, 3)
            model.givens(self.givens, where=self.givens > 0)
            model.rule("rise").holds(digit[:, :-1] < digit[:, 1:])

    for rows in ["1.."], ["..3"], ["3.."], ["..1"], [".2"], ["2."]:
        grade = sp.grade(board := Rising(rows))
        assert grade.status == sp.check(board).status
        assert (grade.difficulty == "easy") == (grade.status == "unique")


def test_the_rating_waits_until_it_is_read(monkeypatch):
    board = sp.load(BOARDS / "sudoku.txt")
    rating, walks = sp.grade(board).rating, []
    monkeypatch.setattr(grading, "rounds_of", lambda *given: walks.append(given) or [])
    grade = sp.grade(board)
    assert grade.score > 0 and not walks
    copy = pickle.loads(pickle.dumps(grade))
    assert grade.rating == grade.rating and len(walks) == 1
    monkeypatch.undo()
    assert copy.rating == rating


def test_a_light_up_that_needs_only_looking_is_easy():
    # Only a bulb of its own can light one cell, and to the encoding that is a chain.
    board = LightUp(["..##", "....", "...3", ".1.."])
    grade = sp.grade(board)
    assert (grade.level, grade.difficulty, grade.effort.trials) == ("2-sat", "easy", 0)


def test_a_long_corridor_is_easier_than_a_short_tangle():
    corridor = Sokoban(["#" * 30, "#@$" + "-" * 25 + ".#", "#" * 30])
    tangle = sp.generate("sokoban", 7, 16, seed=1)
    easy, hard = sp.grade(corridor), sp.grade(tangle)
    assert easy.score > hard.score and easy.rating < hard.rating
    assert (easy.difficulty, easy.effort.trials) == ("easy", 0)


@pytest.mark.parametrize(
    ("rows", "level", "safe", "difficulty"),
    [
        (["1F..", "1..."], "horn", 1, "easy"),
        (["11..", "...."], "2-sat", 2, "medium"),
        (["1.", ".."], "search", 0, "expert"),
    ],
)
def test_a_position_is_graded_by_its_next_safe_cell(rows, level, safe, difficulty):
    grade = sp.grade(Minesweeper(rows))
    assert (grade.level, grade.measures["safe_cells"], grade.difficulty) == (
        level,
        safe,
        difficulty,
    )
    assert grade.status == "multiple" and difficulty in str(grade)


def test_a_deal_is_graded_by_playing_it():
    grades = []
    for size, mines in (9, 10), ((16, 30), 99):
        board = sp.generate(Minesweeper, size, seed=1, mines=mines, first_click=(4, 4))
        grades.append(grade := sp.grade(board))
        assert grade.measures["guesses"] == 0 < grade.measures["turns"]
        assert grade.to_json() == sp.grade(board.turned(TURNS[5])).to_json()
    assert 0 < grades[0].score < grades[1].score and grades[0].rating < 3 < grades[1].rating
    assert sp.grade(deal(9, 10, (4, 4), seed=1).position()).rating
    assert sp.grade(Minesweeper(["01F", "011", "000"])).measures["turns"] == 0
    assert sp.grade(Minesweeper(["1F", "11"])).measures["guesses"] > 0


@pytest.mark.parametrize("kind", ["sudoku", "tango", "tents", "sokoban"])
def test_each_difficulty_can_be_had(kind):
    for word in sp.DIFFICULTIES:
        board = sp.generate(kind, difficulty=word, seed=1)
        assert sp.grade(board).difficulty == word and board.seed == 1
    assert sp.generate(kind, difficulty="EXPERT", seed=1) == board


def test_options_and_a_grade_are_kept():
    board = sp.generate("sudoku", grade="2-sat", difficulty="hard", symmetry="rotational", seed=1)
    grade, shown = sp.grade(board), board.givens > 0
    assert (grade.level, grade.difficulty) == ("2-sat", "hard")
    assert (shown == shown[::-1, ::-1]).all()


def test_what_cannot_be_had_is_refused():
    with pytest.raises(sp.PuzzleError, match="easy, medium, hard, expert"):
        sp.generate("tango", difficulty="fiendish")
    with pytest.raises(sp.Undecided, match=r"that is expert \(ratings ran from.*: try another"):
        sp.generate("sudoku", 4, difficulty="expert", seed=1)


def test_a_pack_climbs_through_the_words(tmp_path, command):
    path = tmp_path / "week.json"
    line = f"pack build tango -n 6 -o {path} --difficulty 1:easy,6:hard --seed 1 --workers 1"
    assert command(line)[0] == 0
    pack = sp.load_pack(path)
    words = [level.grade["difficulty"] for level in pack.levels]
    assert words == ["easy"] * 2 + ["medium"] * 2 + ["hard"] * 2
    ratings = [level.grade["rating"] for level in pack.levels]
    assert ratings == sorted(ratings) and sp.verify_pack(pack, workers=1) == []
    level = pack.levels[-1]
    assert sp.generate("tango", seed=level.seed, difficulty="hard") == pack.boards[-1]
    for change in {"target_difficulty": "easy"}, {"grade": level.grade | {"rating": 6.99}}:
        forged = replace(pack, levels=[*pack.levels[:-1], replace(level, **change)])
        assert [failure.level for failure in sp.verify_pack(forged, workers=1)] == [6]


def test_the_commands_say_it(command, tmp_path):
    path = tmp_path / "board.txt"
    assert command(f"generate queens --difficulty medium --seed 1 -o {path}")[0] == 0
    assert "; medium, rating " in command(f"grade {path}")[1]
    assert json.loads(command(f"grade {path} --json")[1])["difficulty"] == "medium"
    plans = command(f"solutions {BOARDS / 'pursuit.txt'}")[1].splitlines()
    assert len(plans) == sp.count(sp.load(BOARDS / "pursuit.txt")).value
