"""The two types that rules are written in: arrays of unknown Booleans, and of unknown integers."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from typing import Any, NoReturn, Self

import numpy as np

from satpuzzle.core import Budget, Ints, Mask
from satpuzzle.core.arrays import grouped
from satpuzzle.model import functions
from satpuzzle.model.arraylike import Expression
from satpuzzle.model.claims import (
    WHOLE,
    Claim,
    Differ,
    Either,
    Plain,
    Some,
    common_shape,
    denied,
    signed,
)
from satpuzzle.model.comparisons import Among, Relation, comparison, is_between, merged
from satpuzzle.model.functions import Number, Tabulated
from satpuzzle.model.ledger import Ledger, misuse
from satpuzzle.model.linear import Choice, Linear
from satpuzzle.rows import literals as raw
from satpuzzle.rows.literals import Assignment, Literals
from satpuzzle.rows.writer import Bound

Axis = int | tuple[int, ...] | None

DEEPEST = 12  # claims within claims, beyond which they get literals, so that nothing recurses far
MASK_ADVICE = (
    "a mask is a NumPy array of True and False, not an unknown. To post a rule only where an "
    "unknown `x` is true, write `x.implies(...)`; to choose by it, `np.where(x, a, b)`"
)


class Bools(Expression):
    """Unknown Booleans, with `~ & | ^ == !=`. `-x` is "not x" too. In sums, true counts as 1."""

    _is_minus = False  # made by `-x`, which in a sum would be misread
    _source: Literals | None = None  # what it was cut from

    def __init__(self, ledger: Ledger | None, claim: Claim) -> None:
        self.ledger, self.claim, self.shape = ledger, claim, claim.shape

    @property
    def literals(self) -> Literals:
        """The signed number of a variable for each entry. Variable 1 is always true."""
        return self.claim.literals(self.ledger or _scrap())

    def value(self, assignment: Assignment) -> Mask:
        return self.claim.truth(assignment)

    def __invert__(self) -> Self:
        inverse = object.__new__(type(self))
        vars(inverse).update(vars(self), claim=denied(self.claim), _is_minus=False, _source=None)
        return inverse

    def __neg__(self) -> Self:
        inverse = ~self
        inverse._is_minus = True
        return inverse

    def __or__(self, other: Any) -> Bools:
        return _either([self, as_bools(other, self.ledger)], True)

    def __and__(self, other: Any) -> Bools:
        return _either([self, as_bools(other, self.ledger)], False)

    def __xor__(self, other: Any) -> Bools:
        ledger = common(self, other := as_bools(other, self.ledger))
        return _settled(ledger, Differ(self.claim, other.claim, ledger or _scrap()))

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __ne__(self, other: Any) -> Bools:  # type: ignore[override]
        return ~(self == other)

    def __eq__(self, other: Any) -> Bools:  # type: ignore[override]
        if isinstance(other, Bools) or np.asarray(other if _is_plain(other) else 0).dtype == bool:
            return ~(self ^ other)
        return self._number() == other

    def implies(self, other: Any) -> Bools:
        """Wherever this is true, so is the other."""
        return ~self | other

    def any(self, axis: Axis = None, *, by: Ints | None = None, groups: int = 0) -> Bools:
        """Whether one is true: along an axis, or in each group that `by` numbers from 0.

        There are at least so many `groups`, though the last may be empty.
        """
        return _settled(self.ledger, Some(_gathered(self, axis, by, groups).claim))

    def all(self, axis: Axis = None, *, by: Ints | None = None, groups: int = 0) -> Bools:
        return ~(~self).any(axis, by=by, groups=groups)

    def sum(self, axis: Axis = None, *, by: Ints | None = None, groups: int = 0) -> Integers:
        """How many are true."""
        return Integers(self.ledger, Linear.counting(_gathered(self, axis, by, groups).literals))

    _count_nonzero = sum

    def cumsum(self, axis: int | None = None) -> Integers:
        return self._number().cumsum(axis)

    def _number(self) -> Integers:
        if self._is_minus:
            raise misuse(
                self.ledger, "`-x` is 'not x', so in a sum write `~x` for that, or `-1 * x`"
            )
        return Integers(self.ledger, Linear.counting(self.literals[..., None]))

    def __add__(self, other: Any) -> Integers:
        return self._number() + other

    def __mul__(self, other: Any) -> Integers:
        return self._number() * other

    def __matmul__(self, other: Any) -> Integers:
        return self._number() @ other

    def __rmatmul__(self, other: Any) -> Integers:
        return self._number().__rmatmul__(other)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Any) -> NoReturn:
        advice = (
            "write `a & ~b` for 'a but not b', `~a` for `1 - a`, or `1 * a - 1 * b` for the number"
        )
        raise misuse(self.ledger, f"Booleans cannot be subtracted: {advice}")

    def __lt__(self, other: Any) -> NoReturn:
        raise misuse(
            self.ledger, "Booleans have no order: write `a.implies(b)`, or compare `1 * a`"
        )

    __rsub__, __le__, __gt__, __ge__ = __sub__, __lt__, __lt__, __lt__

    def __int__(self) -> int:
        """The literal's number, so that it can be stored in an array of integers."""
        return int(self.literals.item())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if dtype is not None and np.issubdtype(dtype, np.signedinteger):
            return self.literals.astype(dtype)
        return super().__array__(dtype)

    def __getitem__(self, key: Any) -> Bools:
        if _has_unknown(key):
            index, candidates, ledger = _indexed(self, key)
            return (~Bools(ledger, Plain(index)) | candidates).all(axis=-1)
        return self._cut(self.literals[key])

    def __setitem__(self, key: Any, value: Any) -> None:
        if _has_unknown(key):
            raise misuse(self.ledger, "an unknown cannot say where to assign: use np.where")
        if self._source is not None and np.may_share_memory(self._source, self.literals):
            raise misuse(
                self.ledger, "assign to the whole array, as in x[i, j] = y, or to a copy()"
            )
        given, literals = as_bools(value, self.ledger), self.literals.copy()
        literals[key] = given.literals
        self.ledger, self.claim = common(self, given, broadcast=False), Plain(literals)

    def _cut(self, literals: Any) -> Bools:
        part = Bools(self.ledger, Plain(np.asarray(literals)))
        part._source, part._is_minus = self.claim._literals, self._is_minus
        return part

    def regrouped(self, move: Callable[[Ints, int], Ints], outside: Any = None) -> Bools:
        new = raw.FALSE if outside is None else int(as_bools(outside, self.ledger))
        return self._cut(move(self.literals, new))

    def _joined(self, operands: Sequence[Any], join: Callable[[list[Ints]], Ints]) -> Any:
        parts = [as_bools(each, self.ledger) for each in operands]
        ledger = common(*parts, broadcast=False)
        return Bools(ledger, Plain(np.asarray(join([part.literals for part in parts]))))

    def _chosen_by(self, condition: Any, yes: Any, no: Any) -> Any:
        if any(_is_plain(each) and np.asarray(each).dtype != bool for each in (yes, no)):
            return self._number()._chosen_by(condition, yes, no)
        return (~condition | yes) & (condition | no)


