"""The Beacon board and its encoder."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, NamedTuple, cast

import numpy as np

import satpuzzle as sp
from encoders.placement.beacon import checker
from satpuzzle import geometry

# A target's code is the sum of its colours.
EMPTY, RED, YELLOW, BLUE, WHITE, DARK, WALL = 0, 1, 2, 4, 7, 8, 16
COLOURS = np.array([RED, YELLOW, BLUE])
SYMBOLS = {".": EMPTY, "#": WALL, **{symbol: code for code, symbol in enumerate("RYOBPGWK", 1)}}
NAMES = dict(enumerate(["red", "yellow", "orange", "blue", "purple", "green", "white", "dark"], 1))


class Supply(NamedTuple):
    red: int = 0
    yellow: int = 0
    blue: int = 0

    def __str__(self) -> str:
        return f"red {self.red}, yellow {self.yellow}, blue {self.blue}"


def _read_supply(value: Any) -> Supply:
    if isinstance(value, str):
        words = re.findall(r"[a-z]+|[^a-z\s,;=:]+", value.lower())
        value = dict(zip(words[::2], words[1::2], strict=True))
        if not value or 2 * len(value) != len(words):
            raise ValueError
    counts = Supply(**value) if isinstance(value, Mapping) else Supply._make(value)
    return Supply(*map(sp.NUMBER.read, counts))


class Beacon(sp.GridBoard):
    """Place red, yellow and blue beacons on empty cells, so that each target receives exactly its
    colours. A beacon shines along its row and column, through targets, up to a wall or another
    beacon. Orange is red and yellow, green is yellow and blue, purple is red and blue, white is all
    three, and a dark target gets no light.

    `supply` is how many of each colour may be placed, or must be with `place_all`.
    """

    kind = "beacon"
    cells = sp.Cells(SYMBOLS)
    supply = sp.Key[Supply](sp.Codec(_read_supply, str, "like 'red 2, yellow 1, blue 0'"), None)  # type: ignore[arg-type]
    place_all = sp.Key(sp.YES_NO, False, cues=r"(place|use)\W?(all|every)|exactly")
    answer_symbols: ClassVar = {RED: "r", YELLOW: "y", BLUE: "b"}
    symbol_names: ClassVar = dict(zip("RYOBPGWK", NAMES.values(), strict=True))

    def encode(self, model: sp.Model, *, not_all_equal: bool = True) -> None:
        words = ("empty", "a red beacon", "a yellow beacon", "a blue beacon")
        cell = model.choices(self.shape, (0, RED, YELLOW, BLUE), words, where=self.cells == EMPTY)
        empty, beacon = cell[..., :1], cell[..., 1:]
        stock = np.array([min(count, self.cells.size + 1) for count in self.supply])
        supply = model.clue("supply", lambda k: f"the supply has {{hi}} {Supply._fields[k]}")
        supply.between(stock * self.place_all, stock, beacon.reshape(-1, 3), axis=0)
        if self.place_all and sum(self.supply) > np.count_nonzero(self.cells == EMPTY):
            # Implied, but as a pigeonhole problem it would keep a SAT solver busy for ever.
            model.clue("room", "the supply does not fit on the empty cells").holds(False)

        arms = self._arms(model, empty, beacon)
        target = model.clue(
            "target",
            lambda r, c, *_: f"the target at {{cell}} must be {NAMES[self.cells.item(r, c)]}",
        )
        wanted, lit = self.cells[..., None] & COLOURS > 0, arms.sum(axis=-1)
        target.holds(lit >= 1, where=wanted)
        target.holds(lit == 0, where=self.targets[..., None] & ~wanted)
        if not_all_equal:
            # Implied: three arms of one colour would leave one arm for two more colours.
            white = model.clue(
                "not-all-equal", "no three arms of white {cell} show one colour", implied=True
            )
            white.holds(lit <= 2, where=self.cells == WHITE)

    def _arms(self, model: sp.Model, empty: sp.Bools, beacon: sp.Bools) -> sp.Bools:
        """Rows x columns x colours x sides: the first beacon that way has this colour."""
        is_open, walls = self.cells == EMPTY, self.cells == WALL
        next_open = geometry.rays(is_open, walls)
        watched = geometry.rays(self.targets, walls)[..., geometry.OPPOSITE] != geometry.NOWHERE
        # What an open cell sends towards a target needs a variable only if light can come through.
        relays = is_open[..., None] & watched & (next_open != geometry.NOWHERE)
        own, clear = beacon[:, :, None], empty[:, :, None]
        sends = np.where(relays[..., None], model.helpers((*relays.shape, 3), where=relays), own)
        by_side = cast(sp.Bools, sends).reshape(-1, 4, 3)  # numbered as a grid of cells x sides
        receives = geometry.take(
            by_side, np.maximum(4 * next_open + np.arange(4), geometry.NOWHERE)
        )

        beam = model.rule(
            "beam", "light passes {cell} unless a beacon stands there", voice="silent"
        )
        beam.holds(sends == (own | clear & receives), where=relays)
        return receives.swapaxes(2, 3)

    @property
    def targets(self) -> sp.Mask:
        return (self.cells != EMPTY) & (self.cells != WALL)  # type: ignore[no-any-return]

    def validate(self) -> None:
        if self.supply is None:
            raise sp.BoardError("a beacon board needs a supply, like 'supply: red 2, yellow 1'")

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        return checker.violations(dict(self.symbols()), self.supply, self.place_all, answer)
