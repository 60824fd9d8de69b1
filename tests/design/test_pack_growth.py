"""Packs of a setter's boards, of several kinds, with dates, rules and hints; and adding to one."""

import datetime
import json
import shutil
from dataclasses import replace
from pathlib import Path

import jsonschema
import numpy as np
import pytest

import satpuzzle as sp
from encoders import RushHour, Sudoku
from satpuzzle.packs import scale
from tests.support import each_outcome

RELEASED = Path(__file__).with_name("released")
ALONE = {"seed": 1, "workers": 1}
SMALL = {
    "sudoku": {"size": 4, "grades": "horn"},
    "slitherlink": {"size": 3, "grades": "horn"},
    "rushhour": {"size": 4, "grades": 2},
}
VALIDATOR = jsonschema.Draft202012Validator(sp.pack_schema())


def sound(pack):
    """Its JSON, which is as the schema says. The pack verifies."""
    assert sp.verify_pack(pack, workers=1) == []
    VALIDATOR.validate(data := json.loads(pack.dumps()))
    return data


def column(pack, name):
    return [getattr(level, name) for level in pack.levels]


@pytest.fixture(scope="module")
def mixed():
    return sp.build_pack(SMALL, 4, start="2030-02-27", with_hints=True, with_rules=True, **ALONE)


@pytest.fixture
def here(tmp_path, monkeypatch, mixed):
    monkeypatch.chdir(tmp_path)
    mixed.save("mixed.json")


def reloaded(data):
    Path("edited.json").write_text(json.dumps(data))
    return sp.load_pack("edited.json")


def test_kinds_take_turns_and_levels_carry_their_words(mixed, here):
    assert (mixed.kind, sound(mixed)["version"]) == (None, 2)
    assert column(mixed, "kind") == [*SMALL, "sudoku"]
    assert column(mixed, "size") == [[4, 4], [3, 3], [4, 4], [4, 4]]
    assert column(mixed, "date") == ["2030-02-27", "2030-02-28", "2030-03-01", "2030-03-02"]
    assert mixed.level(datetime.date(2030, 3, 1)) == mixed.level(3) == mixed.levels[2]
    for level, board in zip(mixed.levels, mixed, strict=True):
        assert level.rules == sp.rules(board)
        assert [step["sentence"] for step in level.hints] == list(map(str, sp.explain(board)))
    grid = mixed.boards[0].givens.copy()
    for step in mixed.levels[0].hints:
        for _, row, at, value in step["sets"]:
            grid[row, at] = value
    assert grid.tolist() == mixed.levels[0].solution["grid"]
    assert sp.load_pack("mixed.json") == mixed
    assert "slitherlink" in sp.draw(mixed).svg


def test_a_plain_pack_is_still_version_1_and_has_its_sizes():
    pack = sp.build_pack("beacon", 2, grades="tutorial", **ALONE)
    data = sound(pack)
    assert data["version"] == 1 and "kind" not in data["levels"][0]
    assert column(pack, "size") == [list(board.shape) for board in pack]


def test_a_calendar_rises_through_each_week_and_goes_on():
    pack = sp.build_pack("rushhour", 3, size=4, grades={1: 1, 7: 7}, start="2030-01-03", **ALONE)
    longer = sp.extend_pack(pack, 3, workers=1)
    assert column(longer, "target") == [4, 5, 6, 7, 1, 2]  # from a Thursday
    assert (longer.levels[:3], longer.levels[-1].date) == (pack.levels, "2030-01-08")
    sound(longer)
    days = [replace(level, date=f"2030-01-0{level.number}") for level in pack.levels]
    moved = replace(pack, start="2030-01-01", levels=days)
    assert [failure.level for failure in sp.verify(moved)] == [1, 2, 3]


def test_the_usual_week_is_easy_on_monday_and_hard_at_the_weekend():
    pack = sp.build_pack("tango", 4, start=datetime.date(2030, 1, 4), **ALONE)
    assert [each["difficulty"] for each in column(pack, "grade")] == [
        "medium",
        "hard",
        "hard",
        "easy",
    ]


@pytest.mark.parametrize(
    ("place", "change"),
    [
        (1, lambda level: level.update(date="2030-02-28")),
        (1, lambda level: level.pop("date")),
        (1, lambda level: level.update(kind="tango")),
        (1, lambda level: level.update(rules="Anything goes.")),
        (1, lambda level: level.update(rules=7, worded_by="9")),
        (1, lambda level: level.pop("worded_by")),
        (1, lambda level: level.update(options={"clues": 16})),
        (1, lambda level: level.update(options=[])),
        (1, lambda level: level["hints"][0].update(sentence="Guess.")),
        (1, lambda level: level["hints"].reverse()),
        (1, lambda level: level.update(hints=level["hints"][1:], worded_by="9")),
        (1, lambda level: level.update(hints=[None], worded_by="9")),
        (1, lambda level: level["hints"][0].update(sets=[["grid", [0], 0, 1]])),
        (2, lambda level: level.update(worded_by="9", hints=flipped(level["hints"]))),
        (3, lambda level: level.update(hints=level["hints"][:1], worded_by="9")),
        (3, lambda level: level.update(seed=None)),
    ],
)
def test_each_new_claim_is_checked(place, change, mixed, here):
    data = json.loads(mixed.dumps())
    change(data["levels"][place - 1])
    assert {failure.level for failure in sp.verify_pack(reloaded(data), workers=1)} == {place}


