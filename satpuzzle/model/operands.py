"""Checks on what an operator or a rule is given: one model, shapes that fit, masks and numbers."""

from itertools import repeat
from typing import Any

import numpy as np

from satpuzzle.core import Budget, Ints, Mask
from satpuzzle.core.arrays import grouped, padded
from satpuzzle.model.arraylike import MASK_ADVICE, Expression, stacked
from satpuzzle.model.claims import Shape, common_shape
from satpuzzle.model.ledger import Ledger, misuse

Axis = int | tuple[int, ...] | None

FEW = 32  # numbers, through which Python goes more quickly than NumPy starts
LARGEST = 2**40  # of a constant or a product, so that no sum of them overflows


def common(*operands: Expression, broadcast: bool = True) -> Ledger | None:
    """The ledger of the one model that the operands belong to. Their shapes must fit too."""
    ledger, shape = None, operands[0].shape if operands else ()
    for operand in operands:
        ledger = ledger or operand.ledger
        if operand.ledger not in (ledger, None):
            raise misuse(ledger, "these unknowns belong to different models: declare all in one")
        if broadcast and operand.shape != shape:
            shape = fitted(ledger, shape, operand.shape)
    return ledger


def fitted(ledger: Ledger | None, one: Shape, other: Shape) -> Shape:
    try:
        return common_shape(one, other)
    except ValueError:
        message = f"the shapes {one} and {other} do not match: slice one, or add an axis with None"
        raise misuse(ledger, message) from None


def scrap() -> Ledger:
    """For working out constants, which leaves nothing that need be kept."""
    return Ledger(Budget())


def constants(value: Any, ledger: Ledger | None) -> Ints:
    """Plain integers, as a new array."""
    if isinstance(value, Expression) or stacked(value) is not None:
        raise misuse(ledger, "this takes constants, not unknowns: use the operators, as in a == b")
    if hasattr(value, "mask") and np.ma.is_masked(value):
        raise misuse(ledger, "a masked entry is no number: use .filled(0), and the rule's where=")
    array = np.asarray(value)
    if array.size and array.dtype.kind not in "biu" and type(value) is not int:
        advice = "there are only integers, so scale fractions up, and divide with //"
        raise misuse(ledger, f"{value!r:.40} is not an integer, or an array of them: {advice}")
    check_size(magnitude(array), ledger)
    return array.astype(np.int64)


def magnitude(values: Any) -> int:
    array = np.asarray(values)
    if array.size <= FEW:
        return int(max(map(abs, array.ravel().tolist()), default=0))
    return max(int(array.max()), -int(array.min()))


def check_size(size: int, ledger: Ledger | None) -> None:
    if size > LARGEST:
        raise misuse(ledger, f"too large: a number may be up to {LARGEST:,}")


def checked_mask(where: Any, shape: Shape, ledger: Ledger) -> Mask:
    """A mask over the leading axes of a shape."""
    mask: Mask = np.asarray(None if isinstance(where, Expression) else where)
    if mask.dtype.kind != "b":
        raise misuse(ledger, MASK_ADVICE)
    if mask.shape != shape[: mask.ndim]:
        raise misuse(ledger, f"where= has the shape {mask.shape}, but must lead the shape {shape}")
    return mask


def as_lines(value: Any) -> Any:
    """What is to be read along an axis. A list of arrays would leave in doubt which is meant."""
    if isinstance(value, list | tuple) and any(getattr(each, "ndim", 0) for each in value):
        raise misuse(
            next((each.ledger for each in value if isinstance(each, Expression)), None),
            "a list of arrays could be read two ways: write np.stack([a, b], axis=-1) to take one "
            "from each at every index, or np.stack([a, b]) to take each array by itself",
        )
    return value


def gathered(array: Expression, axis: Axis, by: Ints | None, groups: int) -> Any:
    """With what is to be reduced on the last axis."""
    if by is None:
        return array.along(axis)
    if axis is not None:
        raise misuse(array.ledger, "give by= or an axis, not both")
    numbers = members(array, by, groups)
    return array.regrouped(lambda cells, new: padded(cells, new).take(numbers))


def members(array: Expression, by: Any, least: int = 0) -> Ints:
    """Groups x entries: flat indices into an array, padded with -1. `by` may lead with axes."""
    groups: Ints = np.asarray(None if isinstance(by, Expression) else by)
    if groups.dtype.kind not in "iu" or groups.shape[groups.ndim - array.ndim :] != array.shape:
        message = f"by= is an array of group numbers of shape {array.shape}, negative for none"
        raise misuse(array.ledger, message)
    return grouped(groups.astype(np.int64, copy=False), least, array.size)


def has_unknown(key: Any) -> bool:
    if type(key) is not tuple:
        return isinstance(key, Expression)
    return any(map(isinstance, key, repeat(Expression)))
