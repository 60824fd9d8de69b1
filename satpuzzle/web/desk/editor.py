"""A board on the desk. It need not be well formed, so it is held as symbols and lines of text."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any, ClassVar

import numpy as np

from satpuzzle.boards import AnyBoard, GridBoard, Key, Statements, Sums, Walls, board_class
from satpuzzle.boards.fields import Field
from satpuzzle.boards.layouts import CROSSWISE, WALL, Layout
from satpuzzle.core import Grid, PuzzleError, palette
from satpuzzle.design.requests import recipe_for
from satpuzzle.render.canvas import Canvas
from satpuzzle.web.desk import controls
from satpuzzle.web.desk.clues import mend_sums
from satpuzzle.web.desk.controls import Control
from satpuzzle.web.desk.drawing import as_drawn, looks_plain
from satpuzzle.web.desk.layers import Layer
from satpuzzle.web.desk.lenience import lenient
from satpuzzle.web.desk.offers import offered, strays_of
from satpuzzle.web.desk.regions import drop_strays_on_borders
from satpuzzle.web.desk.tools import Tool
from satpuzzle.web.levels import LONGEST_SIDE, MOST_CELLS
from satpuzzle.web.pictures import Json

NOTES = "title", "author"


class Editor:
    """Edits any puzzle by its fields. A puzzle's `editor` is a subclass, if it needs more.

    `layers` holds the grids, `keys` the text of each key, and `lists` the lines of `Statements`.
    """

    stand_ins: ClassVar[
        tuple[Field[Any], ...]
    ] = ()  # for fields that would refuse a half-made board

    def __init__(self, cls: type[AnyBoard], shape: tuple[int, int]) -> None:
        """A blank board."""
        self.cls, self.shape, self.notes = cls, shape, dict[str, str]()
        self.layers, self.keys = dict[str, Layer](), dict[str, str]()
        self.lists: dict[str, list[str]] = {}
        usual = cls.usual_keys(shape) if issubclass(cls, GridBoard) else {}
        for name, field in self.fields.items():
            if isinstance(field, Layout):
                _check_size(shape)
                self.layers[name] = Layer(field, shape, is_first=not self.layers)
            elif isinstance(field, Statements):
                self.lists[name] = []
            elif isinstance(field, Key) and hasattr(field, "codec"):
                self.keys[name] = controls.written(field, field.accept(usual.get(name), shape))
            else:
                raise PuzzleError(f"{cls.kind} cannot be edited: board text cannot hold its {name}")
        self._loose: list[
            Layer
        ] = []  # borders that part no regions yet, and are no part of a board
        for rooms in [layer for layer in self.layers.values() if layer.holds_regions]:
            for way in () if strays_of(rooms, self.layers) else CROSSWISE:
                (walls := Walls(rooms.field)).__set_name__(cls, way)  # type: ignore[arg-type]
                self._loose.append(Layer(walls, shape))
                self.layers[f"{rooms.field.name} {way}"] = self._loose[-1]

    # What a subclass may override.

    @property
    def fields(self) -> Mapping[str, Field[Any]]:
        return lenient(self.cls, *self.stand_ins).fields

    def tools(self) -> Iterator[Tool]:
        return offered(self.layers, self.cls.symbol_names)

    def controls(self) -> Iterator[Control]:
        for field in self.fields.values():
            if isinstance(field, Key):
                yield controls.for_key(field, self.keys)

    def furnish(self) -> None:
        """Put in what even a blank board has. It is called after a resize, too."""

    def take_over(self, other: Editor) -> None:
        """Keep what fits of a board of another size."""
        for name, layer in self.layers.items():
            layer.copy_from(other.layers[name])
        usual = type(self)(self.cls, other.shape).keys  # those follow the size
        self.keys |= {name: text for name, text in other.keys.items() if text != usual[name]}
        self.lists, self.notes = other.lists, other.notes

    def read(self, board: AnyBoard) -> None:
        for name, field in self.fields.items():
            value = getattr(board, name)
            if isinstance(field, Statements):
                self.lists[name] = list(map(field.write, value))
            elif isinstance(field, Key):
                self.keys[name] = controls.written(field, value)
            else:
                self.layers[name].read(value)

    def arguments(self) -> dict[str, Any]:
        """For the board's constructor."""
        grids = {n: each.symbols.tolist() for n, each in self.layers.items() if n in self.fields}
        return grids | {name: text or None for name, text in self.keys.items()} | self.lists

    def meant(self) -> Grid | None:
        """The answer, where that is what the setter draws."""
        return None

    def canvas(self, rough: AnyBoard) -> Canvas:
        canvas = as_drawn(rough, is_plain=_is_plain(self.cls.kind))
        canvas.ruled &= all(rough.shape)  # a game may have no grid
        for across, down in zip(self._loose[::2], self._loose[1::2], strict=True):
            canvas.walls(across.symbols == WALL, down.symbols == WALL, palette.MUTED, 0.05)
        return canvas

    # The rest is the same for all.

    def rough(self) -> AnyBoard:
        """The board as it stands, with its `fault_of` if it is not well formed."""
        return lenient(self.cls, *self.stand_ins)(**self.arguments()).with_notes(self.notes)

    def board(self) -> AnyBoard:
        """Raises `BoardError` while it is half made."""
        return self.cls(**self.arguments()).with_notes(self.notes)

    def named_tools(self) -> dict[str, Tool]:
        found: dict[str, Tool] = {}
        for tool in self.tools():
            while tool.name in found:
                tool.name += "\u2032"
            found[tool.name] = tool
        return found

    def named_controls(self) -> dict[str, Control]:
        notes = (controls.for_note(name, self.notes) for name in NOTES)
        return {control.name: control for control in (*notes, *self.controls())}

    def settled(self) -> AnyBoard:
        """After an edit: hold each field as the board has it. Returns the `rough` board."""
        for layer in self.layers.values():
            if layer.holds_regions:
                drop_strays_on_borders(layer, strays_of(layer, self.layers))
            elif isinstance(layer.field, Sums):
                mend_sums(layer)
        rough = self.rough()
        for field in self.cls._dependent:
            if field.name in self.layers:
                self.layers[field.name].read(getattr(rough, field.name))
        return rough

    def resized(self, shape: tuple[int, int]) -> Editor:
        (other := type(self)(self.cls, shape)).take_over(self)
        other.furnish()
        return other

    def cleared(self) -> Editor:
        """With nothing on the board, and the same keys and notes."""
        other = type(self)(self.cls, self.shape)
        other.keys, other.notes = self.keys, self.notes
        other.furnish()
        return other

    def to_json(self) -> Json:
        layers = {name: layer.symbols.tolist() for name, layer in self.layers.items()}
        notes = {key: text for key, text in self.notes.items() if text}
        parts = {"layers": layers, "keys": self.keys, "lists": self.lists, "notes": notes}
        return {"kind": self.cls.kind, "shape": list(self.shape), **parts}


