"""How a pack goes on: the worlds and the curves of the levels that are added to it."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from satpuzzle.boards import AnyBoard, board_class
from satpuzzle.design import look
from satpuzzle.design.requests import recipe_for
from satpuzzle.packs.curve import Course
from satpuzzle.packs.orders import CURVES, Kinds, Strand, by_kind
from satpuzzle.packs.pack import Level, Pack


def world_length(pack: Pack) -> int:
    """0 for one without end. A pack that does not say goes by its last full world."""
    if pack.world_length is not None:
        return pack.world_length
    lengths = list(Counter(level.world for level in pack.levels).values())
    return max(lengths[-2:]) if len(lengths) > 1 else 0


def next_worlds(pack: Pack, count: int) -> list[int]:
    last, length = pack.levels[-1].world if pack.levels else 1, world_length(pack)
    filled = sum(level.world == last for level in pack.levels)
    return [last + (length and (filled + added) // length) for added in range(count)]


def known_options(cls: type[AnyBoard], options: Mapping[str, Any]) -> dict[str, Any]:
    """Without the keys that a game has put among them."""
    known = {*recipe_for(cls, None, None, {}).options(), *look.OPTIONS}
    return {name: value for name, value in options.items() if name in known}


def next_course(pack: Pack, numbers: range, kinds: Kinds | None, asked: dict[str, Any]) -> Course:
    """The pack's own, or one over the new levels that differs from its end in what is asked."""
    latest = {level.kind: level for level in pack.levels}
    if pack.build_curves is None:
        in_turn = sorted(latest.values(), key=lambda level: level.number)
        course = Course([_like(pack, level) for level in in_turn], numbers[0], numbers[-1])
    else:
        course = Course.from_json(pack.build_curves)
    if kinds is None and not asked:
        return course
    turn = (numbers[0] - course.first) % len(course.strands)
    had = [*course.strands[turn:], *course.strands[:turn]]
    by_class = {strand.cls: strand for strand in had}
    found = []
    for kind, own in by_kind([strand.cls for strand in had] if kinds is None else kinds):
        old = by_class.get(cls := board_class(kind))
        if old is None and cls.kind in latest:
            old = _like(pack, latest[cls.kind])
        kept = _held(old, is_weekly=bool(pack.start)) if old else {}
        if (asked | own).keys() & {"grades", "difficulty"}:  # the old one might rule out the new
            kept |= {"grades": None, "difficulty": None}
        found.append(Strand.of(kind, kept | asked | own))
    return Course(found, numbers[0], numbers[-1], course.sawtooth)


def _held(strand: Strand, is_weekly: bool) -> dict[str, Any]:
    """What a strand asks for once its curves have ended."""

    def end(curve: Any) -> Any:
        if is_weekly or not curve:
            return curve
        return [curve[max(curve) if isinstance(curve, dict) else -1]]

    return strand.options | {name: end(getattr(strand, name)) for name in CURVES}


def _like(pack: Pack, level: Level) -> Strand:
    """For a kind that has no curves on record: more like one of its levels."""
    asked: dict[str, Any] = {"size": None if level.any_size else tuple(level.size)}
    if not pack.start:  # a calendar has its week
        asked |= {"grades": level.target, "difficulty": level.target_difficulty}
    options = known_options(board_class(level.kind), pack.options_of(level))
    return Strand.of(level.kind, options | asked)
