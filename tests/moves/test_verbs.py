"""The verbs on move puzzles, as a user meets them."""

import json
import pickle
import runpy
import subprocess
import sys

import pytest

import satpuzzle as sp
from encoders import Pursuit, RushHour, Sokoban, Tango
from tests.support import ROOT

CORRIDOR = Sokoban(["#######", "#+ $  #", "#     #", "#######"])
LOT = RushHour(["..Q.", "AAQ.", "....", "zz.."])
OPEN_ROOM = Sokoban(["#" * 12, "#@         #", *["#  $ $   ..#", "#          #"] * 4, "#" * 12])
Jugs = runpy.run_path(str(ROOT / "examples" / "own_game.py"))["Jugs"]


class Endless(sp.MoveBoard):
    def start(self):
        return 0

    def moves(self, position):
        yield "on", position + 1

    def won(self, position):
        return False


def test_plans_are_in_the_games_notation_and_the_users_labels():
    assert str(sp.solve(LOT)) == "2 moves: Q+2 A+2"
    assert sp.verify(LOT, "q+2, a+2") == []
    plan = sp.solve(CORRIDOR)  # the player starts on a goal
    assert (plan.cost, len(plan.moves), len(plan.positions)) == (2, 7, 8)
    assert str(plan) in ("2 pushes: drrruLL", "2 pushes: rdrruLL")
    assert pickle.loads(pickle.dumps(plan)) == plan
    assert sp.solve(CORRIDOR.at(plan.positions[-1])).moves == ()


@pytest.mark.parametrize(
    ("answer", "rules"),
    [
        ("drrruLL", []),
        ("drrr uLL\n", []),
        ({"moves": list("drrruLL"), "cost": 2}, []),
        ({"moves": list("drrruLL"), "cost": 1}, ["cost"]),
        ("drrruL", ["goal"]),
        ("drrrull", ["move"]),
        ("u", ["move"]),
    ],
)
def test_verify_replays_the_moves(answer, rules):
    assert [broken.rule for broken in sp.verify(CORRIDOR, answer)] == rules


@pytest.mark.parametrize("laps", [0, 2])
def test_a_plan_is_verified_as_it_is_printed_whatever_its_moves_are_called(laps):
    class Track(sp.MoveBoard):
        def start(self):
            return 0

        def moves(self, lap):
            return [("run:1", lap + 1)]

        def won(self, lap):
            return lap == laps

    plan = sp.solve(track := Track())
    assert sp.verify(track, str(plan)) == sp.verify(track, " ".join(plan.moves)) == []


def test_the_monster_goes_sideways_first_and_can_catch_the_hero_on_the_exit():
    board = Pursuit(["M..", "...", ".XT"])
    assert board.replay("W")[-1].monster == (0, 2)
    assert board.replace(across=["#.", "..", ".."]).replay("W")[-1].monster == (1, 1)
    assert sp.verify(board, "l") == []
    assert [broken.rule for broken in sp.verify(board.replace(speed=3), "L")] == ["goal"]


def test_pursuit_measures():
    graph = sp.explore(Pursuit(["M...X.T"], speed=1))
    assert graph.to_json()["traps"] == 1  # after one step left, a step back is too slow
    gaps = [p.hero[1] - p.monster[1] for p in graph.positions if not p.caught and p.hero != (0, 4)]
    assert graph.to_json()["near_share"] == sum(gap <= 2 for gap in gaps) / len(gaps)
    assert sp.explore(Pursuit(["M.X.T."], speed=1)).dead_end_share == 1


def test_hints_start_from_the_moves_played():
    hint = sp.hint(CORRIDOR, "drr")
    assert (hint.sort, "".join(hint.moves), hint.remaining) == ("deduction", "ruL", 2)
    assert sp.hint(CORRIDOR, hint.after).moves == ("L",)
    assert sp.hint(CORRIDOR, "drrruLL").sort == "solved"
    for route in {}, {"presolve": False}:
        assert "dead end" in str(sp.hint(CORRIDOR, "rRR", **route))
    with pytest.raises(sp.IllegalMove, match="move 2"):
        sp.hint(CORRIDOR, "ru")
    steps = sp.explain(LOT)
    assert [step.remaining for step in steps] == [2, 1]
    assert sp.verify(LOT, steps[-1].after) == []


def test_the_grade_is_the_cost():
    assert (sp.grade(LOT).score, sp.grade(LOT).measures) == (2, {"cost": 2})
    assert sp.grade(RushHour(["AAx"])).status == "unsolvable"


@pytest.mark.parametrize("board", [OPEN_ROOM, Endless()])
@pytest.mark.parametrize("budget", [{"timeout": 0.02}, {"memory": 3}])
def test_a_spent_budget_is_undecided(board, budget):
    for verb in sp.solve, sp.explore, sp.hint, sp.grade:
        with pytest.raises(sp.Undecided):
            verb(board, **budget)
    assert sp.check(board, **budget).status == "undecided"
    assert sp.count(board, **budget) == (0, False)


def test_the_planner_takes_over_when_the_positions_do_not_fit():
    verdict = sp.check(LOT, memory=0.001, timeout=60)
    assert verdict.stats.solver == "cadical"
    assert verdict.solutions == sp.check(LOT).solutions


def test_horizons():
    assert sp.plan_within(LOT, 1) is None
    assert sp.verify(LOT, sp.plan_within(LOT, 5)) == []
    assert sp.compile(LOT).clauses == sp.compile(LOT, horizon=2).clauses
    assert "c 1 after 1 move: A is at r2c1\n" in sp.compile(LOT).to_dimacs()
    assert [] in sp.compile(LOT, horizon=0).clauses
    with pytest.raises(sp.PuzzleError, match="horizon"):
        sp.compile(LOT, horizon=10**9)
    with pytest.raises(sp.PuzzleError, match="for move puzzles"):
        sp.explore(Tango(["..", ".."]))
    with pytest.raises(sp.PuzzleError, match="for grid puzzles"):
        sp.check(LOT, certificate="proof")


@pytest.mark.parametrize("route", [{}, {"presolve": False}])
def test_a_users_own_game_gets_every_verb(route):
    board = Jugs([[8, 5, 3]], target=4)
    assert str(sp.solve(board, **route)) == "6 moves: 1>2 2>3 3>1 2>3 1>2 2>3"
    assert sp.count(board, **route) == (1, True)
    assert sp.count(board, 0, **route) == (0, False)
    assert sp.hint(board, "1>3", **route).remaining == 6
    assert sp.check(Jugs([[8, 4, 2]], target=3), **route).status == "unsolvable"
    assert len(sp.explore(board)) == 16


def test_the_command():
    def run(*words):
        command = [sys.executable, "-m", "satpuzzle", *words, "--json"]
        done = subprocess.run(command, input=sp.dumps(LOT), text=True, capture_output=True)
        return json.loads(done.stdout)

    assert run("explore")["positions"] == len(sp.explore(LOT))
    assert run("hint", "--marks", "Q+2", "--no-presolve")["moves"] == ["A+2"]
