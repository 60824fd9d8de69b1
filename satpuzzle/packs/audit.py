"""Proving a pack again, trusting nothing that it stores."""

import os
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from satpuzzle.boards import AnyBoard, board_class
from satpuzzle.core import Budget, PuzzleError, Undecided, batch
from satpuzzle.design import fingerprint
from satpuzzle.design.generator import USUAL_TIMEOUT
from satpuzzle.packs import claims, scale
from satpuzzle.packs.pack import Level, Pack, is_whole, load_pack


class Failure(NamedTuple):
    """Something wrong with a level."""

    level: int  # its place in the pack, from 1
    problem: str

    def __str__(self) -> str:
        return f"level {self.level}: {self.problem}"


def verify_pack(
    pack: Pack | str | os.PathLike[str],
    *,
    timeout: float | None = USUAL_TIMEOUT,
    workers: int | None = None,
    client: Any = None,
    progress: Callable[[int], object] | None = None,
) -> list[Failure]:
    """Everything wrong with a pack; empty when it can ship. `timeout` is for each level.

    Each solution is replayed through the rules checker, and proved the only one or, for a move
    puzzle, a shortest one. Each grade is measured again, unless it is on an older scale. A level
    left undecided fails.
    """
    pack = pack if isinstance(pack, Pack) else load_pack(pack)
    Budget(timeout)  # a bad timeout is the caller's fault, not each level's
    if (pack.grade_scale or scale.FIRST) > scale.CURRENT:
        raise PuzzleError(f"grade scale {pack.grade_scale} is that of a later release of satpuzzle")
    shared: dict[str, Any] = {
        "cls": board_class(pack.kind),
        "options": pack.options,
        "regrade": pack.on_current_scale,
        "timeout": timeout,
    }
    audits = batch(_audit, pack.levels, workers=workers, client=client, **shared)
    failures, first_with, worlds = [], dict[str, int](), _worlds_due(pack)
    for place, (identity, problems) in enumerate(audits, 1):
        level = pack.levels[place - 1]
        if identity and first_with.setdefault(identity, place) != place:
            problems.append(f"it repeats level {first_with[identity]}")
        if not is_whole(level.number) or level.number != place:
            problems.append(f"it is numbered {level.number!r}")
        if level.world != (due := next(worlds)) or not is_whole(level.world):
            problems.append(f"its place is in world {due}, not {level.world!r}")
        failures += [Failure(place, problem) for problem in problems]
        if progress:
            progress(place)
    return failures


def _worlds_due(pack: Pack) -> Iterator[int]:
    """Each level's world. Where the pack gives no length, any grouping in order will do."""
    stored, world = [level.world for level in pack.levels], 1
    for place, claimed in enumerate(stored):
        if pack.world_length is not None:
            world = place // (pack.world_length or len(pack)) + 1
        elif place and claimed == world + 1 and world not in stored[place + 1 : place + 2]:
            world += 1
        yield world


def _audit(
    level: Level, cls: type[AnyBoard], options: dict[str, Any], regrade: bool, timeout: float | None
) -> tuple[str, list[str]]:
    if malformed := [*claims.malformed(level)]:
        return "", malformed
    identity, problems = "", list[str]()
    try:
        board = level.parsed(cls)
        identity = fingerprint(board)
        problems += claims.about_board(level, board, options)
        problems += claims.about_play(level, board, regrade, Budget(timeout))
    except (PuzzleError, Undecided) as error:
        problems.append(str(error))
    return identity, problems
