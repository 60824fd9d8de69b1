"""What a setter picks up. The page knows only a tool's places and its gesture."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from string import digits
from typing import Literal, NamedTuple, TypeAlias

from satpuzzle.boards import Cells, Numbers
from satpuzzle.boards.layouts import WALL
from satpuzzle.core import BoardError, PuzzleError
from satpuzzle.render.canvas import Place
from satpuzzle.web.desk.layers import Layer

# What a drag gathers: nothing, but it moves the cursor; the place where it began; all that it
# passes; a line through cells, maybe diagonal; or the edges that it runs along.
Gesture: TypeAlias = Literal["select", "tap", "paint", "line", "trace"]

SIGNS = "?+-x/^>v<"  # that a pad may have beside its digits


class Stroke(NamedTuple):
    """One use of a tool: its places in order, and any `text` typed at the first."""

    places: Sequence[Place]
    text: str = ""
    erases: bool = False


class Tool:
    """A subclass writes `use`. One with a `pad` of keys is typed with."""

    gesture: Gesture = "paint"
    help = ""
    group = ""  # its heading, where there are many
    pad: Sequence[str] = ()
    # For its button, in place of a picture of its `sample`: a colour, or an SVG path 24 wide.
    colour: str | None = None
    icon = ""

    def __init__(self, name: str, places: Iterable[Place]) -> None:
        self.name, self.places = name, list(places)

    def use(self, stroke: Stroke) -> None:
        """Change the board. Raises `PuzzleError` for what not even a half-made one can hold."""
        raise NotImplementedError

    def sample(self, near: Place) -> list[Stroke]:
        """Strokes that show what it makes, on a blank board."""
        row, column = near
        first = min(self.places, key=lambda at: (at[0] - row) ** 2 + (at[1] - column) ** 2)
        if self.gesture == "line":
            return [Stroke([first, (row - 1, column), (row - 1, column - 1)])]
        return [Stroke([first], self.pad[1 % len(self.pad)] if self.gesture == "select" else "")]


class LayerTool(Tool):
    """A tool for a field, or for some that go together, as `across` and `down` do."""

    def __init__(self, name: str, layers: Sequence[Layer]) -> None:
        self.layer_at = {place: layer for layer in layers for place in layer.indices}
        super().__init__(name, self.layer_at)


class Stamp(LayerTool):
    """Puts one symbol. A stroke that starts on that symbol takes it away instead."""

    def __init__(self, name: str, symbols: dict[Layer, str]) -> None:
        super().__init__(name, [*symbols])
        self.symbols = symbols
        self.help = "Click or drag to place it. Click it again to take it away."
        if any(row % 1 or column % 1 for row, column in self.places):
            self.gesture = (
                "trace" if set(symbols.values()) == {WALL} and len(symbols) > 1 else "tap"
            )
            self.help = "Click a spot to place it, and again to take it away."
        if self.gesture == "trace":
            self.help = "Drag along the lines of the grid, or click one. Do it again to remove."

    def use(self, stroke: Stroke) -> None:
        erases = stroke.erases or self.is_at(stroke.places[0])
        for place in stroke.places:
            layer = self.layer_at[place]
            if not erases:
                self.put(layer, place)
            elif stroke.erases or self.is_at(place):
                self.take(layer, place)

    def is_at(self, place: Place) -> bool:
        return (layer := self.layer_at[place])[place] == self.symbols[layer]

    def put(self, layer: Layer, place: Place) -> None:
        layer[place] = self.symbols[layer]

    def take(self, layer: Layer, place: Place) -> None:
        layer[place] = layer.blank


class Entry(LayerTool):
    """Takes what is typed, if the field can read it."""

    gesture: Gesture = "select"

    def __init__(self, name: str, layers: Sequence[Layer], rooms: Layer | None = None) -> None:
        super().__init__(name, layers)
        self.rooms, field = rooms, layers[0].field
        self.pad = _keys_of(field) if isinstance(field, Cells) else "ABCDEFGHIJK"
        self.help = f"Choose a {'region' if rooms else 'spot'}, and type."

    def use(self, stroke: Stroke) -> None:
        layer = self.layer_at[place := stroke.places[0]]
        if not (stroke.erases or stroke.text):
            return
        symbol = layer.blank if stroke.erases else self.symbol(layer, layer[place], stroke.text)
        is_alone = stroke.erases and layer[place] != layer.blank  # it may be one of two
        if self.rooms and self.rooms[place] != self.rooms.blank and not is_alone:
            layer.symbols[self.rooms.symbols == self.rooms[place]] = layer.blank
        layer[place] = symbol

    def sample(self, near: Place) -> list[Stroke]:
        return super().sample((0, 0) if self.rooms else near)  # where a region's number is drawn

    def symbol(self, layer: Layer, before: str, text: str) -> str:
        """What a place is to hold. A sign that means nothing alone follows the number there."""
        field = layer.field
        if not isinstance(field, Cells):
            return text
        number = re.sub(r"\D", "", before) * (not text.isdigit())
        found = [symbol for each in (text, number + text) if (symbol := _read(field, each))]
        if not found:
            raise _unfit(field, text)
        return next((symbol for symbol in found if symbol != layer.blank), layer.blank)


def _read(field: Cells, text: str) -> str | None:
    code = field.code(text)
    return None if code is None else field.symbol(code)


def _keys_of(field: Cells) -> list[str]:
    """The characters that some symbol has, among those that would fit on a pad."""
    keys = digits[1:] + "0" + SIGNS
    written = ((key, _read(field, key), _read(field, "1" + key)) for key in keys)
    is_wide = isinstance(field, Numbers) and field.numbers[-1] > 9
    return [
        key
        for key, alone, after in written
        if key in f"{alone or ''}{after or ''}" or (is_wide and key.isdigit())
    ]


def _unfit(field: Cells, text: str) -> PuzzleError:
    numbers = field.numbers
    usual = (
        f"a number from {numbers[0]} to {numbers[-1]}"
        if numbers
        else " ".join(field.symbol_of.values())
    )
    return BoardError(f"{text!r:.20} cannot go there: type {field.allowed or usual:.200}")
