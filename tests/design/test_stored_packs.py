"""Packs on disk: those that 0.1.0 saved, those that a game has added to, and damaged ones."""

import json
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest

import satpuzzle as sp
from encoders import RushHour, Sudoku
from satpuzzle.packs import claims, entries, orders, scale
from tests.support import CORPUS

OWN = Path(__file__).with_name("released")  # saved by 0.1.0: never make these again
SHARED = CORPUS.parent / "released" / "0.1.0"
SAVED = [*sorted(OWN.glob("*.json")), *sorted(SHARED.glob("*.json"))]
each_saved = pytest.mark.parametrize("path", SAVED, ids=lambda p: f"{p.parent.name}-{p.stem}")


@pytest.fixture
def failing(tmp_path):
    """The levels that fail in a pack, given as JSON data."""

    def levels(data):
        (tmp_path / "pack.json").write_text(json.dumps(data))
        return {failure.level for failure in sp.verify_pack(tmp_path / "pack.json", workers=1)}

    return levels


@pytest.fixture
def later_scale(monkeypatch):
    """A release that gives every board another grade."""
    monkeypatch.setattr(scale, "CURRENT", scale.CURRENT + 1)
    for module in entries, claims:
        monkeypatch.setattr(module, "grade", lambda board, **_: sp.Grade("new", "newer", 9.5))


def saved(kind):
    return json.loads((OWN / f"{kind}.json").read_text())


def fresh(kind, levels, **request):
    return json.loads(sp.build_pack(kind, levels, seed=1, workers=1, **request).dumps())


def change(level, key, value):
    *outer, last = key.split(".")
    for name in outer:
        level = level[name]
    level[last] = value


@each_saved
def test_a_released_pack_loads_whole_and_verifies(path):
    pack = sp.load_pack(path)
    data = json.loads(path.read_text())
    jsonschema.validate(data, sp.pack_schema())
    for level, board in zip(data["levels"], pack.boards, strict=True):
        level |= {} if level["size"] else {"size": list(board.shape), "any_size": True}
    assert json.loads(pack.dumps()) == data
    assert list(sp.load_all(path)) == pack.boards
    assert sp.verify_pack(pack, workers=1) == []
    jsonschema.validate(json.loads(pack.dumps()), sp.pack_schema())
    assert sp.draw(pack).svg.startswith("<svg")


@pytest.mark.skipif(not SHARED.exists(), reason="no boards that 0.1.0 saved")
def test_released_boards_open_whole():
    cases = [json.loads(line) for line in (SHARED / "boards.jsonl").read_text().splitlines()]
    assert cases
    for case in cases:
        board = sp.parse(case["text"], case["kind"])
        fields = {"metadata": dict(board.notes)} | json.loads(json.dumps(board.to_json()))
        assert {name: fields.get(name) for name in case["board"]} == case["board"], case["text"]


@each_saved
def test_a_grade_on_an_older_scale_is_no_failure(path, later_scale, failing):
    data = json.loads(path.read_text())
    assert failing(data) == set()
    assert len(failing(data | {"grade_scale": scale.CURRENT})) == len(data["levels"])


def test_a_pack_keeps_the_scale_that_it_was_graded_on(later_scale, command):
    assert fresh("sudoku", 1, size=4)["grade_scale"] == scale.CURRENT
    assert "grade_scale" not in sp.load_pack(OWN / "flow.json").dumps()
    code, out, err = command(f"pack verify {(OWN / 'flow.json').as_posix()!r}")
    assert (code, out) == (0, "2 of 2 levels pass\n") and "older scale" in err


def test_a_later_scale_is_refused(failing):
    with pytest.raises(sp.PuzzleError, match="later release"):
        failing(saved("flow") | {"grade_scale": scale.CURRENT + 1})


def test_a_new_field_is_no_failure_at_its_default_only(monkeypatch, failing):
    added = sp.Key(sp.YES_NO, False)
    added.name = "wrapped"
    monkeypatch.setattr(Sudoku, "fields", Sudoku.fields | {"wrapped": added})
    data = saved("sudoku")
    assert Sudoku(["1"]).to_json()["wrapped"] is False
    assert failing(data) == set()
    data["levels"][0]["board"]["wrapped"] = True
    del data["levels"][2]["board"]["diagonals"]
    assert failing(data) == {1, 3}


