"""What is asked of the generator, kind by kind. Packs and datasets are ordered alike."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from satpuzzle.boards import AnyBoard, Board, board_class
from satpuzzle.core import PuzzleError
from satpuzzle.design import generate
from satpuzzle.design.recipe import Target
from satpuzzle.design.requests import checked_shape, recipe_for

Kind: TypeAlias = str | type[AnyBoard]
# One, several, or each with what it alone is asked: its size, grades, difficulty and options.
Kinds: TypeAlias = Kind | Iterable[Kind] | Mapping[Any, Mapping[str, Any]]

CURVES = "size", "grades", "difficulty"


class Strand(NamedTuple):
    """One kind's share of a request. Each curve is a list, a dict by number, or None."""

    cls: type[AnyBoard]
    size: Any
    grades: Any
    difficulty: Any
    options: dict[str, Any]

    @classmethod
    def of(cls, kind: Kind, asked: Mapping[str, Any]) -> Strand:
        size, grades, difficulty = (_as_curve(asked.get(name)) for name in CURVES)
        if isinstance(size, dict):
            size = {number: checked_shape(each) for number, each in size.items()}
        elif size is not None:
            size = list(map(checked_shape, size))
        options = {name: value for name, value in asked.items() if name not in CURVES}
        return cls(board_class(kind), size, grades, difficulty, options)

    def to_json(self) -> dict[str, Any]:
        curves = {name: curve for name in CURVES if (curve := getattr(self, name)) is not None}
        return as_stored({"kind": self.cls.kind, **curves, "options": self.options})  # type: ignore[no-any-return]


class Order(NamedTuple):
    """All that one board is generated from, but for its seed."""

    cls: type[AnyBoard]
    size: tuple[int, int] | None
    target: Target
    difficulty: str | None
    options: dict[str, Any]

    def check(self) -> None:
        """Refuse it now, and not after hours of other boards."""
        recipe_for(self.cls, self.size, self.target, self.options)

    def board(self, seed: int, timeout: float | None) -> AnyBoard:
        asked: dict[str, Any] = {"difficulty": self.difficulty, "timeout": timeout, **self.options}
        return generate(self.cls, self.size, self.target, seed, **asked)

    def __str__(self) -> str:
        words = [self.difficulty, self.size and "{}x{}".format(*self.size), self.cls.kind]
        return " ".join(filter(None, [*words, f"of grade {self.target}" * bool(self.target)]))


def by_kind(kinds: Kinds) -> list[tuple[Kind, dict[str, Any]]]:
    """Each kind, with what is asked of it alone."""
    if isinstance(kinds, Mapping):
        if not all(isinstance(own, Mapping) for own in kinds.values()):
            raise PuzzleError('each kind takes a dict, as in {"sudoku": {"size": 6}, "tango": {}}')
        found = [(kind, dict(own)) for kind, own in kinds.items()]
    else:
        is_several = isinstance(kinds, Iterable) and not isinstance(kinds, str)
        found = [(kind, {}) for kind in (kinds if is_several else [kinds])]  # type: ignore[union-attr]
    if any(isinstance(kind, Board) for kind, _ in found):
        raise PuzzleError("this takes kinds, not boards: for boards of your own, see pack_from")
    if not (found and all(isinstance(kind, str | type) for kind, _ in found)):
        raise PuzzleError("name one or more kinds")
    return found


def strands(kinds: Kinds, asked: Mapping[str, Any]) -> list[Strand]:
    return [Strand.of(kind, {**asked, **own}) for kind, own in by_kind(kinds)]


def seed_for(*parts: int) -> int:
    """One board's seed, from that of the whole. It is small enough for JavaScript."""
    return int(np.random.SeedSequence(parts).generate_state(1, np.uint64)[0]) >> 12


def as_stored(value: Any) -> Any:
    """As it would come back from JSON."""
    return json.loads(json.dumps(value, default=_plain))


def _plain(value: Any) -> Any:
    if not isinstance(value, np.ndarray | np.generic | range):
        raise PuzzleError(f"{value!r:.40} cannot be stored as JSON: give it as text or a list")
    return np.asarray(value).tolist()


def _as_curve(asked: Any) -> Any:
    if isinstance(asked, Mapping):
        return dict(asked)
    return asked if asked is None or isinstance(asked, list) else [asked]
