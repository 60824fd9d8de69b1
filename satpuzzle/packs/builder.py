"""Building a pack."""

import json
import os
from collections.abc import Callable
from itertools import groupby
from typing import Any

import numpy as np

from satpuzzle.boards import AnyBoard, board_class
from satpuzzle.core import Budget, PuzzleError, Undecided, batch
from satpuzzle.design import fingerprint, generate
from satpuzzle.design.general import recipe_for
from satpuzzle.design.generator import USUAL_TIMEOUT
from satpuzzle.design.recipe import Size, Target
from satpuzzle.driver import solve
from satpuzzle.formats import dumps, parse
from satpuzzle.packs import scale
from satpuzzle.packs.curve import Curve, Slot, slots
from satpuzzle.packs.journal import Journal
from satpuzzle.packs.pack import Level, Pack
from satpuzzle.reasoning import grade

MAX_LEVELS = 100_000
MOST_REDRAWS = 200


def build_pack(
    kind: str | type[AnyBoard],
    levels: int,
    path: str | os.PathLike[str] | None = None,
    *,
    grades: Curve[Target] | Target = None,
    difficulty: Curve[str] | str | None = None,
    size: Curve[Size] | Size = None,
    world: int | None = None,
    sawtooth: float = 0.0,
    seed: int | None = None,
    timeout: float | None = USUAL_TIMEOUT,
    workers: int | None = None,
    client: Any = None,
    progress: Callable[[int], object] | None = None,
    **options: Any,
) -> Pack:
    """Generate distinct levels along a curve. Given a path, save them, and resume if cut short.

    `grades`, `difficulty` and `size` are each one value, a list to spread over the pack, or a dict
    by level number. `timeout` is for each level. `progress` is told how many are finished.
    """
    if not 1 <= levels <= MAX_LEVELS:
        raise PuzzleError(f"a pack has from 1 to {MAX_LEVELS:,} levels, not {levels}")
    cls = board_class(kind)
    plan = slots(cls, levels, grades, size, world, sawtooth, difficulty)
    for slot in dict.fromkeys(plan):
        recipe_for(cls, slot.size, slot.target, options)
    stored_options = json.loads(json.dumps(options, default=lambda x: np.asarray(x).tolist()))
    request = cls.kind, plan, sorted(stored_options.items()), scale.CURRENT
    journal = Journal(path, request, seed)

    # Duplicates are settled in rounds, by level number, so the order of finishing cannot matter.
    kept: dict[int, dict[str, Any]] = {}
    seen = set()
    for redraw in range(MOST_REDRAWS):
        seeds = {n: _level_seed(journal.seed, n, redraw) for n in range(levels) if n not in kept}
        jobs = [(plan[n], each) for n, each in seeds.items() if each not in journal.made]
        shared = {"cls": cls, "timeout": timeout, "options": options}
        entries = batch(_make, jobs, workers=workers, client=client, ordered=False, **shared)
        for finished, entry in enumerate(entries, levels - len(jobs) + 1):
            journal.add(entry)
            if progress:
                progress(finished)
        for number, each in seeds.items():
            if (entry := journal.made[each])["fingerprint"] not in seen:
                seen.add(entry["fingerprint"])
                kept[number] = entry
        if len(kept) == levels:
            break
    else:
        raise Undecided(f"found only {len(kept)} different boards of {levels}: try a larger size")

    arranged = _arranged(plan, kept)
    pack = Pack(cls.kind, journal.seed, stored_options, arranged, scale.CURRENT, world or 0)
    if path is not None:
        pack.save(path)
    journal.discard()
    return pack


def _level_seed(seed: int, number: int, redraw: int) -> int:
    return int(np.random.SeedSequence([seed, number, redraw]).generate_state(1, np.uint64)[0]) >> 12


def _make(
    job: tuple[Slot, int], cls: type[AnyBoard], timeout: float | None, options: dict[str, Any]
) -> dict[str, Any]:
    slot, seed = job
    budget = Budget(timeout)
    asked: dict[str, Any] = {"difficulty": slot.difficulty, "timeout": budget.left}
    board = generate(cls, slot.size, slot.target, seed, **asked, **options)
    answer = solve(board, timeout=budget.left)
    assert answer is not None
    text = dumps(board)
    in_text = parse(text, cls).notes if board.notes else {}
    return {
        "text": text,
        "board_notes": {key: note for key, note in board.notes.items() if in_text.get(key) != note},
        "board": board.to_json(),
        "solution": answer.to_json(),
        "grade": grade(board, timeout=budget.left).to_json(),
        "seed": seed,
        "fingerprint": fingerprint(board),
    }


def _arranged(plan: list[Slot], kept: dict[int, dict[str, Any]]) -> tuple[Level, ...]:
    """The levels, with each run of like ones in order of score, or of rating if asked for so."""
    levels: list[Level] = []
    for slot, numbers in groupby(range(len(plan)), plan.__getitem__):
        measure = "rating" if slot.difficulty else "score"
        for entry in sorted(map(kept.__getitem__, numbers), key=lambda e: e["grade"][measure]):
            stored = {key: value for key, value in entry.items() if key != "fingerprint"}
            size = list(slot.size) if slot.size else None
            stored |= {"size": size, "target": slot.target, "target_difficulty": slot.difficulty}
            levels.append(Level(len(levels) + 1, slot.world, **stored))
    return tuple(levels)