ON_ANY_SCALE = [
    *(("size", size) for size in ([9, 9], [4], "4x4", 4)),
    *(("world", world) for world in (0, 2, 99, "1", None, True)),
    *(("seed", seed) for seed in (-1, "7", 1.5)),
    ("number", 3),
    ("number", 2.5),
    ("target", "search"),
    ("grade.status", "multiple"),
    ("grade.score", "high"),
    ("grade.score", float("nan")),
    ("grade.level", 3),
    ("grade.measures", []),
    ("grade", {}),
    ("board", None),
    ("board", {}),
    ("board.diagonals", False),
    ("board.givens", [["."] * 4] * 4),
    ("board.givens", 5),
    ("solution.grid", [[1, 2, 3, 4]] * 4),
    ("solution", {}),
    ("text", "kind: sudoku\ndiagonals: yes\n" + "....\n" * 4),
]


@pytest.mark.parametrize(("key", "value"), ON_ANY_SCALE)
def test_tampering_fails_on_an_older_scale_too(key, value, later_scale, failing):
    data = saved("sudoku")
    data["levels"] = [level | {"world": 1} for level in data["levels"]]
    change(data["levels"][1], key, value)
    assert failing(data) == {2}


def test_an_ambiguous_level_fails_on_an_older_scale(later_scale):
    pack = sp.load_pack(OWN / "sudoku.json")
    empty = Sudoku(["...."] * 4, diagonals=True)
    level = replace(pack.levels[0], text=sp.dumps(empty), board=empty.to_json())
    [failure] = sp.verify_pack(replace(pack, levels=[level]), workers=1)
    assert "several solutions" in failure.problem


@pytest.mark.parametrize("key", ["target", "solution.cost", "grade.measures.cost"])
def test_a_plans_length_is_checked_on_any_scale(key, later_scale, failing):
    data = saved("rushhour")
    change(data["levels"][1], key, 2)
    assert failing(data) == {2}


def test_every_part_of_a_current_grade_is_measured_again(failing):
    data = fresh("sudoku", 5, size=4)
    first, second, third, fourth, _ = (level["grade"] for level in data["levels"])
    first["level"], second["technique"] = "search", None
    third["score"] += 0.01
    fourth["measures"] = dict.fromkeys(fourth["measures"], -1)
    assert failing(data) == {1, 2, 3, 4}


@pytest.mark.parametrize(("world", "place"), [(None, 4), (2, 2), (3, 3)])
def test_a_level_moved_to_the_next_world_fails(world, place, failing):
    data = fresh("sudoku", 4, size=4, world=world)
    data["levels"][place - 1]["world"] += 1
    assert failing(data) == {place}


def test_options_that_the_boards_do_not_follow_fail(failing):
    assert failing(saved("flow") | {"options": {"fill": True}}) == {1, 2}


@pytest.mark.parametrize(
    "damage", [{"seed": "x"}, {"options": []}, {"grade_scale": 0}, {"world_length": 1.5}]
)
def test_a_damaged_outline_is_refused(damage, failing):
    with pytest.raises(sp.PuzzleError, match=next(iter(damage))):
        failing(saved("flow") | damage)


@pytest.mark.parametrize("kind", ["flow", "sokoban", "nonogram"])
def test_a_games_keys_are_kept_at_every_depth_and_are_no_failure(kind, failing, tmp_path):
    data = saved(kind)
    level = data["levels"][0]
    parts = level["board"], level["solution"], level["grade"], level["grade"]["measures"]
    for part in data, data["options"], level, *parts:
        part.update(music={"tracks": ["\u00e9t\u00e9", 2]}, extra=None, notes="mine")
    assert failing(data) == set()
    loaded = sp.load_pack(tmp_path / "pack.json")
    loaded.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == data
    assert loaded.levels[0].extra["notes"] == loaded.extra["notes"] == "mine"
    assert sp.draw(loaded).pdf.startswith(b"%PDF")


@pytest.mark.parametrize("cls", [Sudoku, RushHour])
def test_a_pack_keeps_its_boards_notes(cls, monkeypatch, tmp_path):
    notes = {"title": "First", "comment": "two\nlines"}
    monkeypatch.setattr(orders, "generate", lambda *a, **k: sp.generate(*a, **k).with_notes(notes))
    grade = 2 if cls is RushHour else None
    sp.build_pack(cls, 1, tmp_path / "pack.json", size=4, grades=grade, seed=1, workers=1)
    assert sp.load_pack(tmp_path / "pack.json").boards[0].notes == notes
    assert sp.verify_pack(tmp_path / "pack.json", workers=1) == []
