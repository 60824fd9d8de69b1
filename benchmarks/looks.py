"""How our boards look beside a folder of others: symmetry, clue density and one-cell regions.

--boards is a folder of JSON Lines, each with a `kind` and a `text`, at any depth. Those known
not to be unique are left out. Ours are made at their sizes. Each column has theirs, and then ours.
`symmetric` is the share whose clues or walls have any symmetry but `none`; `clues` is their number
for each cell; `lone` is the share with a region of one cell. Without a folder, ours are measured
alone, at their usual sizes. --sheets saves twelve of theirs above twelve of ours, for each kind.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

import satpuzzle as sp
from benchmarks import harness
from satpuzzle.design.look import SYMMETRIES
from satpuzzle.design.requests import recipe_class

ON_A_SHEET = 12
NOT_BOARDS = {"answers", "corners", "rated", "variants"}  # files that are there for other checks


def texts_by_kind(folder: Path) -> dict[str, list[str]]:
    texts = defaultdict(list)
    for path in sorted(folder.rglob("*.jsonl")):
        for line in [] if path.stem in NOT_BOARDS else path.read_text().splitlines():
            if (entry := json.loads(line)).get("status", "unique") == "unique":
                texts[entry["kind"]].append(entry["text"])
    return texts


def is_symmetric(figure: dict[str, sp.Mask], shape: tuple[int, int]) -> bool:
    """A mirror or a diagonal may lie either way."""
    flipped = {name: np.flip(places, 0) for name, places in figure.items()}
    turned = {name: places.T for name, places in figure.items() if places.shape == shape}
    for name in SYMMETRIES.keys() - {"none"}:
        for each in figure, flipped, turned if len(turned) == len(figure) else figure:
            with suppress(sp.PuzzleError):
                if sp.Look(name).is_symmetric(each):
                    return True
    return False


def measures(boards: Sequence[Any]) -> list[str]:
    symmetric, clues, lone = [], [], []
    for board in boards:
        recipe = recipe_class(type(board))(type(board), board.shape, None)
        if isinstance(board, sp.GridBoard) and (figure := dict(recipe.figure(board))):
            symmetric.append(is_symmetric(figure, board.shape))
            clues.append(recipe.count(board) / np.prod(board.shape))
        for name, field in board.fields.items():
            if isinstance(field, sp.Regions) or (
                name == "regions" and isinstance(field, sp.Labels)
            ):
                sizes = np.unique(getattr(board, name), return_counts=True)[1]
                lone += [1 in sizes] * (len(sizes) > 1)
    shown = (symmetric, ".0%"), (clues, ".2f"), (lone, ".0%")
    return [format(mean(map(float, each)), style) if each else "" for each, style in shown]


def sampled(kind: str, texts: list[str], options: Any) -> list[Any]:
    order = np.random.default_rng(options.seed).permutation(len(texts))
    boards = (sp.parse(texts[place], kind) for place in order[:400])
    return [board for board in boards if max(board.shape) <= options.largest]


def ours(kind: str, sizes: Sequence[Any], options: Any) -> list[Any]:
    boards = []
    for seed, size in enumerate(sizes, options.seed):
        with suppress(sp.PuzzleError):
            asked = {"difficulty": options.difficulty, "timeout": options.limit}
            boards.append(sp.generate(kind, size, seed=seed, **asked))
    return boards


def rows(options: Any) -> Iterator[list[object]]:
    texts = texts_by_kind(options.boards) if options.boards else {}
    for kind in options.kinds or (["tango"] if options.quick else [*texts] or sp.kinds()):
        theirs = sampled(kind, texts.get(kind, []), options)
        sizes = [board.shape for board in theirs] or [None]
        ours(kind, sizes[:1], options)  # which loads its kernels
        started = time.process_time()
        mine = ours(kind, (sizes * options.number)[: options.number], options)
        seconds = f"{(time.process_time() - started) / options.number:.3f}"
        pairs = zip(measures(theirs), measures(mine), strict=True)
        yield [
            kind,
            f"{len(theirs)}, {len(mine)}",
            *(", ".join(filter(None, p)) for p in pairs),
            seconds,
        ]
        if options.sheets and mine:
            options.sheets.mkdir(parents=True, exist_ok=True)
            sides = ("theirs", theirs), ("ours", mine)
            pictures = [sp.draw(b, title=who) for who, each in sides for b in each[:ON_A_SHEET]]
            sp.draw(pictures, columns=6).save(options.sheets / f"{kind}.png")


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("kinds", nargs="*")
    parser.add_argument("--number", type=int, default=ON_A_SHEET, help="of ours, for each kind")
    parser.add_argument("--difficulty", help="of ours")
    parser.add_argument("--largest", type=int, default=15, help="the longest side that is sampled")
    parser.add_argument("--limit", type=float, default=10, help="seconds for each of ours")
    parser.add_argument("--sheets", type=Path, help="a folder for the pictures")
    options = parser.parse_args()
    headings = ["kind", "boards (theirs, ours)", "symmetric", "clues", "lone", "seconds each"]
    harness.print_table(headings, rows(options))


if __name__ == "__main__":
    main()
