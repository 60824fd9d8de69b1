"""A pack, and its JSON form."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import MISSING, dataclass, field, fields
from numbers import Integral
from pathlib import Path
from typing import Any

from satpuzzle.boards import AnyBoard, board_class
from satpuzzle.core import PuzzleError, write_atomically
from satpuzzle.core.display import Displayed
from satpuzzle.design import Target
from satpuzzle.formats import parse
from satpuzzle.packs import scale

FORMAT = "satpuzzle-pack"
VERSION = 1
MAX_BYTES = 500_000_000
OPTIONAL = "grade_scale", "world_length", "board_notes", "target_difficulty"
LAYERS = "grid", "across", "down"


@dataclass(frozen=True)
class Level:
    """One entry, as it is stored. See the schema for each field."""

    number: int
    world: int
    text: str
    board: dict[str, Any]
    solution: dict[str, Any]
    grade: dict[str, Any]
    size: list[int] | None
    target: Target
    seed: int
    board_notes: dict[str, str] = field(default_factory=dict)
    extra: dict[str, Any] = field(default_factory=dict)  # the keys that a game added
    target_difficulty: str | None = None

    def parsed(self, kind: str | type[AnyBoard]) -> AnyBoard:
        """The board, with its notes."""
        return parse(self.text, kind).with_notes(self.board_notes)

    @property
    def layers(self) -> dict[str, Any]:
        """A grid puzzle's solution, without the keys that a game added to it."""
        return {name: self.solution[name] for name in LAYERS if name in self.solution}


@dataclass(frozen=True, repr=False)
class Pack(Displayed):
    """Levels of one puzzle, in order of play."""

    kind: str
    seed: int
    options: dict[str, Any]
    levels: Sequence[Level]
    grade_scale: int | None = None
    world_length: int | None = None
    extra: dict[str, Any] = field(default_factory=dict)  # the keys that a game added

    @property
    def on_current_scale(self) -> bool:
        """Whether its grades can be compared with those that `grade` gives."""
        return (self.grade_scale or scale.FIRST) == scale.CURRENT

    @property
    def boards(self) -> list[AnyBoard]:
        cls = board_class(self.kind)
        return [level.parsed(cls) for level in self.levels]

    def dumps(self) -> str:
        """JSON with a level to a line, so that changes show clearly under version control."""
        head = {"format": FORMAT, "version": VERSION, **_stored(self)}
        levels = ",\n".join(json.dumps(_stored(level)) for level in head.pop("levels"))
        opening = json.dumps(head).removesuffix("}")
        return f'{opening}, "levels": [\n{levels}\n]}}\n'

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(path, self.dumps())

    def __len__(self) -> int:
        return len(self.levels)

    def __repr__(self) -> str:
        return f"<Pack of {len(self)} {self.kind} levels>"


def pack_schema() -> dict[str, Any]:
    """The JSON Schema that every pack obeys."""
    schema: dict[str, Any] = json.loads(Path(__file__).with_name("schema.json").read_bytes())
    return schema


def load_pack(path: str | os.PathLike[str]) -> Pack:
    """Read a pack. Only its outline is checked: `verify_pack` judges the levels."""
    with open(path, "rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise PuzzleError(f"too large: a pack is limited to {MAX_BYTES:,} bytes")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise PuzzleError(f"not a pack, since it is not JSON: {error}") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise PuzzleError(f'not a pack: it has no "format": "{FORMAT}"')
    if data.get("version") != VERSION:
        raise PuzzleError(f"this release reads pack version {VERSION}, not {data.get('version')!r}")
    del data["format"], data["version"]
    outline = _arguments(Pack, data, "the pack")
    levels = outline.pop("levels")
    if not (isinstance(levels, list) and levels and isinstance(outline["kind"], str)):
        raise PuzzleError("a pack needs a kind, and a list of one or more levels")
    if not isinstance(outline["options"], dict):
        raise PuzzleError("the pack's options must be an object")
    for key, least in ("seed", 0), ("grade_scale", scale.FIRST), ("world_length", 0):
        if not is_whole(outline.get(key, least), least):
            raise PuzzleError(f"the pack's {key} must be a whole number, {least} or more")
    found = (_arguments(Level, level, f"level {place}") for place, level in enumerate(levels, 1))
    return Pack(**outline, levels=tuple(Level(**level) for level in found))


def is_whole(value: object, least: int = 0) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least


def _arguments(cls: type, data: Any, name: str) -> dict[str, Any]:
    """A JSON object as the arguments of a class, with the keys that it does not know in `extra`."""
    extra = dict(data) if isinstance(data, dict) else {}
    known = {}
    for each in fields(cls):
        if each.name in extra and each.name != "extra":
            known[each.name] = extra.pop(each.name)
        elif each.default is MISSING and each.default_factory is MISSING:
            raise PuzzleError(f"{name} has no {each.name!r}")
    return {**known, "extra": extra}


def _stored(entry: Pack | Level) -> dict[str, Any]:
    """The reverse of `_arguments`. An optional key that says nothing is left out."""
    known = {each.name: getattr(entry, each.name) for each in fields(entry)}
    extra = known.pop("extra")
    kept = {k: v for k, v in known.items() if k not in OPTIONAL or v not in (None, {})}
    return kept | {key: value for key, value in extra.items() if key not in known}