def flipped(hints):
    next(step for step in hints if step["sets"])["sets"][0][3] ^= 1
    return hints


def test_another_releases_words_are_no_failure(mixed, here):
    data = json.loads(mixed.dumps())
    data["levels"][0] |= {"rules": "Fill it in.", "worded_by": "0.0.9"}
    data["levels"][0]["hints"][0]["sentence"] = "Start here."
    sound(reloaded(data))


def test_a_setters_boards_keep_their_order_and_notes(mixed, here):
    boards = [board.with_notes(title=f"No. {n}", comment="a\nb") for n, board in enumerate(mixed)]
    pack = sp.pack_from(boards, "own.json", world=3, workers=1)
    assert (sound(pack)["seed"], column(pack, "world")) == (None, [1, 1, 1, 2])
    assert column(pack, "grade") == column(mixed, "grade")
    for again in sp.load_pack("own.json").boards, list(sp.load_all("own.json")):
        assert again == boards and [each.notes for each in again] == [b.notes for b in boards]
    week = sp.pack_from(boards, sort=True, start="2030-01-05", workers=1)  # from a Saturday
    ratings = [each["rating"] for each in column(week, "grade")]
    assert ratings[2:] + ratings[:2] == sorted(ratings)
    assert column(sp.extend_pack(pack, 1, **ALONE), "kind")[-1] == "slitherlink"


def test_every_unfair_board_and_repeat_is_refused_by_name(mixed, here):
    good = mixed.boards[0]
    boards = {
        "a": good,
        "b": Sudoku(["...."] * 4).with_notes(title="Void"),
        "c": Sudoku(good.givens.T),
        "d": Sudoku(["11..", *["...."] * 3]),
        "e": RushHour(["AAx."]),
        "f": "text",
    }
    with pytest.raises(sp.Refused) as refusal:
        sp.pack_from(boards, "own.json", workers=1)
    starts = [
        "b ('Void'): the board has several solutions",
        "c: it repeats a",
        "d: the board has no solution",
        "e: the board cannot be won",
        "f: a str",
    ]
    assert all(map(str.startswith, refusal.value.reasons, starts))
    assert len(refusal.value.reasons) == 5 and not Path("own.json").exists()
    with pytest.raises(sp.Refused, match="board 1: it repeats level 1"):
        sp.extend_pack(mixed, [good], workers=1)
    with pytest.raises(sp.PuzzleError, match="sort is for boards of your own"):
        sp.extend_pack(mixed, 1, sort=True)


def test_worlds_and_curves_go_on_unless_others_are_asked_for():
    pack = sp.build_pack("rushhour", 4, size=4, grades=[1, 4], world=3, sawtooth=1, **ALONE)
    longer = sp.extend_pack(pack, 5, workers=1)
    assert column(longer, "world") == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert column(longer, "target") == [1, 2, 3, 4, 3, 4, 1, 2, 4]
    other = sp.extend_pack(pack, 2, grades=2, workers=1)
    assert [(each.target, each.size) for each in other.levels[4:]] == [(2, [4, 4])] * 2
    assert sound(longer)["version"] == sound(other)["version"] == 1


def test_a_kind_that_comes_back_is_as_it_was():
    pack = sp.build_pack("sudoku", 1, size=4, diagonals=True, **ALONE)
    pack = sp.extend_pack(pack, 1, kind="lightup", size=3, workers=1)
    pack = sp.extend_pack(pack, 1, kind="sudoku", workers=1)
    assert column(pack, "size") == [[4, 4], [3, 3], [4, 4]] and sound(pack)
    assert [*map(pack.options_of, pack.levels)] == [{"diagonals": True}, {}, {"diagonals": True}]


def test_added_levels_repeat_none_even_where_boards_are_few():
    pack = sp.build_pack("lightup", 4, size=3, **ALONE)
    longer = sp.extend_pack(replace(pack, seed=2), 3, workers=1)
    assert len(set(map(sp.fingerprint, longer))) == 7
    with pytest.raises(sp.Undecided, match="only 0 different"):
        sp.extend_pack(sp.build_pack("sudoku", 1, size=1, **ALONE), 1, workers=1)


