"""What move hints claim is true, by exhaustive play of the plain rules."""

import re
from itertools import pairwise, takewhile

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Pursuit, RushHour, Sokoban
from tests.moves.play import GAME_MAKERS, played_graph

WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def cells_in(hint):
    return [(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", hint.sentence)]


def way_of(hint):
    return np.array(WAYS[re.search(r" (up|down|left|right)\b", hint.sentence)[1]])


def reachable(board, position):
    seen, queue = {position}, [position]
    for here in queue:
        new = {there for _, there in board.moves(here)} - seen
        seen |= new
        queue += new
    return seen


def judge_push(board, hint, later):
    crate, *others = cells_in(hint)
    trail = board.replay(later[-1].after)[len(hint.played) :]
    after = trail[len(hint.moves)]
    assert after.crates == hint.position.crates - {crate} | {tuple(crate + way_of(hint))}
    track = [crate]
    for before, each in pairwise(trail):
        if track[-1] not in each.crates:
            track += each.crates - before.crates
    if hint.technique == "fill-a-goal":
        assert track == [crate, *others]
    elif hint.technique == "head-for-a-goal":
        assert [track[-1]] == others and len(track) > 2
    elif hint.technique == "get-behind-a-crate":
        push = next(each for each in later[1:] if each.where[0] == others[0])
        stand = tuple(others[0] - way_of(push))
        floor = set(sp.cells_of(board.inside)) - hint.position.crates
        piece = next(p for p in sp.checking.pieces(floor) if hint.position.player in p)
        assert stand not in piece
    elif others:
        assert sum(np.diff([crate in each.crates for each in trail])) >= 2
    else:
        assert track[-1] == crate and board.goals[crate]


def judge_slide(board, hint, later):
    if hint.technique == "drive-out":
        assert board.won(board.replay(hint.after)[-1])
        return
    words = r"slide (\w) \w+, (?:to clear the way for|before) (\w)"
    mover, waiting = re.search(words, hint.sentence).groups()
    assert hint.moves[0][0] == mover and (int(hint.moves[0][1:]) > 0) == (way_of(hint).sum() > 0)
    # Without this slide, the plan runs until the very vehicle that was named is stopped.
    rest = [each.moves[0] for each in later[1:]]
    if hint.technique == "slip-past":  # or, put off until its next one, it is stopped itself
        rest, waiting = [*takewhile(lambda move: move[0] != mover, rest), hint.moves[0]], mover
    with pytest.raises(sp.IllegalMove, match=rf"'{waiting}[+-]"):
        board.at(hint.position).replay(rest)


def judge_turn(board, hint, later):
    trail = board.replay(later[-1].after)[len(hint.played) :]
    [cell], monsters = cells_in(hint), [each.monster for each in trail]
    step = np.subtract(trail[1].hero, trail[0].hero)
    assert ": wait" in hint.sentence if not step.any() else (step == way_of(hint)).all()
    if hint.technique == "escape":
        assert board.won(trail[1]) and cell == board.exit
    elif hint.technique == "lure-it":
        assert (cell, cell) in pairwise(monsters[1:])
    else:
        assert monsters[1] == cell and (hint.technique == "keep-ahead" or monsters[0] == cell)


def judge_crates(board, hint):
    named, stock = frozenset(cells_in(hint)), hint.position
    assert named == set(hint.where) and named <= stock.crates
    goals = set(sp.cells_of(board.goals))
    if hint.technique in ("corner", "wedged"):
        assert hint.where[0] not in goals
        assert all(named <= each.crates for each in reachable(board, stock))
    else:
        alone = reachable(board, stock._replace(crates=named))
        assert not any(each.crates <= goals for each in alone)


def judge_jam(board, hint):
    car, cluster = hint.position[0], reachable(board, hint.position)
    if hint.technique == "wall":
        [cell] = cells_in(hint)
        assert board.walls[cell] and cell[0] == car.row and cell[1] > car.column
    elif hint.technique == "stuck":
        label = re.search(r": (\w) lies", hint.sentence)[1]
        for first, *others in cluster:
            [cells] = [each.cells for each in others if each.label == label]
            assert any(row == car.row and column > first.column for row, column in cells)
    else:
        [gate], labels = cells_in(hint), re.findall(r"\b[B-M]\b", hint.sentence)
        for first, *others in cluster:
            if first.cell(first.length) == gate:
                assert any(gate in each.cells and each.label in labels for each in others)


def judge_chase(board, hint):
    chase = hint.position
    assert cells_in(hint) == [board.exit if hint.technique == "walled-off" else chase.monster]
    assert chase.caught == (hint.technique == "caught")
    if hint.technique == "cornered":
        assert all(there.caught for _, there in board.moves(chase))
    elif not chase.caught:
        nobody = board.replace(speed=0), chase._replace(monster=(-1, -1))
        has_way = any(each.hero == board.exit for each in reachable(*nobody))
        assert has_way == (hint.technique == "cut-off")


JUDGES = {
    "sokoban": (judge_push, judge_crates, 8),
    "rushhour": (judge_slide, judge_jam, 3),
    "pursuit": (judge_turn, judge_chase, 6),
}


@pytest.mark.parametrize("kind", JUDGES)
def test_every_claim_holds(kind):
    judge_move, judge_dead_end, sorts = JUDGES[kind]
    rng, hints = np.random.default_rng(1), []
    boards = [GAME_MAKERS[kind](rng) for _ in range(70)]
    for board in [*boards, sp.generate(kind, seed=1)]:
        steps = sp.explain(board)
        if steps and steps[0].sort == "deduction":
            for number, step in enumerate(steps):
                judge_move(board, step, steps[number:])
            hints += steps
        if board not in boards:
            continue
        played, position = [], board.start()
        for _ in range(12):
            if choices := [*board.moves(position)]:
                move, position = choices[rng.integers(len(choices))]
                played.append(move)
        if (hint := sp.hint(board, played)).sort == "mistake":
            judge_dead_end(board, hint)
            hints.append(hint)
            if hint.take_back is None:
                assert board.start() not in played_graph(board)[1]
            else:
                kept = len(played) - hint.take_back
                last, first = (board.replay(played[:n])[-1] for n in (kept, kept + 1))
                assert any(map(board.won, reachable(board, last)))
                assert not any(map(board.won, reachable(board, first)))
    words = [len(hint.sentence.split()) for hint in hints]
    assert np.median(words) <= 25 and max(words) <= 60
    assert len({hint.technique for hint in hints}) >= sorts


@pytest.mark.parametrize(
    ("board", "moves", "sentence"),
    [
        (
            Sokoban(["######", "#-$@-#", "#---.#", "#----#", "######"]),
            "",
            "the crate at r2c3 can never reach a goal.",
        ),
        (
            Sokoban(["######", "#-$@.#", "#----#", "######"]),
            "L",
            "the crate at r2c2 is stuck in a corner. Take back 1 push.",
        ),
        (
            Sokoban(["########", "#.$$.@-#", "#------#", "########"]),
            "",
            "the crate at r2c3 is wedged against the crate at r2c4, which cannot move either.",
        ),
        (
            Sokoban(["########", "#-$-$-.#", "#@-----#", "#--.---#", "#------#", "########"]),
            "",
            "the crates at r2c3 and r2c5 cannot both end up on goals.",
        ),
        (
            RushHour(["..B.", "AAB.", "..B.", "...."]),
            "",
            "B lies between A and the exit, and can never leave row 2.",
        ),
        (Pursuit([list("TM.X")]), "W", "the monster at r1c1 has caught you. It could not be won"),
    ],
)
def test_a_dead_end_names_its_cause(board, moves, sentence):
    assert sp.hint(board, moves).sentence.startswith(f"This is a dead end: {sentence}")


def test_rarer_dead_ends_are_rightly_told():
    rng, seen = np.random.default_rng(2), set()
    for _ in range(150):
        if (hint := sp.hint(board := GAME_MAKERS["pursuit"](rng))).sort == "mistake":
            judge_chase(board, hint)
            seen.add(hint.technique)
    for rows in ["AA.x"], ["AABB."], ["..B..", "..B..", "AA.C.", "...C.", "...C.", "..xx."]:
        judge_jam(board := RushHour(rows, "A"), hint := sp.hint(board))
        seen.add(hint.technique)
    assert seen == {"cut-off", "cornered", "walled-off", "wall", "stuck"}


def test_weaker_hints_keep_the_move_back():
    hint = sp.hint(Sokoban(["#####", "#@$.#", "#####"]))
    assert str(hint) == "Play R: push the crate at r2c3 right onto the goal at r2c4."
    assert str(hint.at("where")) == "Look at the crate at r2c3."
    assert "right" not in str(hint.at("rule")) + sp.draw(hint.at("rule")).svg


def test_a_slide_that_frees_nothing_slips_past():
    board = sp.parse("ooBCDDEEBCoFAAGooFoHGIIJoHKKKJLLMMNN", kind="rushhour")
    steps = sp.explain(board)
    for number, each in enumerate(steps):
        judge_slide(board, each, steps[number:])
    [step] = (each for each in steps if each.technique == "slip-past")
    assert "slide A right, before G slides up into its path" in step.sentence
