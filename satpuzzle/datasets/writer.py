"""Writing a dataset: draws from the generator, in one fixed order, less the repeats."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, product
from itertools import count as counting
from typing import Any

from satpuzzle.core import Budget, PuzzleError, Undecided, batch, write_atomically
from satpuzzle.core.files import is_stream
from satpuzzle.datasets.records import USUAL_SPLITS, Bounds, bounds_of, record
from satpuzzle.design.aiming import checked_difficulty
from satpuzzle.design.generator import USUAL_TIMEOUT
from satpuzzle.design.recipe import Size, Target
from satpuzzle.design.requests import checked_target
from satpuzzle.packs import scale
from satpuzzle.packs.fairness import for_paper
from satpuzzle.packs.journal import Journal, require_writable
from satpuzzle.packs.orders import Kinds, Order, Strand, as_stored, seed_for, strands
from satpuzzle.packs.pack import is_whole

SPLIT = "{split}"  # in a path, for a file for each
MOST_MISSES = 500  # repeats in a row, after which an order has run out of boards
FAILURE = 100  # the misses that it counts as, when the generator gives up on a seed

Draw = tuple[int, int]  # a round, and the place of an order in it
Outcome = dict[str, Any]  # a draw, with its `record`, or why it `failed`, or neither for a repeat


@dataclass
class Share:
    """The part of a dataset that one order is to fill."""

    order: Order
    wanted: int
    made: int = 0
    misses: int = 0
    failure: str = ""

    @property
    def is_open(self) -> bool:
        return self.made < self.wanted and self.misses < MOST_MISSES

    def __str__(self) -> str:
        cause = self.failure or f"the last {MOST_MISSES} were all repeats, so try a larger size"
        return f"{self.order} ran out of boards after {self.made:,} of {self.wanted:,}: {cause}"


class Tally:
    """All that is held in memory. It depends only on the outcomes, and never on their timing."""

    def __init__(self, shares: list[Share]) -> None:
        self.shares, self.seen, self.last = shares, set[int](), (0, -1)

    def draws(self) -> Iterator[tuple[Draw, Order]]:
        """Those that may still be needed. Workers run ahead, so some will not be."""
        for turn in counting(self.last[0]):
            if not any(share.is_open for share in self.shares):
                return
            for place, share in enumerate(self.shares):
                if share.is_open and (turn, place) > self.last:
                    yield (turn, place), share.order

    def needs(self, outcome: Outcome) -> bool:
        return tuple(outcome["draw"]) > self.last and self.shares[outcome["draw"][1]].is_open

    def take(self, outcome: Outcome) -> bool:
        """Whether it adds a record."""
        self.last = _, place = tuple(outcome["draw"])
        share = self.shares[place]
        share.failure = outcome.get("failed", "")
        if "record" in outcome and (identity := int(outcome["record"]["id"], 16)) not in self.seen:
            self.seen.add(identity)
            share.made, share.misses = share.made + 1, 0
            return True
        share.misses += FAILURE if share.failure else 1
        return False


def dataset(
    kinds: Kinds,
    count: int,
    path: str | os.PathLike[str],
    *,
    size: list[Size] | Size = None,
    grades: list[Target] | Target = None,
    difficulty: list[str] | str | None = None,
    splits: Mapping[str, float] | None = None,
    with_steps: bool = True,
    seed: int | None = None,
    timeout: float | None = USUAL_TIMEOUT,
    workers: int | None = None,
    client: Any = None,
    progress: Callable[[int], object] | None = None,
    **options: Any,
) -> dict[str, int]:
    """Write so many puzzles as JSON Lines, resuming if cut short, and give each split's size.

    The kinds have equal shares, as do the sizes, grades and difficulties that are listed. `splits`
    has shares by name; `{split}` in the path makes a file for each. If a size runs out of boards,
    those that were found are written, and `Undecided` is raised.
    """
    Budget(timeout)
    if not is_whole(count, 1):
        raise PuzzleError(f"a dataset has 1 or more boards, not {count!r:.40}")
    asked = strands(kinds, {"size": size, "grades": grades, "difficulty": difficulty, **options})
    bounds = bounds_of(USUAL_SPLITS if splits is None else splits)
    request = [[each.to_json() for each in asked], count, bounds, with_steps, scale.CURRENT]
    tally = Tally(_shares(asked, count))
    sizes = Counter(dict.fromkeys(USUAL_SPLITS if splits is None else splits, 0))
    name = os.fspath(path)
    files = {each: name.replace(SPLIT, each) for each in sizes} if SPLIT in name else {"": name}
    for file in files.values():
        require_writable(file)
    journal = Journal(min(files.values()), as_stored(request), seed)

    def fresh() -> Iterator[Outcome]:
        shared = {"seed": journal.seed, "bounds": bounds, "steps": with_steps, "timeout": timeout}
        running: dict[str, Any] = {"workers": workers, "client": client, **shared}
        for outcome in batch(_drawn, tally.draws(), **running):
            if tally.needs(outcome):
                if "late" in outcome:  # to skip it would make the file depend on the machine
                    raise Undecided(f"{outcome['late']}; the same request goes on from there")
                is_repeat = "record" in outcome and int(outcome["record"]["id"], 16) in tally.seen
                journal.add({"draw": outcome["draw"]} if is_repeat else outcome)
                yield outcome
            if not any(share.is_open for share in tally.shares):
                return

    def records() -> Iterator[dict[str, Any]]:
        for each in _kept(tally, chain(journal, fresh())):
            sizes[each["split"]] += 1
            if progress:
                progress(len(tally.seen))
            yield each

    if is_stream(path):
        write_atomically(path, map(_line, records()))
    elif sum(1 for _ in records()):
        for split, file in files.items():
            kept = _kept(Tally(_shares(asked, count)), iter(journal))
            lines = (_line(each) for each in kept if split in ("", each["split"]))
            write_atomically(file, lines)
    journal.discard()
    if short := [share for share in tally.shares if share.made < share.wanted]:
        held = f"{name} holds the {len(tally.seen):,} that were found"
        raise Undecided(
            "; ".join([*map(str, short), held if tally.seen else "nothing was written"])
        )
    return dict(sizes)


def _kept(tally: Tally, outcomes: Iterator[Outcome]) -> Iterator[dict[str, Any]]:
    return (each["record"] for each in outcomes if tally.needs(each) and tally.take(each))


def _line(each: dict[str, Any]) -> bytes:
    return json.dumps(each).encode() + b"\n"


def _shares(asked: list[Strand], count: int) -> list[Share]:
    found: list[Share] = []
    for strand, total in zip(asked, _evenly(count, len(asked)), strict=True):
        cls, *curves, options = strand
        if any(isinstance(curve, dict) or curve == [] for curve in curves):
            raise PuzzleError("a dataset takes a size, grade and difficulty, or a list of each")
        orders = [
            Order(cls, shape, checked_target(cls, target), checked_difficulty(word), options)
            for shape, target, word in product(*(curve or [None] for curve in curves))
        ]
        for order in orders:
            order.check()
        found += map(Share, orders, _evenly(total, len(orders)))
    return found


def _evenly(total: int, parts: int) -> list[int]:
    return [total // parts + (place < total % parts) for place in range(parts)]


def _drawn(
    job: tuple[Draw, Order], seed: int, bounds: Bounds, steps: bool, timeout: float | None
) -> Outcome:
    (draw, order), budget = job, Budget(timeout)
    try:
        board = order.board(own := seed_for(seed, *draw), budget.left)
        board = for_paper(board, order.options)
        return {"draw": draw, "record": record(board, own, bounds, steps, budget)}
    except Undecided as error:
        return {"draw": draw, "failed" if budget.left else "late": str(error)}
