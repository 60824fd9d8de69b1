"""Heyawake: rooms with counts of shaded cells, and no long view through them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar

import satpuzzle as sp
from encoders.shading import _checks, _rules
from satpuzzle import checking, geometry


class Heyawake(sp.GridBoard):
    """Shade some cells, no two side by side, and leave the rest in one piece. A number counts the
    shaded cells of its room. No straight run of unshaded cells crosses two borders."""

    kind = "heyawake"
    rooms = sp.Regions(size=5)
    numbers = sp.Numbers(per=rooms)
    across = sp.Walls(within=rooms)
    down = sp.Walls(within=rooms)
    formats = sp.PuzzLink("heyawake", "heyawacky")
    answer_symbols: ClassVar = {1: "#"}

    def encode(self, model: sp.Model) -> None:
        rooms, numbers = self.rooms, self.rooms.numbers(self.numbers)
        shaded = _rules.scattered_cells(model, self.shape)
        number = model.clue("number", lambda n: f"{rooms.name(n)} has {{lo}} shaded cell{{s}}")
        number.holds(shaded.sum(by=rooms) == numbers, where=numbers.shown)
        runs = geometry.crossings(self.shape, rooms.walls | (self.edges > 0))

        def sentence(*at: int) -> str:
            cells = [divmod(int(n), self.shape[1]) for n in runs[at] if n >= 0]
            ends = f"{sp.cell_name(cells[0])}-{sp.cell_name(cells[-1])}"
            return f"the run {ends} crosses two borders and needs a shaded cell"

        run = model.rule("run", sentence)
        run.at_least(1, geometry.take(shaded, runs))

    def sketch(self, model: sp.Sketch) -> sp.Reader:
        shaded, border = model.flags(self.shape), model.rectangles(6, longest=5)
        _rules.scattered(model, shaded)
        for white, walls in (~shaded, border.across), (~shaded.T, border.down.T):
            crossed, runs_on = model.helpers(white.shape), white[:, :-1] & white[:, 1:]
            model.require((runs_on & (walls | crossed[:, :-1])) == crossed[:, 1:])
            model.require([~(runs_on & walls & crossed[:, :-1]), ~crossed[:, 0]])
        model.places(border)
        model.aim(shaded, 0.28)
        model.hides("numbers", keeping=0.55, liking={0: -1, 1: -0.4})

        def read(drawn: sp.Drawn) -> dict[str, sp.Grid]:
            rooms = geometry.areas(self.shape, ~drawn.lines)
            return {"rooms": rooms, "numbers": drawn.by_room(rooms, drawn.grid)}

        return read

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        yield from _checks.scattered(answer)
        (shaded, unshaded), borders = _checks.colours(answer), checking.borders(self, self.rooms)
        for room in checking.rooms(self.rooms):
            if 0 <= self.numbers[room[0]] != len(shaded.intersection(room)):
                yield from checking.faults("number", "the number at {} is not met", [room])
        for cell in sorted(unshaded):
            for down, right in (0, 1), (1, 0):
                run = [cell, *checking.ray(cell, (down, right), unshaded)]
                is_start = (cell[0] - down, cell[1] - right) not in unshaded
                if is_start and len(borders.intersection(pairwise(run))) > 1:
                    yield from checking.faults("run", "the run from {} crosses two borders", [run])
