"""Writes docs/api.md from the public names' signatures and docstrings."""

import inspect
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from pathlib import Path

import encoders
import satpuzzle as sp
from encoders.sudoku import Rule
from satpuzzle.boards.fields import Field
from satpuzzle.model.variables import Variables

PAGE = Path(__file__).with_name("api.md")
# Their subclasses are used whole, and their members are machinery.
USED_WHOLE = sp.GridBoard, sp.MoveBoard, sp.Slots, Field, Rule
OPENING = """# API reference

Every public name, with the opening of its docstring; `help()` has the rest. The
[guides](../README.md#documentation) show how they fit together. Members are listed to help you
find your way, but one that no guide shows may change in any release, as may any module that no
guide shows. `python docs/make_api.py` writes this page.
"""


def signature(thing: object) -> str:
    if inspect.isclass(thing) and issubclass(thing, sp.Board):
        return f"({', '.join(thing.fields)})" if thing.fields else ""
    if not inspect.isfunction(thing):
        return ""
    given = inspect.signature(thing).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in given if p.name not in ("self", "cls")]
    return str(inspect.Signature(bare))


def members(thing: object) -> list[str]:
    if inspect.isclass(thing) and issubclass(thing, USED_WHOLE) and thing not in USED_WHOLE:
        return []
    if thing is sp.Notes:  # whose methods only refuse
        return []
    if inspect.ismodule(thing):
        own = (n for n, v in vars(thing).items() if getattr(v, "__module__", "") == thing.__name__)
    else:
        methods = property, cached_property, classmethod, staticmethod, type(members)
        own = [*inspect.get_annotations(thing)]
        # A base that has no entry of its own is listed with the class, once.
        bases = [base for base in thing.__mro__[1:] if base is Variables and thing is sp.Model]
        own += [n for c in (*bases, thing) for n, v in vars(c).items() if isinstance(v, methods)]
    return [name for name in dict.fromkeys(own) if not name.startswith("_")]


def table(module: object, names: list[str]) -> Iterator[str]:
    things = {name: getattr(module, name) for name in names}
    kinds = inspect.isclass, inspect.isfunction, inspect.ismodule
    documented = {
        name: thing
        for name, thing in things.items()
        if any(is_a(thing) for is_a in kinds) and not hasattr(thing, "__origin__")
    }
    yield "| name | what it is |\n|---|---|"
    for name, thing in documented.items():
        written = thing.__doc__ or ""
        written = "" if written.startswith(f"{name}(") else written  # made up by a dataclass
        summary = " ".join(written.split("\n\n")[0].split()).replace("|", "\\|")
        if not inspect.isfunction(thing) and (listed := members(thing)):
            summary += " Has " + ", ".join(f"`{member}`" for member in listed) + "."
        yield f"| `{name}{signature(thing)}` | {summary} |"
    if others := [name for name in things if name not in documented]:
        yield "\nConstants and type names: " + ", ".join(f"`{name}`" for name in others) + "."


def page() -> str:
    lines = [OPENING]
    for stage in sp._STAGES:
        module = import_module(f"satpuzzle.{stage}")
        lines += [f"## `satpuzzle`: {stage}\n", *table(module, module.__all__), ""]
    lines += ["## `encoders`\n", *table(encoders, encoders.__all__), ""]
    for puzzle in encoders.__all__:
        module = import_module(f"encoders.{puzzle.lower()}")
        if names := [name for name in getattr(module, "__all__", ()) if name != puzzle]:
            lines += [f"## `encoders.{puzzle.lower()}`\n", *table(module, names), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    sp.write_atomically(PAGE, page())
