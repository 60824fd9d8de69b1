"""Making a pack, from the generator or from a setter's boards, and adding to one."""

import datetime
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any, TypeAlias

from satpuzzle.boards import AnyBoard
from satpuzzle.core import PuzzleError
from satpuzzle.design.generator import USUAL_TIMEOUT
from satpuzzle.design.recipe import Size, Target
from satpuzzle.packs import scale
from satpuzzle.packs.curve import Course, Curve
from satpuzzle.packs.growth import Growth, Named
from satpuzzle.packs.orders import Kinds, as_stored, strands
from satpuzzle.packs.pack import Pack, is_date, is_whole, load_pack
from satpuzzle.packs.sequel import next_course

PathLike: TypeAlias = str | os.PathLike[str]
Boards: TypeAlias = Iterable[AnyBoard | Named] | Mapping[str, AnyBoard]


def build_pack(
    kind: Kinds,
    levels: int,
    path: PathLike | None = None,
    *,
    grades: Curve[Target] | Target = None,
    difficulty: Curve[str] | str | None = None,
    size: Curve[Size] | Size = None,
    world: int | None = None,
    sawtooth: float = 0.0,
    start: datetime.date | str | None = None,
    with_hints: bool = False,
    with_rules: bool = False,
    seed: int | None = None,
    timeout: float | None = USUAL_TIMEOUT,
    workers: int | None = None,
    client: Any = None,
    progress: Callable[[int], object] | None = None,
    **options: Any,
) -> Pack:
    """Generate distinct levels along a curve. Given a path, save them, and resume if cut short.

    `kind` may be a list, whose kinds take turns. `grades`, `difficulty` and `size` are each one
    value, a list to spread over the pack, or a dict by level number. With a `start` there is a
    level for each day, and curves run over the week. `with_hints` and `with_rules` add those.
    `timeout` is for each level. `progress` is told how many are finished.
    """
    asked = {"grades": grades, "difficulty": difficulty, "size": size, **options}
    course = Course(strands(kind, asked), 1, levels, sawtooth)
    empty = replace(_empty(world, start), options=as_stored(options))
    growth = Growth(empty, path, with_hints, with_rules, timeout, workers, client, progress)
    return growth.generated(growth.numbers(levels), course, seed)


def pack_from(
    boards: Boards,
    path: PathLike | None = None,
    *,
    sort: bool = False,
    world: int | None = None,
    start: datetime.date | str | None = None,
    with_hints: bool = False,
    with_rules: bool = False,
    timeout: float | None = USUAL_TIMEOUT,
    workers: int | None = None,
    client: Any = None,
    progress: Callable[[int], object] | None = None,
) -> Pack:
    """A pack of your own boards, of any kinds, each proved fair and graded. Given a path, save it.

    They stay in order unless `sort`, which puts the easiest first, or on Mondays if there is a
    `start`. `Refused` names every unfair board and every repeat: by its key, if `boards` is a dict.
    """
    empty = _empty(world, start)
    growth = Growth(empty, path, with_hints, with_rules, timeout, workers, client, progress)
    return growth.collected(_named(boards), sort)


def extend_pack(
    pack: Pack | PathLike,
    more: int | Boards,
    path: PathLike | None = None,
    *,
    kind: Kinds | None = None,
    grades: Curve[Target] | Target = None,
    difficulty: Curve[str] | str | None = None,
    size: Curve[Size] | Size = None,
    sort: bool = False,
    seed: int | None = None,
    timeout: float | None = USUAL_TIMEOUT,
    workers: int | None = None,
    client: Any = None,
    progress: Callable[[int], object] | None = None,
    **options: Any,
) -> Pack:
    """The pack with so many generated levels more, or with these boards. Given a path, save it.

    Its levels are neither changed nor repeated. Its dates, worlds, kinds and curves go on, unless
    others are asked for. The new levels have hints and rules if its last one has.
    """
    pack = pack if isinstance(pack, Pack) else load_pack(pack)
    hints, rules = (getattr(pack.levels[-1], name) is not None for name in ("hints", "rules"))
    growth = Growth(pack, path, hints, rules, timeout, workers, client, progress)
    curves = {"grades": grades, "difficulty": difficulty, "size": size}
    asked = {name: curve for name, curve in curves.items() if curve is not None} | options
    if not isinstance(more, Integral | int):
        if asked or kind is not None or seed is not None:
            raise PuzzleError("boards of your own take no kind, curve, seed or option")
        return growth.collected(_named(more), sort)
    if sort:
        raise PuzzleError("sort is for boards of your own: generated levels follow the curve")
    numbers = growth.numbers(int(more))
    course = next_course(pack, numbers, kind, asked)
    return growth.generated(numbers, course, pack.seed if seed is None else seed)


def _empty(world: int | None, start: datetime.date | str | None) -> Pack:
    if world is not None and not is_whole(world, 1):
        raise PuzzleError("a world has 1 or more levels")
    first = start.isoformat()[:10] if isinstance(start, datetime.date) else start
    if first is not None and not is_date(first):
        raise PuzzleError(f"start must be a date, such as 2030-01-31, not {start!r:.40}")
    return Pack(None, None, {}, (), scale.CURRENT, int(world or 0), start=first)


def _named(boards: Any) -> list[Named]:
    if isinstance(boards, str | os.PathLike) or not isinstance(boards, Iterable):
        raise PuzzleError("expected a list of boards: for those in a file, use load_all(path)")
    given = boards.items() if isinstance(boards, Mapping) else boards
    return [
        Named(*each) if isinstance(each, tuple) else Named(f"board {number}", each)
        for number, each in enumerate(given, 1)
    ]
