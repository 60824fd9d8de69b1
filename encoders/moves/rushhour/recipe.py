"""Rush Hour boards, by searching back from the exit over a layout's whole cluster."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase

import numpy as np

import satpuzzle as sp
from encoders.moves.rushhour import jams
from encoders.moves.rushhour.board import CAR, SIDE, WALL, RushHour
from encoders.moves.rushhour.checker import Vehicle
from encoders.moves.rushhour.search import EDGE, OFFSETS, bitboard, lane
from encoders.moves.rushhour.target import exit_row
from satpuzzle.planning.frontier import Frontier

USUAL_MOVES = 15
WALLS_FROM = 30  # moves; longer plans are rare without walls
# On 6x6, by the most walls allowed: from Michael Fogleman's search of every layout.
LONGEST = {0: 51, 1: 60, 2: 60}
ODDS = {1: 1, 2: 6, 3: 4}  # of a place being chosen, by the piece's length
ROOMY_ODDS = {1: 1, 2: 2, 3: 12}  # where it takes lorries to make a jam of so few pieces
FEWEST_PIECES = 7  # that tidying leaves, or there would be too few boards with short plans
ROOM = 4096  # positions in a 6x6 cluster; larger ones are little likelier to be hard
PATIENCE = 2000  # layouts in a row that bring no new best
LAYOUTS_PER_SLICE = 100


class Clusters(sp.Recipe):
    """Cars and lorries, with the exit in the middle row or just above it."""

    sizes = range(4, 9)
    usual_size = (SIDE, SIDE)

    def configure(self, walls: int | None = None) -> None:
        """`walls` is the most allowed; by default none, or two for plans of 30 moves and more."""
        self.moves = int(self.grade or USUAL_MOVES)
        walls = 2 * (self.moves >= WALLS_FROM) if walls is None else walls
        if not (isinstance(walls, int) and walls >= 0):
            raise sp.PuzzleError(f"walls must be a whole number, 0 or more, not {walls!r}")
        longest = LONGEST.get(walls, jams.LONGEST) if max(self.shape) <= SIDE else jams.LONGEST
        if self.moves > longest:
            raise sp.PuzzleError(f"plans are limited to {longest} moves at this size and walls")
        rows, columns = self.shape
        self.pieces = [Vehicle(CAR, 2, True, exit_row(rows), 0)]
        self.pieces += [p for p in _pieces(self.shape) if not _blocks(p, self.pieces[0])]
        lanes = np.array([self._lane(piece) for piece in self.pieces])
        places = np.argwhere(lanes[1:] != EDGE) + np.array([1, 0])
        by_length = ODDS if rows * columns <= 3 * jams.MOST_PIECES + 1 else ROOMY_ODDS
        odds = [by_length[self.pieces[number].length] for number in places[:, 0]]
        crowd = min(jams.MOST_PIECES, round(rows * columns / 2.9))
        self.catalogue = jams.Catalogue(lanes, places.repeat(odds, 0), columns - 2, walls, crowd)

    def attempt(self, rng: sp.Rng, budget: sp.Budget) -> RushHour | None:
        room = ROOM << 2 * max(0, max(self.shape) - SIDE)
        jam = jams.Jam.empty(room)
        frontier = Frontier.empty(room, 16 * room, 1, jams.MOST_PIECES * max(self.shape))
        while jam.tally[jams.SCORE] < self.moves:
            if jam.tally[jams.STALE] > PATIENCE:
                return None
            budget.check()
            dice = rng.random((LAYOUTS_PER_SLICE * ROOM // room, jams.DICE))
            jams.climb(jam, frontier, self.catalogue, dice, self.moves)
        position, placed = int(jam.samples[self.moves]), []
        for slot, number in enumerate(jam.pieces[: jam.tally[jams.COUNT]]):
            piece = self.pieces[number]
            placed.append(Vehicle(*piece[:3], *piece.cell(position >> 4 * slot & 15)))
        for piece in [placed[at] for at in 1 + rng.permutation(len(placed) - 1)]:
            # A piece that makes the plan no longer is only clutter.
            if len(placed) <= FEWEST_PIECES:
                break
            fewer = [other for other in placed if other is not piece]
            plan = sp.solve(_lettered(self.shape, fewer), timeout=budget.left)
            placed = fewer if plan and plan.cost == self.moves else placed
        return _lettered(self.shape, placed)

    def _lane(self, piece: Vehicle) -> sp.Ints:
        if piece.length == 1:
            return np.array([bitboard(self.shape, piece.cells), *[EDGE] * OFFSETS])
        return lane(self.shape, piece.length, piece.across, piece.row + piece.column)

    def tweak(self, board: RushHour, answer: sp.Plan, rng: sp.Rng) -> RushHour:
        """Remove a piece, add a vehicle, or both; or make one move. Labels are kept."""
        traffic, walls = list(board.vehicles), sp.cells_of(board.walls)
        removes, adds = [(0, 0), (0, 1), (1, 0), (1, 1), (1, 1)][rng.integers(5)]
        if not removes + adds and (moves := list(board.moves(board.vehicles))):
            return board.at(moves[rng.integers(len(moves))][1])
        if removes and (pieces := len(traffic) - 1 + len(walls)):
            chosen = int(rng.integers(pieces))
            walls.pop(chosen) if chosen < len(walls) else traffic.pop(chosen - len(walls) + 1)
        free = set(np.ndindex(board.shape)).difference(walls, *(each.cells for each in traffic))
        labels = sorted(set(ascii_uppercase[1:]) - {each.label for each in traffic})
        places = [
            vehicle
            for label, length, across, cell in product(labels[:1], (2, 3), (True, False), free)
            if free.issuperset((vehicle := Vehicle(label, length, across, *cell)).cells)
            and not _blocks(vehicle, traffic[0])
        ]
        if adds and places:
            traffic.append(sorted(places)[rng.integers(len(places))])
        return RushHour.of(board.shape, tuple(traffic), walls)

    @classmethod
    def variants(cls, board: RushHour) -> Iterator[RushHour]:
        """The exit stays on the right, so the only other one is upside down."""
        for turned in board, RushHour(board.grid[::-1], board.vehicles[0].label):
            walls = [Vehicle(WALL, 1, True, *cell) for cell in sp.cells_of(turned.walls)]
            yield _lettered(board.shape, [*turned.vehicles, *walls])


def _pieces(shape: tuple[int, int]) -> Iterator[Vehicle]:
    """Every wall, and every vehicle at the start of its lane."""
    for row, column in np.ndindex(shape):
        yield Vehicle(WALL, 1, True, row, column)
    for length in 2, 3:
        yield from (Vehicle("", length, True, row, 0) for row in range(shape[0]))
        yield from (Vehicle("", length, False, 0, column) for column in range(shape[1]))


def _blocks(piece: Vehicle, car: Vehicle) -> bool:
    """Whether a piece could never leave the car's row."""
    return piece.across and piece.row == car.row


def _lettered(shape: tuple[int, int], pieces: list[Vehicle]) -> RushHour:
    """A board with the first piece as the car, and the other vehicles lettered in reading order."""
    others = sorted((p for p in pieces[1:] if p.length > 1), key=lambda p: p.cell(0))
    labels = [*ascii_uppercase, *(f"V{number}" for number in range(len(others)))]
    vehicles = [pieces[0], *others]
    traffic = tuple(p._replace(label=label) for p, label in zip(vehicles, labels, strict=False))
    return RushHour.of(shape, traffic, [p.cell(0) for p in pieces if p.length == 1])


recipe = Clusters