def test_a_released_pack_grows_with_a_games_keys_and_its_old_grades(here):
    data = json.loads((RELEASED / "sudoku.json").read_text())
    data["start"], data["options"]["music"], data["levels"][0]["hints"] = "menu", "on", 3
    old = reloaded(data)
    assert (old.start, old.levels[0].hints, old.levels[0].extra) == (None, None, {"hints": 3})
    grown = sound(longer := sp.extend_pack("edited.json", 2, workers=1))
    assert grown["levels"][:-2] == data["levels"]
    assert {key: grown[key] for key in data} | {"levels": 0} == data | {"levels": 0}
    assert [*map(longer.scale_of, longer.levels)] == [1] * len(old) + [scale.CURRENT] * 2
    assert all(board.diagonals for board in longer) and not longer.on_current_scale
    grown["levels"][-1]["grade"]["score"] += 1
    assert [each.level for each in sp.verify(reloaded(grown))] == [len(longer)]
    with pytest.raises(sp.PuzzleError, match=r"own key 'start'.*rename it"):
        sp.extend_pack(old, 1, "new.json", kind="tango", size=4, workers=1)


@pytest.mark.parametrize(
    "look",
    [
        {"symmetry": "mirror", "clues": range(6, 11)},
        {"clues": (6, 7)},
        {"pattern": np.array([[1, 1, 0, 1], [0, 1, 1, 0], [1, 0, 0, 1], [0, 1, 0, 1]], bool)},
    ],
)
def test_a_look_survives_json_and_is_verified(look, here):
    sp.build_pack("sudoku", 1, "look.json", size=4, **look, **ALONE)
    longer = sp.extend_pack("look.json", 1, workers=1)
    level = longer.levels[-1]
    assert sound(longer)["version"] == 1
    assert sp.generate("sudoku", 4, None, level.seed, **look) == level.parsed()
    assert [each.level for each in sp.verify(replace(longer, options={"clues": 15}))] == [1, 2]


def test_a_pack_is_read_as_a_file_of_boards(mixed, here):
    data = {"art": ["x" * 2000] * 200} | json.loads(mixed.dumps())
    data["levels"][1]["text"] = "nonsense"
    Path("saved.json").write_text(json.dumps(data, indent=1), "utf-16")
    first, fault, *rest = each_outcome(sp.load_all("saved.json"))
    assert [first, *rest] == [mixed.boards[n] for n in (0, 2, 3)] and fault.startswith("level 2: ")
    assert list(sp.parse_all(mixed.dumps())) == mixed.boards
    assert "not a sudoku" in each_outcome(sp.load_all("mixed.json", "sudoku"))[1]


VERBS = "solve check count forced candidates clash compile hint explain grade rules dumps climb"


@pytest.mark.parametrize(
    "verb", [*VERBS.split(), "fingerprint", "marginals", "redundant", "suggest"]
)
def test_a_verb_for_one_board_says_what_to_write(verb, mixed):
    for thing in mixed, mixed.levels[0]:
        with pytest.raises((TypeError, AttributeError), match=r"parsed\(\)"):
            getattr(sp, verb)(thing)


def test_commands_read_a_pack_and_pick_its_levels(mixed, here, command):
    code, out, _ = command("grade mixed.json#2-3 mixed.json#2030-03-02 --json -j 1")
    sources = [json.loads(line)["source"] for line in out.splitlines()]
    assert (code, sources) == (0, ["mixed.json#2", "mixed.json#3", "mixed.json#4"])
    assert command("rules mixed.json#2")[1] == mixed.levels[1].rules + "\n"
    assert command("convert mixed.json -o all.txt")[0] == 0
    assert sp.parse(command("convert all.txt#4")[1]) == mixed.boards[3]
    assert "2 levels" in command("render mixed.json#1-2")[1]
    for line, words in [
        ("rules mixed.json", "mixed.json#1"),
        ("verify mixed.json", "pack verify"),
        ("check mixed.json#5", "the last is #4"),
        ("check mixed.json#0", "from 1"),
        ("check mixed.json#2031-01-01", "2030-02-27 to 2030-03-02"),
        ("convert mixed.json#1 --json -o mixed.json", "also the input"),
        ("convert mixed.json --json -o mixed.json", "also the input"),
        ("pack from mixed.json#1 -o mixed.json", "also the input"),
    ]:
        code, _, errors = command(line)
        assert code == 2 and words in errors, line
    assert sp.load_pack("mixed.json") == mixed


def test_the_commands_make_and_extend_packs(mixed, here, command):
    line = "pack build sudoku:4,tango:4 --set sudoku.diagonals=yes -n 2 -o new.json --rules -j 1"
    assert command(f"{line} --seed 1")[0] == 0
    assert command("pack extend new.json -n 1")[:2] == (0, "new.json: 3 levels, seed 1\n")
    assert command("pack extend new.json mixed.json#2-3")[0] == 0
    pack = sp.load_pack("new.json")
    assert column(pack, "kind") == ["sudoku", "tango", "sudoku", "slitherlink", "rushhour"]
    assert pack.boards[2].diagonals and all(column(pack, "rules")) and sound(pack)
    shutil.copy("mixed.json", "twin.json")
    code, _, errors = command("pack from mixed.json twin.json#2 -o own.json -j 1")
    assert code == 1 and "twin.json#2: it repeats mixed.json#2" in errors
    assert command("pack from mixed.json -o own.json -j 1")[:2] == (0, "own.json: 4 levels\n")
