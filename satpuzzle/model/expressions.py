"""The two types that rules are written in: arrays of unknown Booleans, and of unknown integers."""

from __future__ import annotations

import math
import operator
import weakref
from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from typing import Any, NoReturn, Self, cast

import numpy as np

from satpuzzle.core import Ints, Mask
from satpuzzle.core.arrays import places_of
from satpuzzle.model import claims, functions
from satpuzzle.model.arraylike import MASK_ADVICE, Expression, stacked
from satpuzzle.model.claims import WHOLE, Claim, Differ, Either, Plain, Some, denied, signed
from satpuzzle.model.comparisons import Among, Relation, comparison, is_between, merged
from satpuzzle.model.functions import Number, Tabulated
from satpuzzle.model.ledger import Ledger, misuse
from satpuzzle.model.linear import Choice, Linear
from satpuzzle.model.operands import (
    LARGEST,
    Axis,
    check_size,
    common,
    constants,
    fitted,
    gathered,
    has_unknown,
    magnitude,
    scrap,
)
from satpuzzle.rows import literals as raw
from satpuzzle.rows.literals import Assignment, Literals
from satpuzzle.rows.writer import Bound

INT64 = np.dtype(np.int64)
DEEPEST = 12  # claims within claims, beyond which they get literals, so that nothing recurses far
ASSIGNMENT_ADVICE = (
    "this is part of the answer, or a view of another array, so assigning would not change it: "
    "post `x[i]` or `~x[i]` to fix an entry, or assign to a copy(), as in y[i, j] = x"
)


