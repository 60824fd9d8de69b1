"""Facts as phrases, in few words and with none left out."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from satpuzzle.core import Cell, cell_name, cells_of
from satpuzzle.model.layer import Layer
from satpuzzle.model.sites import CELLS, VERTICES
from satpuzzle.reasoning.vocabulary import Entry, Vocabulary
from satpuzzle.rows.literals import Assignment

SHORTEST_RANGE = 4  # fewer are named one by one
SIDES = {(-0.5, 0.0): "top", (0.0, 0.5): "right", (0.5, 0.0): "bottom", (0.0, -0.5): "left"}


def listed(items: Iterable[str], joint: str = "and") -> str:
    """Items as a phrase: `a`, `a and b`, or `a, b and c`."""
    words = list(dict.fromkeys(items))
    comma = "," * any(" and " in word or " or " in word for word in words)
    return f"{comma} {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def count_words(text: str) -> int:
    return len(text.split())


def slashed(text: str) -> str:
    """With each choice of numbers as pencil marks are typed: `1/4/7`."""
    return re.sub(
        r"(?<= )\d+(?:, \d+)* or \d+\b", lambda found: re.sub(", | or ", "/", found[0]), text
    )


def capitalised(text: str) -> str:
    """A cell's name keeps its case."""
    return text if text[1:2].isdigit() else text[:1].upper() + text[1:]


def cells_named(cells: Iterable[Cell]) -> list[str]:
    """Cells in reading order, with long stretches of a row or a column as `r1c1 to r1c5`."""
    left, named = set(cells), []
    for row, column in sorted(left):
        if (row, column) not in left:
            continue
        across, down = [(row, column)], [(row, column)]
        for run, step in (across, (0, 1)), (down, (1, 0)):
            while (onward := (run[-1][0] + step[0], run[-1][1] + step[1])) in left:
                run.append(onward)
        run = max(across, down, key=len)
        run = run if len(run) >= SHORTEST_RANGE else run[:1]
        left.difference_update(run)
        named.append(" to ".join(map(cell_name, dict.fromkeys([run[0], run[-1]]))))
    return named


def area_named(cells: Sequence[Cell]) -> str:
    """The smallest rectangle round some cells."""
    first, last = (tuple(end.tolist()) for end in (np.min(cells, axis=0), np.max(cells, axis=0)))
    if len(cells) <= 2:
        return listed(map(cell_name, cells))
    for axis, line in enumerate(["row", "column"]):
        if first[axis] == last[axis] and len(cells) > 3:
            return f"{line} {first[axis] + 1}"
    return f"the cells from {cell_name(first)} to {cell_name(last)}"


def places_named(entries: Sequence[Entry], *, as_paths: bool = False) -> list[str]:
    """Entries that all lie on one sort of site."""
    layer = entries[0].layer
    if layer.site == CELLS and layer.name == "grid":
        return cells_named(entry.indices[0] for entry in entries)
    if layer.site and layer.site.is_link:
        ends = sorted([entry.cells[0], entry.cells[-1]] for entry in entries)
        return list(map(_path_named, _paths(ends) if as_paths else ends))
    if layer.site in (None, CELLS, VERTICES):
        own = "" if layer.words or not layer.site else f"the {layer.name} of "
        return [own + layer.place(entry.indices[0]) for entry in entries]
    return _borders_named(entries)


def _path_named(path: list[Cell]) -> str:
    """A long one is given by where it turns."""
    if len(path) > SHORTEST_RANGE:
        triples = zip(path, path[1:], path[2:], strict=False)
        turns = [at for one, at, other in triples if one[0] != other[0] and one[1] != other[1]]
        path = [path[0], *turns, path[-1]]
    return "-".join(map(cell_name, path))


def _paths(links: list[list[Cell]]) -> list[list[Cell]]:
    paths: list[list[Cell]] = []
    for path in links:
        for other in paths[:]:
            shared = {path[0], path[-1]} & {other[0], other[-1]}
            if joint := min(shared, default=None):
                paths.remove(other)
                before = other if other[-1] == joint else other[::-1]
                path = before + (path if path[0] == joint else path[::-1])[1:]
        paths.append(path)
    return paths


