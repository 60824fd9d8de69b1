"""Answers that are lines: loops, fences and bridges."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from satpuzzle.boards import GridBoard
from satpuzzle.core import Cell, cell_name, cells_of
from satpuzzle.datasets.forms.form import Form, Layers
from satpuzzle.datasets.replies import Reply, Unreadable, unlisted
from satpuzzle.model import Model, Solution
from satpuzzle.model.geometry import SIDES
from satpuzzle.model.sites import BORDERS, STEPS

PLACE = re.compile(r"\br ?(\d{1,4}),? ?c ?(\d{1,4})|\( ?(\d{1,4}), ?(\d{1,4}) ?\)", re.IGNORECASE)
NONE = "none"  # where no line is drawn
JOINT = re.compile(r"<?-{1,2}>?|={1,2}|=?>|to")
WORDY = re.compile(r"[^\W\d]{2}")
TIMES = re.compile(r"[ :,(]*+[x\u00d7*]? ?(1|2|single|double)(?: bridges?)?\)?", re.IGNORECASE)


class LinesForm(Form):
    """Lines between cells, or between the corners of cells, as chains of places."""

    def __init__(self, board: GridBoard, model: Model) -> None:
        super().__init__(board, model)
        site = model.layers["across"].site
        self.is_link = bool(site and site.is_link)
        self.has_doubles = len(model.layers["across"].values) > 2
        self.rim = int(site == BORDERS.across)  # of edges that the layers do not have
        self.places = tuple(side + (not self.is_link) for side in board.shape)

    def instructions(self) -> str:
        place = "cell" if self.is_link else "point"
        last = "r{}c{}".format(*self.places)
        said = f"Two {place}s joined by `-` must be in one row or one column, and stand for the "
        said += "straight line between them."
        if not self.is_link:
            said = (
                "Lines run between the corners of cells. The point rRcC is the top left corner of "
                f"the cell rRcC, so the points run from r1c1 to {last}. "
            ) + said
        if self.has_doubles:
            usual = "Write each line on its own as `r1c1-r1c3`, or `r1c1=r1c3` if it is double."
        else:
            usual = (
                f"Write the loop on one line, as the {place}s where it turns, in order, and end "
                f"with the {place} that you began with: `r1c1-r1c3-r2c3-r2c1-r1c1` is a loop."
            )
        return f"{self.legend.get('lines', usual)} {said}"

    def write(self, answer: Solution) -> str:
        left = {}
        for name, (down, right) in STEPS.items():
            for row, column in cells_of(answer.edges[name] > 0):
                step = (down, right) if self.is_link else (right, down)
                start = row + self.rim * down, column + self.rim * right
                ends = start, (start[0] + step[0], start[1] + step[1])
                left[frozenset(ends)] = int(answer.edges[name][row, column])
        return "\n".join(self._chains(left)) or NONE

    def _chains(self, left: dict[frozenset[Cell], int]) -> Iterator[str]:
        """A bridge runs straight from one clue to the next; any other line goes on while it can."""
        clues = self.board.clue_tokens()
        while left:
            chain, way, weight = [min(map(min, left))], None, 0
            while True:
                row, column = here = chain[-1]
                ways = [way] * bool(way) + list(SIDES)
                if way and self.has_doubles:
                    ways = [way] * (clues[row][column] == ".")
                onward = ((step, (row + step[0], column + step[1])) for step in ways if step)
                open_ = [each for each in onward if frozenset([here, each[1]]) in left]
                if not open_:
                    break
                step, there = open_[0]
                weight = left.pop(frozenset([here, there]))
                chain[len(chain) - (step == way) :], way = [there], step
            yield "-="[weight - 1].join(map(cell_name, chain))

    def read(self, reply: Reply) -> Layers | None:
        if not (lines := reply.attempt(self._pieces)):
            return None
        reply.refuse_any(lambda line: bool(PLACE.search(line)) and self._pieces(line) is None)
        layers = {name: np.zeros(self.model.layers[name].shown.shape, int) for name in STEPS}
        for first, second, weight in self._stretches(lines):
            (top, left), (bottom, right) = sorted([first, second])
            said = f"{cell_name(first)}-{cell_name(second)}"
            if (top == bottom) == (left == right):
                raise Unreadable(f"{said} is not a line along a row or a column")
            name = "across" if (top == bottom) == self.is_link else "down"
            down, across = (self.rim * each for each in STEPS[name])
            rows = slice(top - down, max(bottom, top + 1) - down)
            columns = slice(left - across, max(right, left + 1) - across)
            height, width = layers[name].shape
            if min(rows.start, columns.start) < 0 or rows.stop > height or columns.stop > width:
                raise Unreadable(f"{said} is off the board")
            layers[name][rows, columns] += weight
        return layers

    def _pieces(self, line: str) -> list[Cell | str] | None:
        """A line's places, with what stands between and after them; None if it is prose."""
        if line.lower() == NONE:
            return []
        parts = PLACE.split(unlisted(line))
        gaps = [gap.strip(" ,;.*") for gap in parts[::5]]
        numbers = [int(number) - 1 for at, number in enumerate(parts) if at % 5 and number]
        if not numbers or any(WORDY.search(gap) and not self._is_gap(gap) for gap in gaps):
            return None
        places = zip(numbers[::2], numbers[1::2], strict=True)
        return [gaps[0], *(each for pair in zip(places, gaps[1:], strict=True) for each in pair)]

    def _is_gap(self, gap: str) -> bool:
        return bool(JOINT.fullmatch(gap) or (self.has_doubles and TIMES.fullmatch(gap)))

    def _stretches(self, lines: list[list[Cell | str]]) -> Iterator[tuple[Cell, Cell, int]]:
        places, gaps = list[Cell](), [""]  # a gap before the first place, and one after each
        for piece in (piece for line in lines for piece in line):
            if isinstance(piece, str):
                if piece and not self._is_gap(piece):
                    raise Unreadable(f"{piece!r:.40} is neither a place nor a line")
                gaps[-1] = gaps[-1] or piece
            else:
                places.append(piece)
                gaps.append("")
        is_bare = not any(map(JOINT.fullmatch, gaps))
        for at, (first, second) in enumerate(pairwise(places), 1):
            is_joined = at % 2 or not self.has_doubles if is_bare else JOINT.fullmatch(gaps[at])
            if is_joined and not (is_bare and first == second):
                times = TIMES.fullmatch(gaps[at + 1])
                is_double = gaps[at] in ("=", "==") or (
                    times and times[1].lower() in ("2", "double")
                )
                yield first, second, 2 if is_double else 1