class Bools(Expression):
    """Unknown Booleans, with `~ & | ^ == !=`. `-x` is "not x" too. In sums, true counts as 1."""

    _is_minus = False  # made by `-x`, which in a sum would be misread
    _source: Literals | None = None  # what it is a view of, which assignment would not reach
    # Of an array of helpers: its views, which follow assignments to it as NumPy's do.
    _views: list[tuple[weakref.ref[Bools], Callable[[Ints], Any]]] | None = None
    _base: Bools | None = None  # of such a view, kept alive to pass assignments on

    def __init__(self, ledger: Ledger | None, claim: Claim) -> None:
        self.ledger, self.claim, self.shape = ledger, claim, claim.shape

    @property
    def literals(self) -> Literals:
        """The signed number of a variable for each entry. Variable 1 is always true."""
        known = self.claim._literals
        return self.claim.literals(self.ledger or scrap()) if known is None else known

    @property
    def is_possible(self) -> Mask:
        """A plain mask of the entries that are not the constant FALSE."""
        return np.asarray(self.literals != raw.FALSE)

    def value(self, assignment: Assignment) -> Mask:
        return np.asarray(self.claim.truth(assignment))

    def __invert__(self) -> Self:
        if self.claim.weight == WHOLE:
            raise misuse(self.ledger, claims.WHOLE_ADVICE)
        inverse = object.__new__(type(self))
        vars(inverse).update(vars(self), claim=denied(self.claim), _is_minus=False)
        inverse._source = inverse._views = None
        return inverse

    def __neg__(self) -> Self:
        inverse = ~self
        inverse._is_minus = True
        return inverse

    def __or__(self, other: Any) -> Bools:
        return _either([self, self._operand(other)], True)

    def __and__(self, other: Any) -> Bools:
        return _either([self, self._operand(other)], False)

    def __xor__(self, other: Any) -> Bools:
        ledger = common(self, other := self._operand(other))
        if WHOLE in (self.claim.weight, other.claim.weight):
            raise misuse(ledger, claims.WHOLE_ADVICE)
        return _settled(ledger, Differ(self.claim, other.claim, ledger or scrap()))

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def _operand(self, other: Any) -> Bools:
        if type(other) is int:
            advice = "they bind before `==`, so use brackets, as in `(n == 1) & x`"
            raise misuse(self.ledger, f"`& | ^` are for Booleans, not the number {other}: {advice}")
        return as_bools(other, self.ledger)

    def __ne__(self, other: Any) -> Bools:  # type: ignore[override]
        return ~self.__eq__(other)

    def __eq__(self, other: Any) -> Bools:  # type: ignore[override]
        if not is_boolean(other):
            return self._number()._compared(other, 0, 0)
        same = ~self.__xor__(other)
        if (other is TRUE or other is FALSE) and self.ledger and self.ledger.has_board:
            same._is_like_mask = bool(self.shape) and not self.claim.depth
        return same

    def implies(self, other: Any) -> Bools:
        """Wherever this is true, so is the other."""
        return _either([~self, as_bools(other, self.ledger)], True)

    def any(self, axis: Axis = None, *, by: Ints | None = None, groups: int = 0) -> Bools:
        """Whether one is true: along an axis, or in each group that `by` numbers from 0.

        There are at least so many `groups`, though the last may be empty.
        """
        return _settled(self.ledger, Some(gathered(self, axis, by, groups).claim))

    def all(self, axis: Axis = None, *, by: Ints | None = None, groups: int = 0) -> Bools:
        return ~(~self).any(axis, by=by, groups=groups)

    def sum(self, axis: Axis = None, *, by: Ints | None = None, groups: int = 0) -> Integers:
        """How many are true."""
        return Integers(self.ledger, Linear.counting(gathered(self, axis, by, groups).literals))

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
        return self._number().__add__(other)

    def __mul__(self, other: Any) -> Integers:
        return self._number().__mul__(other)

    def __matmul__(self, other: Any) -> Integers:
        return self._number().__matmul__(other)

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
        return int(self._lent().item())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if dtype is not None and np.dtype(dtype) in (np.int32, np.int64):
            return self._lent().astype(dtype)
        return super().__array__(dtype)

    def _lent(self) -> Literals:
        """Its literals, for an encoder to keep in an array of integers. Rules read them back."""
        if self.ledger:
            if not self.ledger.has_board:
                advice = "write `1 * x` to count it, or solution[x] for its value"
                raise misuse(self.ledger, f"an unknown is no plain number: {advice}")
            self.ledger.has_lent_numbers = True
        return self.literals

    def __getitem__(self, key: Any) -> Bools:
        if has_unknown(key):
            index, candidates, ledger = _indexed(self, key)
            return Bools(ledger, Plain(index)).implies(candidates).all(axis=-1)
        return cast(Bools, self.moved(operator.itemgetter(key)))

    def __setitem__(self, key: Any, value: Any) -> None:
        if has_unknown(key):
            raise misuse(self.ledger, "an unknown cannot say where to assign: use np.where")
        if self._source is not None and np.may_share_memory(self._source, self.literals):
            raise misuse(self.ledger, ASSIGNMENT_ADVICE)
        given, literals = as_bools(value, self.ledger), self.literals.copy()
        literals[key] = given.literals
        self._become(common(self, given, broadcast=False), literals)

    def _become(self, ledger: Ledger | None, literals: Literals) -> None:
        self.ledger, self.claim = ledger, Plain(literals)
        views = [(view, move) for ref, move in self._views or () if (view := ref()) is not None]
        self._views = [(weakref.ref(view), move) for view, move in views]
        for view, move in views:
            view._source = literals
            view._become(ledger, move(literals))

    def moved(self, move: Callable[[Ints], Any]) -> Any:
        literals = np.asarray(move(source := self.literals))
        part = Bools(self.ledger, Plain(literals))
        part._source, part._is_minus = source, self._is_minus
        if self._views is not None and np.may_share_memory(source, literals):
            part._views, part._base = [], self
            self._views.append((weakref.ref(part), move))
        return part

    def regrouped(self, move: Callable[[Ints, int], Ints], outside: Any = None) -> Bools:
        if outside is None:
            return cast(Bools, self.moved(lambda literals: move(literals, raw.FALSE)))
        new = as_bools(_single(outside, self.ledger), self.ledger)
        moved = np.asarray(move(self.literals, new.literals.item()))
        return Bools(common(self, new), Plain(moved))

    def _joined(self, operands: Sequence[Any], join: Callable[[list[Ints]], Ints]) -> Any:
        parts = [as_bools(each, self.ledger) for each in operands]
        ledger = common(*parts, broadcast=False)
        return Bools(ledger, Plain(np.asarray(join([part.literals for part in parts]))))

    def _chosen_by(self, condition: Any, yes: Any, no: Any) -> Any:
        if not (is_boolean(yes) and is_boolean(no)):
            return Integers(self.ledger, Linear(()))._chosen_by(condition, yes, no)
        return condition.implies(yes) & (~condition).implies(no)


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
        return number if isinstance(number, Linear) else number.linear(self.ledger or scrap())

    @cached_property
    def choice(self) -> Choice:
        """A literal for each value that an entry may take."""
        return functions.spelled(self.number, self.ledger or scrap())

    def value(self, assignment: Assignment) -> Ints:
        return self.number.value(assignment)

    def __add__(self, other: Any) -> Integers:
        other = as_integers(other, self.ledger)
        return Integers(common(self, other), self.linear.plus(other.linear))

    def __neg__(self) -> Integers:
        return Integers(self.ledger, self.linear.times(-1))

    def __sub__(self, other: Any) -> Integers:
        return self + -as_integers(other, self.ledger)

    def __rsub__(self, other: Any) -> Integers:
        return (-self).__add__(other)

    def __mul__(self, other: Any) -> Integers:
        ledger = common(self, other := as_integers(other, self.ledger))
        check_size(self._magnitude() * other._magnitude(), ledger)
        for scaled, factor in (self, other), (other, self):
            if factor.ledger is None:
                return Integers(ledger, scaled.linear.times(factor._constant()))
        return self._apply(np.multiply, other)

    __radd__, __rmul__ = __add__, __mul__

    def _magnitude(self) -> int:
        """Of the largest number that it is made of."""
        if isinstance(self.number, Tabulated):
            return magnitude(self.number.values)
        return max(map(magnitude, [self.number.constant, *(x.values for x in self.number.addends)]))

    def __pow__(self, exponent: int) -> Integers:
        if not isinstance(exponent, int | np.integer) or not 0 <= exponent <= LARGEST.bit_length():
            raise misuse(self.ledger, "an exponent is a small constant: use sp.pick(powers, n)")
        check_size(magnitude(self.choice.values) ** int(exponent), self.ledger)
        return self._apply(np.power, as_integers(exponent, None))

    def __floordiv__(self, other: Any) -> Integers:
        return self._apply(np.floor_divide, _divisor(other, self.ledger))

    def __rfloordiv__(self, other: Any) -> Integers:
        return as_integers(other, self.ledger).__floordiv__(self)

    def __mod__(self, other: Any) -> Integers:
        return self._apply(np.remainder, _divisor(other, self.ledger))

    def __rmod__(self, other: Any) -> Integers:
        return as_integers(other, self.ledger).__mod__(self)

    def __truediv__(self, other: Any) -> NoReturn:
        raise misuse(self.ledger, "there are only integers: write `a // b`, or `a == k * b`")

    __rtruediv__ = __truediv__

    def __abs__(self) -> Integers:
        return Integers(self.ledger, functions.mapped(np.abs, self.number, self.ledger or scrap()))

    def __matmul__(self, other: Any) -> Integers:
        right = as_integers(other, self.ledger)
        if not (self.ndim and right.ndim) or self.shape[-1] != right.shape[-min(right.ndim, 2)]:
            raise misuse(self.ledger, f"the shapes {self.shape} and {right.shape} do not fit `@`")
        if right.ndim == 1:
            return (self * right).sum(axis=-1)
        right = right if self.ndim == 1 else right[..., None, :, :]
        return (self[..., None] * right).sum(axis=-2)

    def __rmatmul__(self, other: Any) -> Integers:
        return as_integers(other, self.ledger).__matmul__(self)

    def _minimum(self, other: Any) -> Integers:
        return self._apply(np.minimum, as_integers(other, self.ledger))

    def _maximum(self, other: Any) -> Integers:
        return self._apply(np.maximum, as_integers(other, self.ledger))

    def _apply(self, function: Callable[..., Ints], other: Integers) -> Integers:
        ledger = common(self, other)
        work = ledger or scrap()
        if other.ledger is None:
            constant = np.asarray(other._constant())
            return Integers(ledger, functions.mapped(function, self.number, work, constant))
        return Integers(ledger, functions.combined(function, self.number, other.number, work))

    def _constant(self) -> Bound:
        constant = self.linear.constant
        if not self.shape:
            return int(constant)
        is_whole = getattr(constant, "shape", ()) == self.shape
        return constant if is_whole else np.broadcast_to(constant, self.shape)

    def _compared(self, other: Any, lo: int | None, hi: int | None) -> Bools:
        """Whether it exceeds the other by `lo` at least and `hi` at most."""
        ledger, number = self.ledger, self.number
        if ledger and ledger.showings is not None and lo == hi and stacked(other) is None:
            ledger.showings.append((other, lambda values, _: self.value(values)))
        bound: Bound
        if type(other) is int and abs(other) <= LARGEST:
            bound = other
        elif lo == hi and _is_int64(other):  # the commonest case; adding 0 cannot overflow
            if other.shape != self.shape:
                fitted(ledger, self.shape, other.shape)
            bound = np.array(other)
        elif (other := as_integers(other, ledger)).ledger is None:
            fitted(ledger, self.shape, other.shape)
            bound = other._constant()
        else:
            gap = self - other
            ledger, number, bound = gap.ledger, gap.number, 0
        least = None if lo is None else bound + lo if lo else bound
        most = None if hi is None else bound + hi if hi else bound
        if isinstance(number, Linear):
            return _settled(ledger, comparison(number, least, most))
        return _settled(ledger, Relation(*number[:2], is_between(number.values, least, most, 2)))

    def __eq__(self, other: Any) -> Bools:  # type: ignore[override]
        return self._compared(other, 0, 0)

    def __ne__(self, other: Any) -> Bools:  # type: ignore[override]
        return ~self._compared(other, 0, 0)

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
        if isinstance(self.number, Linear) and _fits(lo, self.shape) and _fits(hi, self.shape):
            return _settled(self.ledger, comparison(self.number, lo + 0, hi + 0))  # + 0 copies
        least, most = as_integers(lo, self.ledger), as_integers(hi, self.ledger)
        if least.ledger or most.ledger or isinstance(self.number, Tabulated):
            return (self >= least) & (self <= most)
        common(self, least, most)
        bounds = least._constant(), most._constant()
        return _settled(self.ledger, comparison(self.number, *bounds))

    def isin(self, values: Any) -> Bools:
        """Whether each is one of some constants."""
        wanted = constants(values if hasattr(values, "ndim") else list(values), self.ledger)
        if isinstance(self.number, Tabulated):
            return _settled(
                self.ledger, Relation(*self.number[:2], np.isin(self.number.values, wanted))
            )
        return _settled(
            self.ledger, Among(self.choice.literals, np.isin(self.choice.values, wanted))
        )

    def is_each(self, values: Any) -> Bools:
        """On a new last axis, whether it is each of some constants."""
        literals, own = self.choice
        places = places_of(constants(values, self.ledger), own)
        return Bools(self.ledger, Plain(np.where(places < 0, raw.FALSE, literals[..., places])))

    def sum(self, axis: Axis = None, *, by: Ints | None = None, groups: int = 0) -> Integers:
        """The sum along an axis, or of each group that `by` numbers from 0."""
        return Integers(self.ledger, gathered(self, axis, by, groups).linear.total())

    def cumsum(self, axis: int | None = None) -> Integers:
        line = self.along(axis)
        sums = (line[..., None, :] * np.tri(line.shape[-1], dtype=np.int64)).sum(axis=-1)
        return sums if axis is None else sums.moveaxis(-1, axis)

    def diff(self, n: int = 1, axis: int = -1) -> Integers:
        line = self.moveaxis(axis, -1)
        for _ in range(n):
            line = line[..., 1:] - line[..., :-1]
        return line.moveaxis(-1, axis)

    def prod(self, axis: Axis = None) -> Integers:
        line = self.along(axis).moveaxis(-1, 0)
        return reduce(Integers.__mul__, line, as_integers(np.ones(line.shape[1:], int), None))

    def max(self, axis: Axis = None) -> Integers:
        if not len(line := self.along(axis).moveaxis(-1, 0)):
            raise misuse(self.ledger, "an empty axis has no greatest or least: pad it first")
        return reduce(Integers._maximum, line)

    def min(self, axis: Axis = None) -> Integers:
        return -(-self).max(axis)

    def clip(self, least: Any, most: Any) -> Integers:
        raised = self if least is None else self._maximum(least)
        return raised if most is None else raised._minimum(most)

    def __setitem__(self, key: Any, value: Any) -> NoReturn:
        advice = "post `n[i] == 3` to fix one, or write np.where(mask, m, n) for a changed array"
        raise misuse(self.ledger, f"unknown integers cannot be assigned to: {advice}")

    def __getitem__(self, key: Any) -> Integers:
        if not has_unknown(key):
            return self.moved(operator.itemgetter(key))
        index, candidates, ledger = _indexed(self, key)
        return Integers(ledger, functions.picked(index, candidates.choice, ledger or scrap()))

    def regrouped(self, move: Callable[[Ints, int], Ints], outside: Any = None) -> Integers:
        numbers = np.asarray(move(self._numbering, -1))
        moved = Integers(self.ledger, self.linear.taken(numbers))
        if outside is None:
            return moved
        return moved + as_integers(_single(outside, self.ledger), self.ledger) * (numbers < 0)

    @cached_property
    def _numbering(self) -> Ints:
        return np.arange(self.size).reshape(self.shape)

    def _joined(self, operands: Sequence[Any], join: Callable[[list[Ints]], Ints]) -> Integers:
        parts = [as_integers(each, self.ledger) for each in operands]
        ledger = common(*parts, broadcast=False)
        return Integers(ledger, Linear.of(functions.joined([part.choice for part in parts], join)))

    def _chosen_by(self, condition: Any, yes: Any, no: Any) -> Integers:
        if (index := as_bools(condition, self.ledger)).ledger is None:
            return self._joined([yes, no], lambda arrays: np.where(index.literals > 0, *arrays))
        both = self._joined([no, yes], lambda arrays: np.stack(np.broadcast_arrays(*arrays), -1))
        ledger = common(index, both, broadcast=False)
        fitted(ledger, index.shape, both.shape[:-1])
        chosen = np.stack([signed(index.literals, False), index.literals], axis=-1)
        return Integers(ledger, functions.picked(chosen, both.choice, ledger or scrap()))


