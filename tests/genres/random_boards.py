"""Random boards of any pencil genre, made from its sample, and all their possible answers."""

import math
from functools import cache
from itertools import product

import numpy as np

import satpuzzle as sp
from satpuzzle.boards.layouts import Layout
from satpuzzle.compiler import model_of
from tests.genres.samples import SAMPLES

MOST_REPAIRS = 60


@cache
def sample(kind):
    return sp.parse(SAMPLES[kind], kind=kind)


def _symbols(board, field):
    """What a field's cells are drawn from: those of its sample, and its blank."""
    tokens = field.tokens(getattr(board, field.name))
    return [token for row in tokens for token in row if token != "."] or ["."]


def _value(board, field, shape, density, rng):
    if isinstance(field, sp.Regions):
        size = rng.uniform(0.5, 1.5) * field.sizes.mean()
        rooms = sp.Regions(size=size).planted(shape, rng)
        return np.where(field.partial & (rng.random(shape) < density / 4), -1, rooms)
    if isinstance(field, Layout):
        size = field.shape_on(shape)
        symbols = rng.choice(_symbols(board, field), size)
        return np.where(rng.random(size) < density, symbols, ".").astype(object)
    if field.codec is sp.YES_NO:
        return rng.random() < 0.2
    return [piece for piece in getattr(board, field.name) if rng.random() < 0.3]


def random_board(kind, shape, rng):
    """None if the genre has no board of this shape. A symbol that is refused is drawn again."""
    board, density = sample(kind), rng.choice([0, 0.1, 0.2, 0.3, 0.5, 0.8])
    fields = {name: _value(board, f, shape, density, rng) for name, f in board.fields.items()}
    for _ in range(MOST_REPAIRS):
        try:
            return type(board)(**fields)
        except sp.BoardError as error:
            if not error.cell:
                return None
            others = _symbols(board, board.fields[error.field])
            fields[error.field][error.cell] = rng.choice([".", rng.choice(others)])
    return None


def likely_solvable(kind, rng, least=1, most=4, fits=lambda board: True):
    """Most random boards have no solution, so most of those are passed over."""
    while True:
        shape = tuple(rng.integers(least, most + 1, 2).tolist())
        board = random_board(kind, shape, rng)
        if board and fits(board) and (rng.random() < 0.05 or sp.solve(board)):
            return board


def small_board(kind, rng, most_answers):
    """A board with every array of values that its answer's layers could hold."""

    def count(board):
        layers = model_of(board).layers.values()
        return math.prod(len(layer.values) ** layer.shown.size for layer in layers)

    boards = [likely_solvable(kind, rng, fits=lambda b: count(b) <= most_answers) for _ in "ab"]
    return (board := max(boards, key=count)), every_answer(board)


def every_answer(board):
    model = model_of(board)
    options = [
        [
            np.reshape(np.array(values, int), layer.shown.shape)
            for values in product(layer.values.tolist(), repeat=layer.shown.size)
        ]
        for layer in model.layers.values()
    ]
    for arrays in product(*options):
        layers = dict(zip(model.layers, arrays, strict=True))
        grid = layers.pop("grid") if "grid" in layers else model.derived_grid(layers)
        answer = sp.Solution(grid, layers)
        if board.kind != "galaxies" or _is_tidy(board, answer):
            yield answer


def _is_tidy(board, answer):
    """Its checker tolerates stray borders, which make no other answer."""
    there = sp.checking.where(board.dots[::2, ::2], 0, 1, 2)
    joined = sp.checking.joins(answer)
    parts = sp.checking.pieces(there, lambda at: {*sp.checking.beside(at)} - {*joined[at]})
    part = {cell: cells[0] for cells in parts for cell in cells}
    drawn = sp.checking.edges(answer.edges["across"], answer.edges["down"])
    return all(a in there and b in there and part[a] != part[b] for a, b in drawn)
