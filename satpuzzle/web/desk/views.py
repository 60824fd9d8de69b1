"""A board on the desk, as the page is given it: a `View` in `assets/desk/types.d.ts`."""

from contextlib import suppress

import numpy as np

from satpuzzle.boards import Outside, Statements
from satpuzzle.boards.registry import genre_name
from satpuzzle.core import BoardError, PuzzleError, palette
from satpuzzle.render.canvas import Place
from satpuzzle.render.wording import general_words, sentence
from satpuzzle.web.desk.editor import Editor, blank
from satpuzzle.web.desk.edits import fault_places, points
from satpuzzle.web.desk.exports import as_it_stands, file_name
from satpuzzle.web.desk.lenience import fault_of, text_of
from satpuzzle.web.desk.tools import Stroke, Tool
from satpuzzle.web.pictures import Json, picture

SAMPLE_SHAPE, SAMPLE_CELL = (9, 9), (4, 4)


def view(editor: Editor) -> Json:
    rough = editor.settled()
    fault, canvas = fault_of(rough), editor.canvas(rough)
    contents: dict[Place, str] = {}
    for layer in editor.layers.values():
        for place in layer.indices:
            if (symbol := layer[place]) != layer.blank:
                word = editor.cls.symbol_names.get(symbol, symbol)
                contents[place] = (
                    f"{contents.get(place, '')} {'region ' * layer.holds_regions}{word}"
                )
            elif isinstance(layer.field, Outside):
                canvas.tile([place], 0.6, None, palette.RULE, 0.03)
    placings: dict[tuple[Place, ...], int] = {}
    tools = [
        _tool(tool) | {"placing": placings.setdefault(tuple(tool.places), len(placings))}
        for tool in editor.named_tools().values()
    ]
    lists = (n for n, field in editor.fields.items() if isinstance(field, Statements))
    return {
        "work": editor.to_json(),
        "name": genre_name(editor.cls),
        "picture": picture(canvas),
        "text": _text(editor),
        "file_name": file_name(rough),
        "fault": fault and {"words": _bare(fault), "at": points(fault_places(editor, rough))},
        "tools": tools,
        "placings": list(map(points, placings)),
        "contents": [
            [*at, words] for at, words in zip(points([*contents]), contents.values(), strict=True)
        ],
        "controls": [each._asdict() | {"set": None} for each in editor.named_controls().values()],
        "statements": [line for name in lists for line in editor.lists[name]],
        "formats": [each.name for each in editor.cls.formats or () if each.write],
        "has_grid": bool(editor.layers),
    }


def kit(kind: str) -> Json:
    """What is the same for every board of a kind: a picture for each tool, and the rules."""
    editor = blank(kind)
    tools = editor.named_tools().values()
    swatches = {
        each.name: _swatch(kind, each.name) for each in tools if not (each.icon or each.colour)
    }
    return {
        "swatches": swatches,
        "rules": general_words(editor.cls),
    }


def _bare(fault: BoardError) -> str:
    """Without its place in the text, which on the desk is marked instead."""
    return sentence(str(fault).partition(": ")[2] if fault.cell else str(fault))


def _text(editor: Editor) -> str:
    """Empty for a puzzle that no text holds."""
    with suppress(PuzzleError):
        return text_of(as_it_stands(editor))
    return ""


def _tool(tool: Tool) -> Json:
    names = "name", "help", "group", "gesture", "colour", "icon"
    return {name: getattr(tool, name) for name in names} | {"pad": list(tool.pad)}


def _swatch(kind: str, name: str) -> Json | None:
    """The puzzle's own picture of what a tool makes, cut out of a blank board."""
    editor, places = blank(kind, SAMPLE_SHAPE), list[Place]()
    try:
        tool = editor.named_tools()[name]
        strokes: list[Stroke] = tool.sample(SAMPLE_CELL)
        for stroke in strokes:
            if stroke.places[0] not in tool.places:
                return None
            editor.named_tools()[name].use(stroke)
            places += stroke.places
        drawing = picture(editor.canvas(editor.settled()))
    except PuzzleError:
        return None
    corners = np.array(points([SAMPLE_CELL])) - [[1.36], [-0.36]]  # round four cells
    if len(places) == 1:
        centre = np.array(points(places))
        corners = (np.floor(centre) + 0.5 if (centre % 0.5).any() else centre) + [[-0.34], [0.34]]
    return drawing | {"extent": corners.tolist()}