class Integers(Expression):
    """Unknown small integers, with `+ - * // %`, `abs`, comparisons and sums."""

    _rank = 1

    def __init__(self, ledger: Ledger | None, number: Number) -> None:
        self.ledger, self.number, self.shape = ledger, number, number.shape
        if ledger is None and (isinstance(number, Tabulated) or number.addends):
            self.number = Linear(self.shape, (), self.value(raw.blank_assignment(raw.TRUE)))

    @cached_property
    def linear(self) -> Linear:
        number = self.number
        return number if isinstance(number, Linear) else number.linear(self.ledger or _scrap())

    @cached_property
    def choice(self) -> Choice:
        """A literal for each value that an entry may take."""
        return functions.spelled(self.number, self.ledger or _scrap())

    def value(self, assignment: Assignment) -> Ints:
        if isinstance(self.number, Linear):
            return self.number.value(assignment)
        first, second = (assignment[each] > 0 for each in self.number[:2])
        return np.asarray(
            (first[..., None] * second[..., None, :] * self.number.values).sum((-2, -1))
        )

    def __add__(self, other: Any) -> Integers:
        other = as_integers(other, self.ledger)
        return Integers(common(self, other), self.linear.plus(other.linear))

    def __neg__(self) -> Integers:
        return Integers(self.ledger, self.linear.times(-1))

    def __sub__(self, other: Any) -> Integers:
        return self + -as_integers(other, self.ledger)

    def __rsub__(self, other: Any) -> Integers:
        return -self + other

    def __mul__(self, other: Any) -> Integers:
        other = as_integers(other, self.ledger)
        for scaled, factor in (self, other), (other, self):
            if factor.ledger is None:
                return Integers(common(self, other), scaled.linear.times(factor._constant()))
        return self._apply(np.multiply, other)

    __radd__, __rmul__ = __add__, __mul__

    def __floordiv__(self, other: Any) -> Integers:
        return self._apply(np.floor_divide, _divisor(other, self.ledger))

    def __mod__(self, other: Any) -> Integers:
        return self._apply(np.remainder, _divisor(other, self.ledger))

    def __truediv__(self, other: Any) -> NoReturn:
        raise misuse(self.ledger, "there are only integers: write `a // b`, or `a == k * b`")

    __rtruediv__ = __truediv__

    def __abs__(self) -> Integers:
        return Integers(self.ledger, functions.mapped(np.abs, self.number, self.ledger or _scrap()))

    def __matmul__(self, other: Any) -> Integers:
        other = as_integers(other, self.ledger)
        if other.ndim == 1:
            return (self * other).sum(axis=-1)
        return (self[..., None] * (other if self.ndim == 1 else other[..., None, :, :])).sum(
            axis=-2
        )

    def __rmatmul__(self, other: Any) -> Integers:
        return as_integers(other, self.ledger) @ self

    def _minimum(self, other: Any) -> Integers:
        return self._apply(np.minimum, as_integers(other, self.ledger))

    def _maximum(self, other: Any) -> Integers:
        return self._apply(np.maximum, as_integers(other, self.ledger))

    def _apply(self, function: Callable[..., Ints], other: Integers) -> Integers:
        ledger = common(self, other)
        work = ledger or _scrap()
        if other.ledger is None:
            constant = np.asarray(other._constant())
            return Integers(ledger, functions.mapped(function, self.number, work, constant))
        return Integers(ledger, functions.combined(function, self.number, other.number, work))

    def _constant(self) -> Bound:
        constant = self.linear.constant
        return np.broadcast_to(constant, self.shape) if self.shape else int(constant)

    def _compared(self, other: Any, lo: int | None, hi: int | None) -> Bools:
        """Whether it exceeds the other by `lo` at least and `hi` at most."""
        ledger, number = self.ledger, self.number
        if type(other) is int or (isinstance(other, np.ndarray) and other.dtype == np.int64):
            if ledger and ledger.showings is not None and lo == hi:
                ledger.showings.append((other, lambda values, _: self.value(values)))
            bound = other if type(other) is int else np.asarray(other)
            _broadcast(ledger, self.shape, getattr(bound, "shape", ()))
        elif (other := as_integers(other, ledger)).ledger is None:
            return self._compared(other._constant(), lo, hi)
        else:
            gap = self - other
            ledger, number, bound = gap.ledger, gap.number, 0
        least, most = (None if end is None else bound + end if end else bound for end in (lo, hi))
        if isinstance(number, Linear):
            return _settled(ledger, comparison(number, least, most))
        return _settled(ledger, Relation(*number[:2], is_between(number.values, least, most, 2)))

    def __eq__(self, other: Any) -> Bools:  # type: ignore[override]
        return self._compared(other, 0, 0)

    def __ne__(self, other: Any) -> Bools:  # type: ignore[override]
        return ~(self == other)

    def __lt__(self, other: Any) -> Bools:
        return self._compared(other, None, -1)

    def __le__(self, other: Any) -> Bools:
        return self._compared(other, None, 0)

    def __gt__(self, other: Any) -> Bools:
        return self._compared(other, 1, None)

    def __ge__(self, other: Any) -> Bools:
        return self._compared(other, 0, None)

    def __and__(self, other: Any = None) -> NoReturn:
        advice = "compare them first, with brackets, as in `(a == 1) | ~(b > 2)`"
        raise misuse(self.ledger, f"`& | ^ ~` are for Booleans, not integers: {advice}")

    __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = __invert__ = __and__

    def between(self, lo: Any, hi: Any) -> Bools:
        """Whether each is from `lo` to `hi`."""
        least, most = as_integers(lo, self.ledger), as_integers(hi, self.ledger)
        if least.ledger or most.ledger or isinstance(self.number, Tabulated):
            return (self >= least) & (self <= most)
        common(self, least, most)
        bounds = least._constant(), most._constant()
        return _settled(self.ledger, comparison(self.number, *bounds))

    def isin(self, values: Any) -> Bools:
        """Whether each is one of some constants."""
        wanted = list(values)
        if isinstance(self.number, Tabulated):
            return _settled(
                self.ledger, Relation(*self.number[:2], np.isin(self.number.values, wanted))
            )
        return _settled(
            self.ledger, Among(self.choice.literals, np.isin(self.choice.values, wanted))
        )

    def sum(self, axis: Axis = None, *, by: Ints | None = None, groups: int = 0) -> Integers:
        """The sum along an axis, or of each group that `by` numbers from 0."""
        return Integers(self.ledger, _gathered(self, axis, by, groups).linear.total())

    def cumsum(self, axis: int | None = None) -> Integers:
        line = self._along(axis)
        sums = (line[..., None, :] * np.tri(line.shape[-1], dtype=np.int64)).sum(axis=-1)
        return sums if axis is None else sums.moved(lambda array: np.moveaxis(array, -1, axis))

    def diff(self, axis: int = -1) -> Integers:
        return self.moved(lambda a: np.delete(a, 0, axis)) - self.moved(
            lambda a: np.delete(a, -1, axis)
        )

    def max(self, axis: Axis = None) -> Integers:
        return reduce(Integers._maximum, self._along(axis).moved(lambda a: np.moveaxis(a, -1, 0)))

    def min(self, axis: Axis = None) -> Integers:
        return -(-self).max(axis)

    def clip(self, least: Any, most: Any) -> Integers:
        return self._maximum(least)._minimum(most)

    def __getitem__(self, key: Any) -> Integers:
        if not _has_unknown(key):
            return self.moved(operator.itemgetter(key))
        index, candidates, ledger = _indexed(self, key)
        return Integers(ledger, functions.picked(index, candidates.choice, ledger or _scrap()))

    def regrouped(self, move: Callable[[Ints, int], Ints], outside: Any = None) -> Integers:
        numbers = np.asarray(move(self._numbering, -1))
        moved = Integers(self.ledger, self.linear.taken(numbers))
        return moved if outside is None else moved + (numbers < 0) * outside

    @cached_property
    def _numbering(self) -> Ints:
        return np.arange(self.size).reshape(self.shape)

    def _joined(self, operands: Sequence[Any], join: Callable[[list[Ints]], Ints]) -> Integers:
        parts = [as_integers(each, self.ledger) for each in operands]
        values = np.unique(np.concatenate([part.choice.values for part in parts]))
        firsts = np.cumsum([0, *(part.size for part in parts)]).tolist()
        literals = np.full((firsts[-1], len(values)), raw.FALSE, np.int32)
        for first, (own, worth) in zip(firsts, (part.choice for part in parts), strict=False):
            flat = own.reshape(-1, len(worth))
            literals[first : first + len(flat), values.searchsorted(worth)] = flat
        numbers = join(
            [first + part._numbering for first, part in zip(firsts, parts, strict=False)]
        )
        return Integers(
            common(*parts, broadcast=False), Linear.of(Choice(literals[numbers], values))
        )

    def _chosen_by(self, condition: Any, yes: Any, no: Any) -> Integers:
        if (index := as_bools(condition, self.ledger)).ledger is None:
            return self._joined([yes, no], lambda arrays: np.where(index.literals > 0, *arrays))
        both = self._joined([no, yes], lambda arrays: np.stack(np.broadcast_arrays(*arrays), -1))
        ledger = common(index, both[..., 0])
        chosen = np.stack([signed(index.literals, False), index.literals], axis=-1)
        return Integers(ledger, functions.picked(chosen, both.choice, ledger or _scrap()))


