"""From what was asked for to a recipe, or to a refusal that says what is wrong."""

import operator
from collections.abc import Iterable
from typing import Any

from satpuzzle.boards import YES_NO, AnyBoard, GridBoard, Key, board_class
from satpuzzle.boards.layouts import Layout
from satpuzzle.boards.numbers import OUTSIDES
from satpuzzle.core import Mask, PuzzleError
from satpuzzle.design import patterns
from satpuzzle.design.general import GeneralRecipe
from satpuzzle.design.look import FREE, OPTIONS, Look, among, checked_clues, checked_symmetry, span
from satpuzzle.design.recipe import Recipe, Size, Target
from satpuzzle.formats.text import holds
from satpuzzle.reasoning import DIFFICULTIES, LEVELS, rungs


def recipe_class(cls: type[AnyBoard]) -> type[Recipe]:
    if cls.recipe is None and not (issubclass(cls, GridBoard) and holds(cls)):
        raise PuzzleError(f"{cls.kind} has no recipe, so it cannot be generated")
    found: type[Recipe] = cls.recipe or GeneralRecipe
    return found


def recipe_for(
    kind: str | type[AnyBoard], size: Size, grade: Target, options: dict[str, Any]
) -> Recipe:
    """The puzzle's recipe, configured."""
    cls = board_class(kind)
    recipe = recipe_class(cls)(cls, checked_shape(size), checked_target(cls, grade))
    known = recipe.options()
    look = {name: options[name] for name in OPTIONS if name in options and name not in known}
    options = {name: value for name, value in options.items() if name not in look}
    recipe.asked = recipe.look = checked_look(recipe, is_sized=size is not None, **look)
    _require_size(recipe)
    for name in options.keys() - known:
        raise PuzzleError(f"unknown option {name!r}: {cls.kind} takes {', '.join(known) or 'none'}")
    switches = {name: Key(YES_NO, known[name]) for name in options if type(known[name]) is bool}
    for name, switch in switches.items():
        switch.name = name
        options = {**options, name: switch.accept(options[name], None)}
    try:
        recipe.configure(**options)
    except TypeError as error:
        raise PuzzleError(f"an option has the wrong type in {options}") from error
    _require_possible(recipe)
    return recipe


def _require_size(recipe: Recipe) -> None:
    (rows, columns), sizes = recipe.shape, recipe.sizes
    if rows not in sizes or columns not in sizes or (recipe.square and rows != columns):
        form, even = "is square, with" if recipe.square else "has", "even " * (sizes.step == 2)
        limits = f"{form} {even}sides from {sizes[0]} to {sizes[-1]}"
        raise PuzzleError(f"a generated {recipe.cls.kind} {limits}, not {rows}x{columns}")


def checked_look(
    recipe: Recipe, is_sized: bool, symmetry: Any = None, clues: Any = None, pattern: Any = None
) -> Look:
    """The look that was asked for. A drawn pattern sets the recipe's size, if nothing else has."""
    if symmetry is clues is pattern is None:
        return FREE
    symmetry, kind = checked_symmetry(symmetry), recipe.cls.kind
    asked = {
        "symmetry": (symmetry != "none" and symmetry) or None,
        "clues": clues,
        "pattern": pattern,
    }
    is_grid = issubclass(recipe.cls, GridBoard)
    fields = [*recipe.clue_fields().values()] if is_grid else []
    looks = recipe.looks if fields or (is_grid and type(recipe).figure is not Recipe.figure) else ()
    for name, value in asked.items():
        if value is not None and name not in looks:
            reason = f"takes only {' and '.join(looks)}" if looks else "has no clues to arrange"
            raise PuzzleError(f"a {kind} cannot be generated with {name}: it {reason}")
    if pattern is not None:
        field = fields[0] if fields else Layout()
        pattern = _checked_pattern(recipe, field, pattern, is_sized=is_sized)
    look = Look(symmetry, checked_clues(clues), pattern)
    if not look.fits(recipe.shape):
        raise PuzzleError("{} symmetry needs a square, not {}x{}".format(symmetry, *recipe.shape))
    if pattern is not None and not look.is_symmetric({"": pattern}):
        raise PuzzleError(f"the pattern does not have {symmetry} symmetry")
    return look


def _checked_pattern(recipe: Recipe, field: Layout, pattern: Any, *, is_sized: bool) -> Mask | None:
    """As a mask of the field, without its margin."""
    kind, margin = recipe.cls.kind, field.margin
    if field.name in OUTSIDES:
        raise PuzzleError(f"a {kind} has its clues outside the grid, so it takes no pattern")
    rows, columns = field.shape_on(recipe.shape)
    if patterns.is_named(pattern):
        inner = rows - margin, columns - margin
        return patterns.named(pattern, inner) if 0 < min(inner) <= max(inner) < 1000 else None
    drawn = patterns.drawn(pattern)
    if is_sized and drawn.shape != (rows, columns):
        sizes = "{}x{}, not {}x{}".format(rows, columns, *drawn.shape)
        raise PuzzleError(f"at this size the pattern must be {sizes}")
    if not (drawn[:margin].all() and drawn[:, :margin].all()):
        raise PuzzleError(f"a {kind}'s pattern has its top row and left column filled")
    rows, columns = field.board_shape(drawn.shape)
    recipe.shape = rows, columns
    return drawn[margin:, margin:]


def _require_possible(recipe: Recipe) -> None:
    look = recipe.asked
    if look.clues is None and (look.pattern is None or "clues" not in recipe.looks):
        return
    counts = among(recipe.possible_counts())
    wanted = "{}x{} {}{}".format(*recipe.shape, recipe.cls.kind, look)
    if not counts:
        raise PuzzleError(
            f"no {wanted} can be generated: the pattern has too few places, or too many"
        )
    if look.clues and not any(count in look.clues for count in counts):
        least = look.clues[0]
        near = sorted(sorted(counts, key=lambda count: abs(count - least))[:2])
        limits = span(range(counts[0], counts[-1] + 1))
        is_gap = counts[0] < least < counts[-1]
        advice = f"try {' or '.join(map(str, near))}" if is_gap else f"it can have {limits}"
        raise PuzzleError(f"no {wanted} can be generated: {advice}")


def checked_shape(size: Any) -> tuple[int, int] | None:
    if size is None:
        return None
    if type(size) is int:
        return size, size
    try:
        rows, columns = map(operator.index, size if isinstance(size, Iterable) else (size, size))
    except (TypeError, ValueError):
        raise PuzzleError(f"size must be n or (rows, columns), not {size!r}") from None
    return rows, columns


def checked_target(cls: type[AnyBoard], grade: Any) -> Target:
    if grade is None:
        return None
    if not issubclass(cls, GridBoard):
        if not (str(grade).isdecimal() and int(grade) > 0):
            raise PuzzleError(
                f"a {cls.kind}'s grade is its plan's length, 1 or more, not {grade!r}"
            )
        return int(grade)
    known = (*LEVELS, *rungs(cls))
    if str(grade).lower() not in known:
        aside = f"; ask for {grade} as a difficulty" * (str(grade).lower() in DIFFICULTIES)
        raise PuzzleError(f"unknown grade {grade!r}: {cls.kind} has {', '.join(known)}{aside}")
    return str(grade).lower()
