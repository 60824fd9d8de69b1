"""What a variant may inherit. A part that was written for other rules would ignore the change."""

import functools
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from satpuzzle.boards.fields import Field

# Each of these is a claim about the rules of the class that has it.
PARTS = (
    *("formats", "ladder", "recipe", "reduction", "drawing", "grading", "game", "editor"),
    *("shows", "sketch", "as_played", "givens_field", "shortcut"),
)
CHECKER = "violations"
# To override one of these changes no rule.
HARMLESS = {
    *PARTS,
    CHECKER,
    "kind",
    "fields",
    "_dependent",
    "_lists",
    "validate",
    "answer_symbols",
    "symbol_names",
    "legend",
    "tokens",
    "text",
    "is_symmetric",
    "shortcut_can_list",
    "difficulty_marks",
    "is_encoded_evenly",
    "outlines",
    "unstated_rules",
    "trial_weight",
    "usual_size",
    "usual_symmetries",
    "usual_keys",
}


class Part:
    """Something optional that a puzzle may supply; None if it does not.

    A puzzle in one file sets the attribute in its class. One that is a package, with its class in
    `board.py`, puts it in a module of the same name, which is imported on first use.
    """

    def __init__(self, home: str | None = None, name: str = "") -> None:
        self.home, self.name = home, name

    def __get__(self, board: object, owner: type) -> Any:
        return self.home and _imported(self.home, self.name)


@functools.cache
def _imported(package: str, name: str) -> Any:
    return (
        getattr(import_module(f"{package}.{name}"), name)
        if find_spec(f"{package}.{name}")
        else None
    )


def find_parts(cls: type, base: type) -> None:
    """Point a class in a package's `board.py` at the modules beside it."""
    package, _, module = cls.__module__.rpartition(".")
    for name in PARTS if package and module == "board" else ():
        if name not in vars(cls) and isinstance(_default(base, name), Part):
            setattr(cls, name, Part(package, name))


def disinherit(cls: type, base: type) -> bool:
    """Give a class the defaults for what does not know its rules. Returns whether those changed."""
    changed = _changers(cls, base)
    for name in PARTS:
        giver = next((each for each in cls.__mro__ if name in vars(each)), cls)
        is_stale = not all(issubclass(giver, each) for each in changed)
        # Formats make boards of their own kind, so they are of no use to any other.
        if giver is not cls and (is_stale or (name == "formats" and "kind" in vars(cls))):
            setattr(cls, name, _default(base, name))
    checkers = [each for each in cls.__mro__ if CHECKER in vars(each)]
    is_checked = all(any(issubclass(one, each) for one in checkers) for each in changed)
    if hasattr(base, CHECKER) and not is_checked and CHECKER not in vars(cls):
        setattr(cls, CHECKER, _default(base, CHECKER))
    return bool(changed)


def _changers(cls: type, base: type) -> list[type]:
    """The classes and mixins that add a field to a whole puzzle, or override part of one."""
    own = [each for each in cls.__mro__ if each not in base.__mro__]
    puzzles = [at for at, each in enumerate(own) if "encode" in vars(each) or "moves" in vars(each)]
    return [
        each
        for at, each in enumerate(own[: max(puzzles, default=0)])
        if any(
            isinstance(value, Field) or any(name in vars(later) for later in cls.__mro__[at + 1 :])
            for name, value in vars(each).items()
            if name not in HARMLESS and not name.startswith(("__", "_abc"))
        )
    ]


def _default(base: type, name: str) -> Any:
    return next((vars(each)[name] for each in base.__mro__ if name in vars(each)), None)
