"""Encoders that treat literals as signed integers, as the guides of 0.1.0 did."""

import numpy as np
import pytest

import satpuzzle as sp
from satpuzzle import geometry
from tests.language.routes import flat
from tests.support import every_grid

MASK = np.array([[True, False, True], [False, True, True]])


class Idiom(sp.GridBoard):
    cells = sp.Cells({".": 0})
    code = sp.Key(sp.Codec(str, str, "code"), "")

    def encode(self, model):
        x = model.flags(self.shape)
        given = {"np": np, "sp": sp, "geometry": geometry, "mask": MASK, "model": model}
        exec(self.code, given | {"x": x, "rule": model.rule("idiom")})


FILLED = "; y[mask] = x[mask]; "
IDIOMS = {
    "rule.exactly(1, -x)": lambda x: ((~x).sum(1) == 1).all(),
    "rule.between(np.array([0, 1, 2]), 9, x, axis=0)": lambda x: (x.sum(0) >= [0, 1, 2]).all(),
    "rule.at_most(1, x, by=np.where(mask, 0, -1))": lambda x: x[MASK].sum() <= 1,
    "rule.exactly(4, x, where=mask[0, 1:])": lambda x: False,
    "rule.implies((x[0], -x[1]), x[0, 0], where=mask[0])": lambda x: (
        x[0, 0] or not x[0, 2] or x[1, 2]
    ),
    "rule.either(-x[:, 0], any_of=x[:, 1:])": lambda x: (~x[:, 0] | x[:, 1] | x[:, 2]).all(),
    "rule.same(x[0], -x[1])": lambda x: (x[0] != x[1]).all(),
    "rule.either(x[0], sp.FALSE, -sp.TRUE)": lambda x: x[0].all(),
    "rule.holds(np.array([sp.FALSE]))": lambda x: False,
    "rule.holds(np.where(mask, x, sp.TRUE))": lambda x: x[MASK].all(),
    "rule.same(x, np.where(mask, sp.TRUE, sp.FALSE))": lambda x: (x == MASK).all(),
    "rule.exactly(1, np.array([x[0, 0], -x[1, 1], sp.FALSE]))": lambda x: x[0, 0] == x[1, 1],
    "rule.exactly(1, np.array([x[0], x[1]]), axis=0)": lambda x: (x[0] != x[1]).all(),
    "rule.exactly(1, -np.array([x[0, 0], x[0, 1], x[0, 2]]))": lambda x: x[0].sum() == 2,
    "rule.exactly(1, np.stack([x[0], np.full(3, sp.TRUE)], -1))": lambda x: not x[0].any(),
    "rule.exactly(1, np.stack([x[0], np.full(3, sp.FALSE, np.int32)], -1))": lambda x: x[0].all(),
    "rule.exactly(1, np.stack([x[0], np.full_like(x[0], x[1, 0])], -1))": lambda x: (
        x[0] != x[1, 0]
    ).all(),
    "rule.exactly(2, np.concatenate([[sp.TRUE], x[0]]))": lambda x: x[0].sum() == 1,
    "rule.exactly(3, np.pad(x[0], 1, constant_values=sp.TRUE))": lambda x: x[0].sum() == 1,
    "for s in 1, -1: rule.implies(s * x[0], s * x[1])": lambda x: (x[0] == x[1]).all(),
    "rule.exactly(3, x * np.where(mask, 1, -1))": lambda x: (x == MASK).all(),
    **{
        f"y = {blank}{FILLED}{use}": plain
        for blank in (
            "np.full((2, 3), sp.FALSE)",
            "np.full((2, 3), sp.FALSE, np.int32)",
            "np.full((2, 3), sp.FALSE, int)",
            "model.helpers((2, 3), where=mask & False)",
            "np.full_like(x, sp.FALSE)",
        )
        for use, plain in {
            "rule.exactly(2, -y)": lambda x: ((x & MASK).sum(1) == 1).all(),
            "rule.at_most(1, np.dstack([x, y]))": lambda x: not x[MASK].any(),
            "rule.at_least(1, geometry.neighbours(y)[0, 1])": lambda x: (
                x[0, 0] or x[0, 2] or x[1, 1]
            ),
        }.items()
    },
    "y = model.helpers((2, 3), where=mask & False); z = y.T[1:][0]; y[0] = x[0]; y[1] = -x[1]\n"
    "rule.holds(z)": lambda x: x[0, 1] and not x[1, 1],
    "y = np.empty(2, np.int32); y[0], y[1] = x[0, 0], -x[1, 0]; rule.holds(y)": lambda x: (
        x[0, 0] and not x[1, 0]
    ),
}


@pytest.mark.parametrize("code", IDIOMS)
def test_an_idiom_keeps_its_meaning(code):
    grids = every_grid([[(False, True)] * 3] * 2)
    expected = [tuple(1 * grid.ravel()) for grid in grids if IDIOMS[code](grid)]
    assert sorted(map(flat, sp.solutions(Idiom(["..."] * 2, code)))) == expected


class Rings(sp.GridBoard):
    """Lines between centres, with two or none at each cell. The grid marks the cells in use."""

    cells = sp.Cells({".": 0})

    def encode(self, model):
        rows, columns = self.shape
        across = model.flags((rows, columns - 1), layer="across")
        down = model.flags((rows - 1, columns), layer="down")
        around, used = geometry.edges_around(across, down), model.helpers(self.shape)
        model.rule("ring").exactly(2, np.dstack([around, -used, -used]))
        model.rule("corner").holds(across[0, 0])

        def read(edges):
            return geometry.edges_around(edges["across"], edges["down"], 0).max(axis=-1)

        model.derive_grid(read, lambda: used[..., None], np.zeros(self.shape, bool))


def test_an_answer_may_lie_on_layers_of_flags():
    board = Rings(["..."] * 2)
    grids = sorted(solution.grid.tolist() for solution in sp.solutions(board))
    assert grids == [[[1, 1, 0], [1, 1, 0]], [[1, 1, 1], [1, 1, 1]]]
    assert dict(sp.forced(board)) == dict.fromkeys([(0, 0), (0, 1), (1, 0), (1, 1)], 1)


class Steps(sp.Unrolling):
    """A counter that goes down by 1 or 2, with a fact for each number."""

    def __init__(self, start, dtype):
        self.facts, self.dtype = [f"at {number}" for number in range(start + 1)], dtype

    def holding(self, position):
        return [position]

    def position(self, holding):
        return int(holding[0])

    def goal(self, frame):
        return np.array([frame[0], -frame[1]], self.dtype)

    def step(self, model, before, after, rest):
        rule, earlier = model.rule("step"), np.append(before, [sp.FALSE, sp.FALSE])
        rule.exactly(1, after)
        rule.implies((rest, before), after)
        rule.implies((-rest, after), earlier[1:-1], earlier[2:])


@pytest.mark.parametrize("dtype", [None, np.int32])
def test_a_game_may_unroll_its_moves_over_signed_literals(dtype):
    class Countdown(sp.MoveBoard):
        number = sp.Cells({}, range(10))

        def start(self):
            return int(self.number[0, 0])

        def moves(self, position):
            return [(str(step), position - step) for step in (1, 2) if step <= position]

        def won(self, position):
            return position == 0

        def unrolling(self):
            return Steps(self.start(), dtype)

    assert sp.solve(Countdown([[6]]), presolve=False).moves == ("2", "2", "2")