def blank(kind: str, shape: tuple[int, int] | None = None) -> Editor:
    cls = board_class(kind)
    (editor := _editor(cls, shape or usual_shape(cls))).furnish()
    editor.settled()
    return editor


def opened(board: AnyBoard) -> Editor:
    editor = _editor(board_class(board.kind), board.shape)
    editor.notes = dict(board.notes)
    editor.read(board)
    return editor


def restored(work: Any) -> Editor:
    """From `to_json`, as the page sends it back."""
    try:
        rows, columns = map(int, work["shape"])
        editor = _editor(board_class(str(work["kind"])), (rows, columns))
        for name, layer in editor.layers.items():
            if layer.symbols.size:
                layer.symbols[:] = np.array(work["layers"][name], object).reshape(
                    layer.symbols.shape
                )
        editor.keys |= {name: work["keys"][name] for name in editor.keys}
        editor.lists |= {name: list(work["lists"][name]) for name in editor.lists}
        editor.notes = dict(work["notes"])
        grids = (layer.symbols.flat for layer in editor.layers.values())
        texts = chain(editor.keys.values(), editor.notes.values(), *editor.lists.values(), *grids)
        if set(map(type, texts)) - {str}:
            raise TypeError
    except PuzzleError:
        raise
    except (KeyError, TypeError, ValueError, OverflowError):
        raise PuzzleError("that is no board of this desk") from None
    return editor


def usual_shape(cls: type[AnyBoard]) -> tuple[int, int]:
    with suppress(PuzzleError):
        return recipe_for(cls, None, None, {}).shape
    return getattr(cls, "usual_size", GridBoard.usual_size)


def _check_size(shape: tuple[int, int]) -> None:
    if min(shape) < 1 or max(shape) > LONGEST_SIDE or shape[0] * shape[1] > MOST_CELLS:
        limit = f"from 1 to {LONGEST_SIDE} a side, and up to {MOST_CELLS:,} cells"
        raise PuzzleError("{}x{} cannot be edited: the desk takes {}".format(*shape, limit))


def _editor(cls: type[AnyBoard], shape: tuple[int, int]) -> Editor:
    """A variant has its parent's editor, which deals in fields and not in rules."""
    own = (each.editor for each in cls.__mro__ if "editor" in vars(each))  # type: ignore[attr-defined]
    chosen: type[Editor] = next(filter(None, own), Editor)
    return chosen(cls, shape)


@functools.cache
def _is_plain(kind: str) -> bool:
    return looks_plain(blank(kind, (4, 4)).rough())