TRUE = Bools(None, Plain(np.array(raw.TRUE, np.int32)))
FALSE = Bools(None, Plain(np.array(raw.FALSE, np.int32)))


def as_bools(value: Any, ledger: Ledger | None) -> Bools:
    """Booleans from what may stand for them: constants, or lists and object arrays of either."""
    if isinstance(value, Bools):
        return value
    if not isinstance(value, Expression):
        if (stacked := _stacked(value)) is not None:
            return as_bools(stacked, ledger)
        array = np.asarray(value)
        if (
            array.dtype == bool
            or not array.size
            or (array.dtype.kind in "iu" and not (array >> 1).any())
        ):
            return Bools(None, Plain(np.where(array, raw.TRUE, raw.FALSE).astype(np.int32)))
    advice = "compare it, as in `n > 0`" if isinstance(value, Expression) else "use True or False"
    raise misuse(ledger, f"{value!r:.40} is not a Boolean: {advice}")


def as_integers(value: Any, ledger: Ledger | None) -> Integers:
    if isinstance(value, Expression):
        return value if isinstance(value, Integers) else as_bools(value, ledger)._number()
    if (stacked := _stacked(value)) is not None:
        return as_integers(stacked, ledger)
    array = np.asarray(value)
    if (array.dtype.kind not in "biu" and array.size) or isinstance(value, np.ma.MaskedArray):
        raise misuse(
            ledger, f"{value!r:.40} is not an integer of up to 64 bits, or an array of them"
        )
    return Integers(
        None, Linear(array.shape, (), array.astype(np.int64) if array.ndim else int(array))
    )


