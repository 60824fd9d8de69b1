"""What a turn does to the monster, and why the hero cannot get out."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import satpuzzle as sp
from encoders.moves.pursuit.checker import Chase, Maze
from encoders.shared.directions import way_between
from satpuzzle import geometry


def steps_to(exit: sp.Cell, openings: sp.Mask) -> dict[sp.Cell, int]:
    """From each cell that has a way to the exit, were there no monster."""
    steps, queue = {exit: 0}, [exit]
    for row, column in queue:
        for is_open, (down, right) in zip(openings[row, column], geometry.SIDES, strict=True):
            if is_open and (cell := (row + down, column + right)) not in steps:
                steps[cell] = steps[row, column] + 1
                queue.append(cell)
    return steps


def purpose(maze: Maze, steps: Mapping[sp.Cell, int], trail: Sequence[Chase]) -> sp.Remark:
    now, then = trail[:2]
    move = "wait" if now.hero == then.hero else f"step {way_between(now.hero, then.hero)}"
    move += ", nearer the exit" * (steps[then.hero] < steps[now.hero] and len(trail) > 2)
    # The first place from which the monster, having come there, does not move.
    pairs = pairwise(trail[1:])
    trap = next((one.monster for one, two in pairs if one.monster == two.monster), None)
    name, aim, cell = "keep-ahead", ", and the monster comes only to {}", then.monster
    if len(trail) == 2:
        name, aim, cell = "escape", " onto the exit at {}", maze.exit
    elif not maze.speed:
        aim = ", while the monster stays at {}"
    elif now.monster == then.monster:
        name, aim = "keep-it-walled-in", ", while a wall holds the monster at {}"
    elif trap is not None:
        name, aim, cell = "lure-it", ", luring the monster to {}, where a wall will hold it", trap
    words = move + aim.format(sp.cell_name(cell))
    return sp.Remark(name, words, (now.monster, cell), _monster(now))


def obstacle(maze: Maze, steps: Mapping[sp.Cell, int], chase: Chase) -> sp.Remark:
    name, words = "cut-off", f"{_monster(chase)} catches you on every way to the exit"
    if chase.caught:
        name, words = "caught", f"{_monster(chase)} has caught you"
    elif chase.hero not in steps:
        words = f"walls shut you off from the exit at {sp.cell_name(maze.exit)}"
        return sp.Remark("walled-off", words, (maze.exit,))
    elif all(reached.caught for _, reached in maze.moves(chase)):
        name, words = "cornered", f"whatever you do, {_monster(chase)} catches you this turn"
    return sp.Remark(name, words, (chase.monster,))


def _monster(chase: Chase) -> str:
    return f"the monster at {sp.cell_name(chase.monster)}"
