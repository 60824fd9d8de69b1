"""An answer as text, and back: words in cells, with any links or borders drawn between them.

A-A-A      +-+-+
    |      |3 2|
B-B A      +-+ +
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from satpuzzle.core import Grid, Mask, PuzzleError, cell_name
from satpuzzle.model import Model, Solution
from satpuzzle.model.sites import FENCES

Tokens = list[list[str]]

OPEN = -1  # an edge that is not known to be drawn or not
MAIN_LAYERS = "grid", "across", "down"
NUMBER = re.compile(r"-?[0-9]{1,18}")


def aligned(tokens: Tokens, gap: str = " ") -> str:
    """Rows of words as text, in columns."""
    width = max(max(map(len, row)) for row in tokens)
    if width == 1 and all(map(all, tokens)):
        return "\n".join(map(gap.join, tokens))
    return "\n".join(gap.join([token.rjust(width) for token in row]) for row in tokens)


def with_edges(tokens: Tokens, edges: Mapping[str, Grid], model: Model) -> str:
    """Cells as text, with `-` and `|` for lines that are drawn, and `=` and `H` for doubles."""
    width = max(len(token) for row in tokens for token in row)
    across, down, site, lines = edges["across"], edges["down"], model.layers["across"].site, []
    if site and site.is_link:
        for row, words in enumerate(tokens):
            if row:
                lines.append(" ".join(" |H?"[on].rjust(width) for on in down[row - 1]))
            steps = zip(words[1:], across[row], strict=True)
            joined = (" -=?"[on] + word.rjust(width, " -= "[on]) for word, on in steps)
            lines.append(words[0].rjust(width) + "".join(joined))
        return "\n".join(line.rstrip() for line in lines)
    if site != FENCES.across:
        across, down = (
            np.pad(across, [(0, 0), (1, 1)], constant_values=1),
            np.pad(down, [(1, 1), (0, 0)], constant_values=1),
        )
    for row, tops in enumerate(down):
        lines.append("+".join(["", *(" -?"[on] * width for on in tops), ""]))
        if row < len(tokens):
            sides = zip(across[row], [*tokens[row], ""], strict=True)
            lines.append("".join(" |?"[on] + word.rjust(width) for on, word in sides).rstrip())
    return "\n".join(lines)


def other_layers(answer: Solution) -> str:
    """The text that follows the main picture: each other layer's numbers, under a line `name:`."""
    return "".join(
        f"\n{name}:\n" + aligned(_as_rows(values).astype(str).tolist())
        for name, values in answer.edges.items()
        if name not in MAIN_LAYERS and values.size
    )


def _as_rows(values: Grid) -> Grid:
    return values.reshape(len(np.atleast_2d(values)), -1)


def _take_other_layers(model: Model, lines: list[str]) -> dict[str, Any]:
    """Read the layers that `other_layers` writes, and remove their lines."""
    shapes = {n: layer.shown.shape for n, layer in model.layers.items() if n not in MAIN_LAYERS}
    layers = {name: np.zeros(shape, np.int64) for name, shape in shapes.items()}
    missing = {f"{name}:": name for name, values in layers.items() if values.size}
    for at in reversed(range(len(lines))):
        if (name := missing.pop(lines[at].strip(), None)) is not None:
            words, size = " ".join(lines[at + 1 :]).split(), layers[name].size
            if len(words) != size or not all(map(NUMBER.fullmatch, words)):
                raise PuzzleError(f"the answer's {name} must be {size} whole numbers")
            layers[name].flat[:] = list(map(int, words))
            del lines[at:]
    for heading in missing:
        raise PuzzleError(f"the answer needs a line {heading!r}, and that layer's numbers under it")
    while lines and not lines[-1].strip():
        del lines[-1]
    return layers


def read_answer(board: Any, model: Model, text: str) -> dict[str, Any]:
    """The layers of an answer that is written as `board.text` writes it, or as rows of numbers."""
    lines = textwrap.dedent(text.removeprefix("\ufeff").replace("\r\n", "\n")).rstrip().splitlines()
    while lines and not lines[0].strip():
        del lines[0]
    others = _take_other_layers(model, lines)
    site = model.layers["across"].site if "across" in model.layers else None
    layers: dict[str, Any] = {}
    if site and not site.is_link:
        tokens, layers = _read_borders(lines, board.shape, site == FENCES.across)
    elif site and (not model.reads_own_grid or re.search(r"\S-|\|", text)):
        tokens, layers = _read_links(lines, board.shape, len(model.layers["across"].values))
    else:
        tokens = [re.findall(r"[^\s,;]+", line) for line in lines if line.strip(" \t,;")]
        if board.shape[1] > 1 and all(len(row) == 1 for row in tokens):
            tokens = [list(row[0]) for row in tokens]
    if "grid" in model.layers or model.reads_own_grid:
        layers["grid"] = _values(board, model, _fitted(tokens, board.shape))
    return layers | others