TRUE = Bools(None, Plain(np.array(raw.TRUE, np.int32)))
FALSE = Bools(None, Plain(np.array(raw.FALSE, np.int32)))


def answer_bools(ledger: Ledger | None, literals: Literals) -> Bools:
    """Booleans that stand for the answer, and so refuse assignment."""
    bools = Bools(ledger, Plain(literals))
    bools._source = literals
    return bools


def helper_bools(ledger: Ledger, literals: Literals) -> Bools:
    """Booleans whose entries may be assigned to."""
    bools = Bools(ledger, Plain(literals))
    bools._views = []
    return bools


def as_bools(value: Any, ledger: Ledger | None) -> Bools:
    """Booleans from what may stand for them: constants, or lists and object arrays of either."""
    if isinstance(value, Bools):
        return value
    if isinstance(unknown := stacked(value), Bools):
        return unknown
    if unknown is not None:
        raise misuse(ledger, f"{unknown!r} is not a Boolean: compare it, as in `n > 0`")
    array = np.asarray(None if hasattr(value, "mask") and np.ma.is_masked(value) else value)
    is_number = array.dtype.kind in "iu"
    if array.dtype == bool or not array.size or (is_number and not (array >> 1).any()):
        return Bools(None, Plain(np.where(array, raw.TRUE, raw.FALSE).astype(np.int32)))
    # Literals that `_lent` gave out, or that np.full(shape, FALSE, np.int32) holds.
    lender = ledger if ledger and ledger.has_lent_numbers else None
    last = lender.variables if lender else raw.TRUE if array.dtype == np.int32 else 0
    if is_number and array.all() and magnitude(array) <= last:
        return Bools(lender, Plain(array.astype(np.int32)))
    advice = "use True, False or unknowns; `~` on a plain bool or int gives a number"
    raise misuse(ledger, f"{value!r:.40} is not a Boolean, and not a literal here: {advice}")