def common(*operands: Expression, broadcast: bool = True) -> Ledger | None:
    """The ledger of the one model that the operands belong to. Their shapes must fit too."""
    ledger, shape = None, operands[0].shape if operands else ()
    for operand in operands:
        ledger = ledger or operand.ledger
        if operand.ledger not in (ledger, None):
            raise misuse(ledger, "these unknowns belong to different models: declare all in one")
        if broadcast and operand.shape != shape:
            shape = _broadcast(ledger, shape, operand.shape)
    return ledger


def _broadcast(
    ledger: Ledger | None, one: tuple[int, ...], other: tuple[int, ...]
) -> tuple[int, ...]:
    try:
        return common_shape(one, other)
    except ValueError:
        message = f"the shapes {one} and {other} do not match: slice one, or add an axis with None"
        raise misuse(ledger, message) from None


def _scrap() -> Ledger:
    """For working out constants, which leaves nothing that need be kept."""
    return Ledger(Budget())


def _settled(ledger: Ledger | None, claim: Claim) -> Bools:
    if claim.weight == WHOLE:
        return Bools(ledger, claim)
    if ledger is None:
        return as_bools(claim.truth(raw.blank_assignment(raw.TRUE)), None)
    if claim.depth > DEEPEST:
        claim = Plain(claim.literals(ledger))
    return Bools(ledger, claim)


