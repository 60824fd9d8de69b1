"""As much of a grid's answer as a picture shows."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from satpuzzle.core import Grid, Mask, PuzzleError
from satpuzzle.model.sites import CELLS, FENCES, LINKS

SITES = {
    "grid": [CELLS],
    "across": [LINKS.across, FENCES.across],
    "down": [LINKS.down, FENCES.down],
}


class Filling:
    """All of an answer, a part of it, or none. `grid` has the values where `known` is true."""

    def __init__(self, shape: tuple[int, int], layers: Mapping[str, Any] | None = None) -> None:
        self._layers: dict[str, tuple[Grid, Mask]] = {}
        for name, sites in SITES.items():
            given, sizes = (layers or {}).get(name), [site.shape_on(shape) for site in sites]
            if given is None or not np.size(given):
                self._layers[name] = np.zeros(sizes[0], np.int8), np.zeros(sizes[0], bool)
            elif np.shape(given) in sizes:
                self._layers[name] = np.ma.filled(given, 0), ~np.ma.getmaskarray(given)
            else:
                raise PuzzleError("the answer's {} must be {}x{}".format(name, *sizes[0]))
        self.grid, self.known = self._layers["grid"]
        self.complete = bool(self.known.all())

    def holds(self, value: int, layer: str = "grid") -> Mask:
        """The cells, or the edges `across` or `down`, that are known to have a value."""
        values, known = self._layers[layer]
        return np.asarray(known & (values == value))

    @property
    def ruled_out(self) -> Mask:
        """The cells known to hold 0, while others are open: those that a player would cross off."""
        return self.holds(0) & (not self.complete)

    @property
    def joined(self) -> tuple[Mask, Mask]:
        """The edges `across` and `down` that are drawn."""
        return self.holds(1, "across"), self.holds(1, "down")