def _borders_named(entries: Sequence[Entry]) -> list[str]:
    """As `r1c1|r1c2`; or by their sides, on the rim or where one cell has several."""
    sides: dict[Cell, dict[int, str]] = {}
    for number, entry in enumerate(entries):
        assert entry.layer.site
        row, column = entry.layer.site.centre(entry.indices[0])
        for cell in entry.cells:
            sides.setdefault(cell, {})[number] = SIDES[row - cell[0], column - cell[1]]
    named, done = [], set[int]()
    for cell, own in sorted(sides.items(), key=lambda item: (-len(item[1]), item[0])):
        is_due = 1 < len(own) == len(entries) or any(len(entries[n].cells) == 1 for n in own)
        if is_due and (names := [s for s in SIDES.values() if s in _others(own, done)]):
            done.update(own)
            which = "four sides" if len(names) == len(SIDES) else listed(names)
            named.append(f"the {which} of {cell_name(cell)}")
    inner = sorted(entry.cells for number, entry in enumerate(entries) if number not in done)
    return ["|".join(map(cell_name, cells)) for cells in inner] + named


def _others(sides: dict[int, str], done: set[int]) -> list[str]:
    return [side for number, side in sides.items() if number not in done]


def _values_named(layer: Layer, options: Sequence[int]) -> str:
    if layer.words:
        return listed((layer.words[option] for option in options), "or")
    named, values = [], enumerate(sorted(layer.values[list(options)].tolist()))
    for _, pairs in groupby(values, lambda pair: pair[1] - pair[0]):
        run = [str(value) for _, value in pairs]
        named += run if len(run) < SHORTEST_RANGE else [f"{run[0]} to {run[-1]}"]
    return listed(named, "or")


def stated(words: Vocabulary, literals: Iterable[int], before: Assignment | None = None) -> str:
    """Literals as a phrase, with the places of which the same is said named together.

    Given what was known `before`, candidates that go may be told by those that are left.
    """
    entries: dict[tuple[str, Cell], Entry] = {}
    has, lacks = dict[tuple[str, Cell], int](), dict[tuple[str, Cell], list[int]]()
    captions = []
    for literal in literals:
        if meaning := words.meaning(literal):
            entry, option, holds = meaning
            entries[entry.key] = entry
            if holds:
                has[entry.key] = option
            else:
                lacks.setdefault(entry.key, []).append(option)
        elif words.has_caption(literal):
            captions.append(words.caption(literal)[0])
    ways: list[dict[tuple[str, str, bool], list[Entry]]] = [{}, {}]  # by what goes, and what stays
    for key, entry in entries.items():
        layer = entry.layer
        family = "edges" if layer.name in ("across", "down") else layer.name
        if key in has:
            said = [layer.word(has[key])] * 2
        else:
            said = [f"not {_values_named(layer, sorted(lacks[key]))}"] * 2
            options = enumerate(entry.options)
            left = [n for n, option in options if before is None or before.item(option) >= 0]
            if before is not None or len(layer.values) == len(lacks[key]) + 2 == 3:
                said[1] = _values_named(layer, [n for n in left if n not in lacks[key]])
        for way, text in zip(ways, said, strict=True):
            is_path = has.get(key) == 1 and not layer.is_choice
            way.setdefault((family, text, is_path), []).append(entry)
    phrases = (listed([*captions, *map(_clause, way.items())]) for way in reversed(ways))
    return min(phrases, key=lambda phrase: count_words(phrase) + 9 * (" not not " in phrase))


def all_but(words: Vocabulary, denied: Sequence[int], before: Assignment) -> str:
    """That many cells cannot have one value, told by the open ones that still can; or nothing."""
    meanings = [meaning for meaning in map(words.meaning, denied) if meaning and meaning[2]]
    if len({(entry.layer.name, option) for entry, option, _ in meanings}) != 1:
        return ""
    (layer, *_), option, _ = meanings[0]
    options = layer.options[..., option]
    left = cells_named(cells_of((before[options] == 0) & ~np.isin(options, denied)))
    which = f"of the open cells only {listed(left)}" if left else "no other open cell"
    return f"{which} can be {layer.word(option)}" if layer.name == "grid" else ""


def _clause(item: tuple[tuple[str, str, bool], list[Entry]]) -> str:
    (_, said, is_path), entries = item
    places = places_named(entries, as_paths=is_path)
    is_one = len(entries) == 1 or (len(places) == 1 and "-" in places[0])
    verb = "is" if is_one else "are each" if said.startswith("a ") else "are"
    return f"{listed(places)} {verb} {said}"