def _fitted(rows: list[Any], shape: tuple[int, int]) -> list[Any]:
    if len(rows) != shape[0]:
        raise PuzzleError(f"the answer has {len(rows)} rows, but the board has {shape[0]}")
    for number, row in enumerate(rows, 1):
        if len(row) != shape[1]:
            raise PuzzleError(f"row {number} of the answer has {len(row)} cells, not {shape[1]}")
    return rows


def _values(board: Any, model: Model, tokens: Tokens) -> Grid:
    """Each word's value, found by asking the board how it would write each."""
    words, grid = np.array(tokens), np.zeros(board.shape, np.int64)
    is_open = np.ones(board.shape, np.bool_)
    layer = model.layers.get("grid")

    def match(values: Any, fold: Callable[[Any], Any]) -> None:
        for value in values:
            if not is_open.any():
                return
            written = np.array(board.tokens(Solution(np.full(board.shape, value), board=board)))
            found = is_open & (fold(written) == fold(words))
            grid[found], is_open[found] = value, False

    if layer:
        # Rows of bare values are as good, unless the board's own symbols could be meant.
        is_bare = np.isin(words, layer.values.astype(str)).all()
        printed = np.array(board.tokens(Solution(np.full(board.shape, layer.values[0]))))
        if not is_bare or (words == printed).all() or _shows_clues(board, layer.shown, words):
            match(layer.values.tolist(), np.asarray)
            match(layer.values.tolist(), np.char.lower)
            # A cell that holds a clue may be left blank.
            found = is_open & (words == ".") & (layer.values[0] == 0)
            grid[found], is_open[found] = 0, False
    elif board.tokens(Solution(grid)) != grid.astype(str).tolist():
        match(range(words.size + 1), np.asarray)
    for row, column in np.argwhere(is_open).tolist():
        if not NUMBER.fullmatch(word := tokens[row][column]):
            raise PuzzleError(f"{cell_name((row, column))} of the answer cannot be {word!r:.40}")
        grid[row, column] = int(word)
    return grid


def _shows_clues(board: Any, settled: Mask, words: Any) -> bool:
    """Whether numbers are the print of an answer with 0 in the cells that the board settles."""
    grid = np.where(settled, 0, words.astype(np.int64))
    return bool(board.tokens(Solution(grid, board=board)) == words.tolist())


def _read_links(
    lines: list[str], shape: tuple[int, int], values: int
) -> tuple[Tokens, dict[str, Any]]:
    upright, level = " |H"[:values], " -="[:values]
    across, down, tokens = list[list[int]](), list[list[int]](), Tokens()
    ends: list[int] = []
    for number, line in enumerate(lines, 1):
        if not line.strip(upright):
            bars = {at + 1: upright.index(mark) for at, mark in enumerate(line) if mark != " "}
            if not bars.keys() <= set(ends):
                raise PuzzleError(f"line {number} of the answer has a | that is under no cell")
            down[-1] = [bars.get(end, 0) for end in ends] if bars else down[-1]
            continue
        words = list(re.finditer(rf"[^\s{re.escape(level)}]+", line))
        ends = [word.end() for word in words]
        tokens.append([word[0] for word in words])
        across.append([max(level.find(line[end]), 0) for end in ends[:-1]])
        down.append([0] * len(words))
    return _fitted(tokens, shape), {"across": across, "down": down[:-1]}


def _read_borders(
    lines: list[str], shape: tuple[int, int], outer: bool
) -> tuple[Tokens, dict[str, Any]]:
    posts = [at for at, mark in enumerate(lines[0] if lines else "") if mark == "+"]
    if len(lines) != 2 * shape[0] + 1 or len(posts) != shape[1] + 1:
        size = f"{2 * shape[0] + 1} lines, and {shape[1] + 1} marks + in the first"
        raise PuzzleError(f"the answer is drawn with + at the corners of cells: it needs {size}")
    lines = [line.ljust(posts[-1] + 1) for line in lines]
    spans = [slice(left + 1, right) for left, right in zip(posts, posts[1:], strict=False)]  # noqa: RUF007
    for number, line in enumerate(lines, 1):
        is_top = number % 2
        if line[posts[-1] + 1 :].strip() or any(
            line[at] not in ("+" if is_top else "| x") for at in posts
        ):
            raise PuzzleError(f"line {number} of the answer is not in line with the first")
    across = np.array([[line[at] == "|" for at in posts] for line in lines[1::2]], int)
    down = np.array([["-" in line[span] for span in spans] for line in lines[::2]], int)
    tokens = [[line[span].strip() or "." for span in spans] for line in lines[1::2]]
    return tokens, {
        "across": across if outer else across[:, 1:-1],
        "down": down if outer else down[1:-1],
    }
