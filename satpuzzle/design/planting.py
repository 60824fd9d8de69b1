"""Drawing an answer from a puzzle's sketch, and giving it every clue that it shows."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.boards.cells import Cells
from satpuzzle.core import BoardError, Budget, Ints, Mask
from satpuzzle.design.draft import Rng
from satpuzzle.design.drawn import Drawn, Luck, evened_luck
from satpuzzle.design.figure import NO_MISS, Miss, Values, figure_of, with_images
from satpuzzle.design.look import FREE, Look, Places
from satpuzzle.design.sample import Sampler
from satpuzzle.design.sketch import Hiding, Reader, Sketch, blanked
from satpuzzle.model import Model, Solution, geometry
from satpuzzle.model.edges import EdgeBools
from satpuzzle.rows.literals import FALSE, Assignment

Fields = dict[str, Ints]

SIDES_OF_PATCH = 3, 6  # from and below, of the squares in which an answer is drawn again
STIRS_PER_CELL = 2  # at least; and as many again after each that brings it nearer to its aims


class Seedling(NamedTuple):
    """An assignment, and what decides all that it leaves to chance."""

    values: Assignment
    luck: Luck


class Bed:
    """A board with no clues, and its sketch, from which answers are drawn."""

    def __init__(
        self,
        empty: GridBoard,
        rng: Rng,
        budget: Budget,
        grade: str | None = None,
        look: Look = FREE,
        sketch: Callable[[Any, Sketch], Reader | None] | None = None,
    ) -> None:
        self.empty, self.rng, self.budget = empty, rng, budget
        self.look, self.figure = look, figure_of(type(empty))
        self.model = Sketch(empty, rng, budget, grade, look)
        self._sketch = sketch or type(empty).sketch
        self.model.ledger.showings = []
        self.reader = self._sketch(empty, self.model)
        self._showings, self.model.ledger.showings = list(self._of_fields()), None
        self.clue_fields = [name for name, _, _ in self._showings]
        # Clues that shape the answer's parts cannot be hidden without changing it.
        self._fixed = {name: show for name, _, show in self._showings if hasattr(show, "round")}
        self.is_lucky = bool(self.reader or self._fixed)  # whether luck can change its boards
        hideable = (name for name, f in self.figure.counted.items() if f.hidden is not None)
        self._spare = {*hideable} - {*self._fixed}  # fields whose clues can just go
        if (hidings := self.model.hidings) is not None:
            self._spare = blanked(hidings)
        self._is_mirrored = False  # whether a change in one place needs its images
        self._room: Places = {}  # by field, the only places for its clues
        self._arrange()
        self.sampler = Sampler(self.model, rng, budget)
        self.cell_of = cells_of_variables(self.model)
        self._last_shown: tuple[Seedling | None, Fields] = None, {}

    def like(self, empty: GridBoard) -> Bed:
        """The same, for another structure."""
        other = Bed(empty, self.rng, self.budget, self.model.grade, self.look, self._sketch)
        return other.confined(self._room)

    def confined(self, room: Places) -> Bed:
        """The same, but some fields show clues only in these places."""
        other = copy.copy(self)
        other._room, other._last_shown = room, (None, {})
        return other

    def _arrange(self) -> None:
        """Post as much of the look as the sketch has words for. Annealing sees to the rest."""
        model, look, figure, places = self.model, self.look, self.figure, self.model.clue_places
        is_spare = figure.first in self._spare
        if look.pattern is not None and figure.first in self._fixed:
            model.require(self._fixed[figure.first].round(look.pattern))
        elif look.pattern is not None and places is not None:
            model.require(places[look.pattern] if is_spare else places == look.pattern)
        if not look.turns or is_spare:
            return
        mirrored = [] if places is None else [places]
        # The one answer of a board that is wholly symmetric is symmetric too.
        if figure.is_whole or (figure.rooms and self.reader and places is None):
            layers = model.layers
            mirrored += [model.edges] if "across" in layers else []
            mirrored += [model.cells] if "grid" in layers and not layers["grid"].is_choice else []
        for each in mirrored:
            arrays = each.lattice.numbers if isinstance(each, EdgeBools) else {"": each.literals}
            line = each.reshape(-1)
            model.require(line == line[look.orbits(arrays)])
        self._is_mirrored = bool(mirrored or figure.rooms)

    def _of_fields(self) -> Iterator[tuple[str, Any, Any]]:
        for clues, show in self.model.ledger.showings or ():
            value, restore = getattr(clues, "source", None) or (clues, np.asarray)
            for name, field in self.empty.fields.items():
                if getattr(self.empty, name) is value and isinstance(field, Cells):
                    yield name, restore, show

    @property
    def shows_anything(self) -> bool:
        return bool(self._showings or self.reader) or type(self.empty).shows is not GridBoard.shows

    def hidings(self, seedling: Seedling) -> list[Hiding]:
        """The sketch's; or else every field that is shown, but those that shape the answer."""
        if self.model.hidings is not None:
            return self.model.hidings
        fields: Any = self.empty.fields
        shown = (name for name in self.shown(seedling) if fields[name].hidden is not None)
        names = tuple(name for name in shown if name not in self._fixed)
        return [Hiding(names)] if names else []

    def sow(self) -> Seedling | None:
        """An answer, stirred until it has forgotten the search that found it and meets its aims."""
        if (values := self.sampler.any()) is None:
            return None
        seedling, cells = Seedling(values, self.fresh_luck()), math.prod(self.empty.shape)
        flaw, stirs, fruitless = self.flaw(seedling), 0, 0
        while stirs < STIRS_PER_CELL * cells or (flaw and fruitless < STIRS_PER_CELL * cells):
            self.budget.check()
            one, other = self.rng.integers(cells, size=2).tolist()
            # Two places at once let a thing of which there is a fixed number move far.
            tried = self.stirred(seedling, self.patch(one) | (not stirs % 3 and self.patch(other)))
            its_flaw = self.flaw(tried)
            stirs, fruitless = stirs + 1, 0 if its_flaw < flaw else fruitless + 1
            if its_flaw <= flaw:
                seedling, flaw = tried, its_flaw
        return seedling

    def fresh_luck(self) -> Luck:
        return self.rng.random((*self.empty.shape, 4))

    def patch(self, cell: int, side: int | None = None) -> Mask:
        """A square that holds a cell, cut off at the board's edge."""
        shape, side = self.empty.shape, side or int(self.rng.integers(*SIDES_OF_PATCH))
        up, back = divmod(int(self.rng.integers(side * side)), side)
        top, left = cell // shape[1] - up, cell % shape[1] - back
        cells = np.zeros(shape, np.bool_)
        cells[max(top, 0) : top + side, max(left, 0) : left + side] = True
        return cells

    def _with_images(self, cells: Mask) -> Mask:
        return with_images({"": cells}, self.look)[""] if self._is_mirrored else cells

    def stirred(self, seedling: Seedling, cells: Mask) -> Seedling:
        """With its answer drawn again in some cells; or its luck, if it has nothing else."""
        if not self.model.layers:
            return self.reshuffled(seedling, cells)
        is_free = np.append(self._with_images(cells), False)[self.cell_of]
        values = self.sampler.draw(seedling.values, is_free)
        return seedling if values is None else Seedling(values, seedling.luck)

    def differ(self, one: Seedling, other: Seedling) -> bool:
        is_changed = (one.values != other.values)[: len(self.cell_of)] & (self.cell_of >= 0)
        return one.luck is not other.luck or bool(is_changed.any())

    def reshuffled(self, seedling: Seedling, cells: Mask) -> Seedling:
        """With new luck in some cells."""
        luck, cells = seedling.luck.copy(), self._with_images(cells)
        luck[cells] = self.rng.random((np.count_nonzero(cells), 4))
        return Seedling(seedling.values, luck)

    def transplanted(self, answer: Solution, free: Mask, luck: Luck) -> Seedling | None:
        """An answer from elsewhere, changed only in some cells and in the layers that it lacks."""
        kept = np.zeros(2 * self.model.variables + 1, np.int8)
        for name, layer in self.model.layers.items():
            if name in answer.layers and answer.layers[name].shape == layer.shown.shape:
                values = np.minimum(answer.layers[name], layer.values.max())
                signs = np.where(values[..., None] == layer.values, 1, -1)
                kept[layer.options], kept[-layer.options] = signs, -signs
        is_free = np.append(with_images({"": free}, self.look)[""], False)[self.cell_of]
        found = self.sampler.draw(kept, is_free | (kept[: len(self.cell_of)] == 0))
        return None if found is None else Seedling(found, luck)

    def drawn(self, seedling: Seedling) -> Drawn:
        luck = evened_luck(seedling.luck, self.look) if self.figure.rooms else seedling.luck
        if not self.model.layers:
            return Drawn(Solution(np.zeros(self.empty.shape, np.int64)), luck, self.look)
        return Drawn(self.model.solution(seedling.values, readable=True), luck, self.look)

    def flaw(self, seedling: Seedling) -> float:
        """By how many Booleans it misses its aims."""
        aims = self.model.aims
        drawn: Any = any(callable(aim.counted) for aim in aims) and self.drawn(seedling)
        return sum(
            aim.missed_by(
                aim.counted(drawn) if callable(aim.counted) else seedling.values[aim.counted] > 0
            )
            for aim in aims
        )

    def miss(self, seedling: Seedling) -> Miss:
        """How far its clues are from the look, in what hiding some cannot mend."""
        return (
            NO_MISS if self.look.is_free else self.miss_of(vars(self.empty) | self.shown(seedling))
        )

    def miss_of(self, values: Values) -> Miss:
        return self.figure.miss(values, self.look, self._spare, self.empty.shape)

    def shown(self, seedling: Seedling) -> Fields:
        """By field, all the clues that it can hold, and that the look has room for."""
        if self._last_shown[0] is not seedling:
            self._last_shown = seedling, self._trimmed(self._every_clue(seedling))
        return self._last_shown[1]

    def _trimmed(self, fields: Fields) -> Fields:
        spare, layouts = self._spare & fields.keys(), self.figure.counted
        for name, room in self._room.items():
            fields = fields | {name: np.where(room, fields[name], layouts[name].hidden)}
        return fields | self.figure.trimmed(vars(self.empty) | fields, self.look, spare)

    def _every_clue(self, seedling: Seedling) -> Fields:
        answer = self.drawn(seedling)
        if not self.reader and (own := self.empty.shows(answer)) is not None:
            return {name: np.asarray(clues, np.int64) for name, clues in own.items()}
        read = self.reader(answer) if self.reader else {}
        fields = {name: np.asarray(clues, np.int64) for name, clues in read.items()}
        values = self.model.ledger.extended(seedling.values)
        for name, restore, show in (each for each in self._showings if each[0] not in read):
            field: Any = self.empty.fields[name]
            clues = restore(np.asarray(show(values, answer.bearers), np.int64))
            if field.hidden is not None:
                is_known = (clues >= field.numbers.start) & (clues < field.numbers.stop)
                clues = np.where(is_known, clues, field.hidden)
            fields[name] = np.broadcast_to(clues, getattr(self.empty, name).shape)
        return fields

    def clued(
        self, seedling: Seedling, unless: GridBoard | None = None
    ) -> tuple[GridBoard, Model] | None:
        """The board with every clue that leaves the answer one, and its model."""
        fields = dict(self.shown(seedling))
        for _ in range(2):
            try:
                board = self.empty.replace(**fields)
            except BoardError:
                return None
            if board == unless:
                return None
            board.encode(model := Model(board, self.budget))
            # In many puzzles a clue's own cell has a fixed value, which the answer must have too.
            if self.reader or not (misfits := _misfits(model, self.drawn(seedling))).any():
                return board, model
            for name, clues in fields.items():
                hidden = getattr(board.fields[name], "hidden", None)
                if hidden is not None and clues.shape == misfits.shape:
                    fields[name] = np.where(misfits, hidden, clues)
            fields = self._trimmed(fields)
        return None


def _misfits(model: Model, answer: Solution) -> Mask:
    misfits = np.zeros(answer.grid.shape, np.bool_)
    for name, layer in model.layers.items():
        if layer.site and layer.shown.any():
            literals = layer.options[answer.layers[name][..., None] == layer.values]
            for row, column in np.argwhere(literals.reshape(layer.shown.shape) == FALSE).tolist():
                misfits[tuple(np.transpose(layer.cells((row, column))))] = True
    return misfits


def cells_of_variables(model: Model) -> Ints:
    """By variable, the number of a cell that it is in or beside; -1 for a helper."""
    rows, columns = shape = model.board.shape
    cell_of, numbers = np.full(model.variables + 1, -1), geometry.numbering(shape)
    for layer in model.layers.values():
        if layer.site or layer.shown.shape[:2] == shape:
            height, width = layer.shown.shape[:2]
            near = numbers[np.minimum(np.arange(height), rows - 1)]
            near = near[:, np.minimum(np.arange(width), columns - 1)]
            cell_of[abs(layer.literals).T] = near.T
    cell_of[:2] = -1
    return cell_of