def as_integers(value: Any, ledger: Ledger | None) -> Integers:
    if type(value) is int and abs(value) <= LARGEST:
        return Integers(None, Linear((), (), value))
    if isinstance(unknown := stacked(value), Integers):
        return unknown
    if isinstance(unknown, Bools):
        return unknown._number()
    array = constants(value, ledger)
    return Integers(None, Linear(array.shape, (), array if array.ndim else int(array)))


def is_boolean(value: Any) -> bool:
    unknown = stacked(value)
    return np.asarray(value).dtype == bool if unknown is None else isinstance(unknown, Bools)


def any_of(parts: Sequence[Bools]) -> Bools:
    return _either(parts, True) if parts else FALSE


def _either(parts: Sequence[Bools], holds: bool) -> Bools:
    """Whether one of the parts is true; or, unless `holds`, whether all are."""
    ledger, sides = common(*parts), [denied(part.claim, holds) for part in parts]
    if holds and [side.weight for side in sides].count(WHOLE) > 1:
        raise misuse(ledger, claims.WHOLE_ADVICE)
    claim = (len(sides) == 2 and sides[0].weight and merged(*sides)) or Either(sides)
    result = _settled(ledger, denied(claim, holds))
    for part in parts:
        result._is_like_mask |= part._is_like_mask
    return result