def _either(parts: Sequence[Bools], holds: bool) -> Bools:
    """Whether one of the parts is true; or, unless `holds`, whether all are."""
    ledger, claims = common(*parts), [denied(part.claim, holds) for part in parts]
    claim = (len(claims) == 2 and claims[0].weight and merged(*claims)) or Either(claims)
    return _settled(ledger, denied(claim, holds))


def any_of(parts: Sequence[Bools]) -> Bools:
    return _either(parts, True) if parts else FALSE


def _is_plain(value: Any) -> bool:
    return not isinstance(value, Expression) and _stacked(value) is None


def _stacked(value: Any) -> Expression | None:
    """One expression for a list, or an array of objects, that holds some."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.tolist()
    if isinstance(value, Expression):
        return value
    if not isinstance(value, list | tuple):
        return None
    parts = [each if (inner := _stacked(each)) is None else inner for each in value]
    if not (unknowns := [part for part in parts if isinstance(part, Expression)]):
        return None
    leader = max(unknowns, key=lambda part: part._rank)
    if len({np.shape(part) for part in parts}) > 1:
        raise misuse(leader.ledger, "a list of arrays of different shapes: use np.concatenate")
    stacked: Expression = leader._joined(parts, np.stack)
    return stacked


def _gathered(array: Any, axis: Axis, by: Ints | None, groups: int) -> Any:
    """With what is to be reduced on the last axis."""
    if by is None:
        return array._along(axis)
    if axis is not None:
        raise misuse(array.ledger, "give by= or an axis, not both")
    numbers = members(array, by, groups)
    return array.regrouped(lambda cells, new: np.append(cells, new).take(numbers))


def members(array: Expression, by: Any, least: int = 0) -> Ints:
    """Groups x entries: flat indices into an array, padded with -1. `by` may lead with axes."""
    groups = np.asarray(by) if not isinstance(by, Expression) else np.empty(0)
    if groups.dtype.kind != "i" or groups.shape[groups.ndim - array.ndim :] != array.shape:
        message = f"by= is an array of group numbers of shape {array.shape}, negative for none"
        raise misuse(array.ledger, message)
    return grouped(groups, least, array.size)


def _has_unknown(key: Any) -> bool:
    if type(key) is not tuple:
        return isinstance(key, Expression)
    return any(isinstance(part, Expression) for part in key)


def _indexed(array: Any, key: Any) -> tuple[Literals, Any, Ledger | None]:
    """For unknown indices: a literal for each candidate, and the candidates, on last axes."""
    parts = key if isinstance(key, tuple) else (key,)
    if any(isinstance(part, Bools) for part in parts):
        raise misuse(array.ledger, MASK_ADVICE)
    if len(parts) > array.ndim or any(
        part is None or part is ... or type(part) is slice for part in parts
    ):
        raise misuse(array.ledger, "beside an unknown index, use only integers: transpose first")
    flat = as_integers(0, None)
    for length, part in zip(array.shape, parts, strict=False):
        least, most = (index := as_integers(part, array.ledger)).linear.bounds()
        if (least < 0).any() or (most >= length).any():
            span = f"from {least.min()} to {most.max()}, but the array's go from 0 to {length - 1}"
            raise misuse(index.ledger, f"this index may be {span}: shift it, or use n.clip(...)")
        flat = flat * length + index
    (literals, values), rest = flat.choice, array.shape[len(parts) :]
    candidates = array.moved(
        lambda a: np.moveaxis(a.reshape(-1, *rest).take(values, 0, mode="clip"), 0, -1)
    )
    chosen = literals.reshape(*flat.shape, *[1] * len(rest), len(values))
    return chosen, candidates, common(array, flat, broadcast=False)


def _divisor(value: Any, ledger: Ledger | None) -> Integers:
    divisor = as_integers(value, ledger)
    if 0 in divisor.choice.values:
        raise misuse(ledger, "this divisor may be 0: declare it without, or multiply instead")
    return divisor