def _settled(ledger: Ledger | None, claim: Claim) -> Bools:
    if claim.weight == WHOLE:
        return Bools(ledger, claim)
    if ledger is None:
        return as_bools(claim.truth(raw.blank_assignment(raw.TRUE)), None)
    if claim.depth > DEEPEST:
        claim = Plain(claim.literals(ledger))
    return Bools(ledger, claim)


def _is_int64(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype is INT64 and not hasattr(value, "mask")


def _fits(bound: Any, shape: tuple[int, ...]) -> bool:
    """Whether it can be a bound as it stands, as most can."""
    if type(bound) is int:
        return abs(bound) <= LARGEST
    return _is_int64(bound) and bound.shape == shape != () and magnitude(bound) <= LARGEST


def _single(outside: Any, ledger: Ledger | None) -> Any:
    if np.ndim(outside):
        raise misuse(ledger, "what lies outside is one value: for several, use np.concatenate")
    return outside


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
    lined_up = array.reshape(math.prod(array.shape[: len(parts)]), *rest)
    candidates = lined_up[values.clip(0, len(lined_up) - 1)].moveaxis(0, -1)
    chosen = literals.reshape(*flat.shape, *[1] * len(rest), len(values))
    return chosen, candidates, common(array, flat, broadcast=False)


def _divisor(value: Any, ledger: Ledger | None) -> Integers:
    divisor = as_integers(value, ledger)
    if not divisor.size:
        return as_integers(np.ones(divisor.shape, int), None)
    if 0 in divisor.choice.values:
        advice = "declare it without, or multiply instead"
        raise misuse(divisor.ledger or ledger, f"this divisor may be 0: {advice}")
    return divisor
