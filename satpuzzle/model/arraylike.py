"""What makes an expression behave as a NumPy array: each function keeps its type, or raises."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import Any, NoReturn, Self

import numpy as np

from satpuzzle.core import Ints
from satpuzzle.model.ledger import Ledger, misuse

# NumPy's functions, by name: those that only move the entries of their first argument, those that
# join a sequence of arrays, and those that an expression has as methods.
_MOVING = frozenset(
    """reshape ravel transpose swapaxes moveaxis rollaxis squeeze expand_dims flip fliplr flipud
    roll rot90 take take_along_axis compress delete repeat tile diagonal broadcast_to atleast_1d
    atleast_2d atleast_3d sliding_window_view copy""".split()  # noqa: SIM905
)
_SPLITTING = frozenset({"split", "array_split", "hsplit", "vsplit", "unstack"})
_JOINING = frozenset({"stack", "concatenate", "hstack", "vstack", "dstack", "column_stack"})
_METHODS = {"count_nonzero": "_count_nonzero", "amax": "max", "amin": "min"} | {
    name: name
    for name in ("sum", "cumsum", "prod", "all", "any", "max", "min", "clip", "isin", "diff")
}
# By ufunc, the operator that it stands for and the one with its operands exchanged.
_OPERATORS = {
    name: (f"__{forwards}__", f"__{backwards}__")
    for names, forwards, backwards in [
        ("add", "add", "radd"),
        ("subtract", "sub", "rsub"),
        ("multiply", "mul", "rmul"),
        ("floor_divide", "floordiv", "rfloordiv"),
        ("remainder", "mod", "rmod"),
        ("power", "pow", "rpow"),
        ("divide", "truediv", "rtruediv"),
        ("matmul", "matmul", "rmatmul"),
        ("equal", "eq", "eq"),
        ("not_equal", "ne", "ne"),
        ("less", "lt", "gt"),
        ("less_equal", "le", "ge"),
        ("greater", "gt", "lt"),
        ("greater_equal", "ge", "le"),
        ("bitwise_and logical_and", "and", "rand"),
        ("bitwise_or logical_or", "or", "ror"),
        ("bitwise_xor logical_xor", "xor", "rxor"),
        ("invert logical_not", "invert", "invert"),
        ("negative", "neg", "neg"),
        ("absolute", "abs", "abs"),
    ]
    for name in names.split()
} | {"minimum": ("_minimum", "_minimum"), "maximum": ("_maximum", "_maximum")}


MASK_ADVICE = (
    "a mask is a NumPy array of True and False, not an unknown. To post a rule only where an "
    "unknown `x` is true, write `x.implies(...)`; to choose by it, `np.where(x, a, b)`; and for "
    "the mask of the entries that are not the constant FALSE, `x.is_possible`"
)


class Expression:
    """An array of unknowns. It has a value only in a solution: `solution[expression]`."""

    __hash__ = None  # type: ignore[assignment]
    _is_like_mask = False  # made by `x != FALSE` or its like, which is easily taken for a mask
    _rank = 0  # of several operands, the highest decides the type of the result
    ledger: Ledger | None  # None for constants
    shape: tuple[int, ...]

    def regrouped(self, move: Callable[[Ints, int], Ints], outside: Any = None) -> Any:
        """Rearranged as `move` would an array, given what to put in any new places."""
        raise NotImplementedError

    def _joined(self, operands: Sequence[Any], join: Callable[[list[Ints]], Ints]) -> Any:
        raise NotImplementedError

    def _chosen_by(self, condition: Any, yes: Any, no: Any) -> Any:
        raise NotImplementedError

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def T(self) -> Self:
        return self.transpose()

    def moved(self, move: Callable[[Ints], Any]) -> Self:
        moved: Self = self.regrouped(lambda array, _: move(array))
        return moved

    def reshape(self, *shape: Any) -> Self:
        return self.moved(lambda array: array.reshape(*shape))

    def ravel(self) -> Self:
        return self.moved(np.ndarray.ravel)

    def flatten(self) -> Self:
        return self.moved(np.ndarray.flatten)

    def copy(self) -> Self:
        return self.moved(np.ndarray.copy)

    def transpose(self, *axes: Any) -> Self:
        return self.moved(lambda array: array.transpose(*axes))

    def swapaxes(self, first: int, second: int) -> Self:
        return self.moved(lambda array: array.swapaxes(first, second))

    def moveaxis(self, source: int, destination: int) -> Self:
        return self.moved(lambda array: np.moveaxis(array, source, destination))

    def take(self, indices: Any, axis: int | None = None) -> Self:
        return self.moved(lambda array: array.take(indices, axis))

    def repeat(self, repeats: Any, axis: int | None = None) -> Self:
        return self.moved(lambda array: array.repeat(repeats, axis))

    def compress(self, condition: Any, axis: int | None = None) -> Self:
        return self.moved(lambda array: array.compress(condition, axis))

    def diagonal(self, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Self:
        return self.moved(lambda array: array.diagonal(offset, axis1, axis2))

    def squeeze(self, axis: int | None = None) -> Self:
        return self.moved(lambda array: array.squeeze(axis))

    @property
    def flat(self) -> Self:
        return self.ravel()

    def tolist(self) -> Any:
        return np.asarray(self).tolist()

    def along(self, axis: int | tuple[int, ...] | None) -> Self:
        """With the axes to be reduced made into one, the last."""
        last = len(self.shape) - 1
        if last >= 0 and (axis in (-1, last) or (axis is None and last == 0)):
            return self
        return self.moved(lambda array: last_axis(array, axis))

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("a single unknown has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Self]:
        return (self.moved(operator.itemgetter(at)) for at in range(len(self)))

    def __bool__(self) -> NoReturn:
        raise misuse(
            self.ledger,
            "an unknown is not true or false until it is solved. For `a and b`, `a or b`, `not a` "
            "and `a < b < c`, write `a & b`, `a | b`, `~a` and `(a < b) & (b < c)`; for `if a:`, "
            "`a.implies(...)`; for any(x), all(x) and max(x), x.any(), x.all() and x.max()",
        )

    def __index__(self) -> NoReturn:
        raise misuse(
            self.ledger,
            "an unknown is no plain number: to index a list or array by it, write "
            "sp.pick(values, n); to read its value, solution[n]",
        )

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """One object for each entry, so that even `np.array([a, b])` keeps their meaning."""
        if dtype is not None and np.dtype(dtype) != object:
            raise misuse(self.ledger, "an unknown has no value yet: read it as solution[x]")
        if self._is_like_mask:
            raise misuse(self.ledger, MASK_ADVICE)
        entries = np.empty(self.size, object)
        for at, entry in enumerate(self.ravel()):
            entries[at] = entry
        return entries.reshape(self.shape)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if ufunc.__name__ in _OPERATORS and method == "__call__" and not options:
            forwards, backwards = _OPERATORS[ufunc.__name__]
            name, others = (forwards, inputs[1:]) if inputs[0] is self else (backwards, inputs[:1])
            if hasattr(self, name):
                return getattr(self, name)(*others)
            if (leader := _leader(inputs))._rank > self._rank:
                return leader.__array_ufunc__(ufunc, method, *inputs)
        if method == "reduce" and self.size and options.keys() <= {"axis"}:
            return reduce(ufunc, self.along(options.get("axis", 0)).moveaxis(-1, 0))
        if "out" in options:
            raise misuse(self.ledger, "a plain array cannot hold unknowns: write `a = a | x`")
        raise self._unsupported(ufunc.__name__ + f".{method}" * (method != "__call__"))

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        name = function.__name__
        if not args or options.get("out") is not None or options.get("dtype") is not None:
            raise self._unsupported(f"{name} with these keywords")
        first, *rest = args
        if name in _JOINING:
            leader = _leader([self, *(parts := list(first))])
            return leader._joined(parts, lambda arrays: function(arrays, *rest, **options))
        if name == "append":
            join = _leader(args)._joined
            return join(args[:2], lambda arrays: function(*arrays, *rest[1:], **options))
        if name == "where" and len(args) == 3:
            if (condition := stacked(first)) is None:
                return _leader(rest)._joined(rest, lambda arrays: np.where(first, *arrays))
            if condition._is_like_mask:
                raise misuse(self.ledger, MASK_ADVICE)
            return _leader(args)._chosen_by(condition, *rest)
        if name == "broadcast_arrays":
            shape = np.broadcast_shapes(*map(np.shape, args))
            return tuple(np.broadcast_to(each, shape) for each in args)
        if name == "full_like" and len(args) == 2 and not options:
            return _leader(args)._joined(rest, lambda fill: np.full(np.shape(first), fill[0]))
        if name == "copyto" and isinstance(first, np.ndarray):
            return function(first, np.asarray(rest[0], first.dtype), *rest[1:], **options)
        if name == "dot" and all(np.ndim(each) in (1, 2) for each in args):
            return first @ rest[0]
        if first is self and not any(isinstance(each, Expression) for each in rest):
            return self._under(function, rest, options)
        raise self._unsupported(name)

    def _under(self, function: Any, rest: list[Any], options: dict[str, Any]) -> Any:
        """What a function gives for this as its first argument, and the only unknown."""
        name = function.__name__

        def call(array: Any) -> Any:
            return function(array, *rest, **options)

        if name in _MOVING:
            return self.moved(call)
        if name in _SPLITTING:
            parts = call(np.arange(self.size).reshape(self.shape))
            return [self.take(numbers) for numbers in parts]
        if name in ("shape", "ndim", "size"):
            return call(np.broadcast_to(0, self.shape))
        if name == "pad" and len(rest) == 1 and options.pop("mode", "constant") == "constant":
            outside, pad = options.pop("constant_values", None), partial(np.pad, **options)
            return self.regrouped(lambda a, new: pad(a, rest[0], constant_values=new), outside)
        if name in _METHODS and hasattr(self, _METHODS[name]):
            return getattr(self, _METHODS[name])(*rest, **options)
        raise self._unsupported(name)

    def _unsupported(self, name: str) -> Exception:
        return misuse(
            self.ledger,
            f"np.{name} has no meaning for {type(self).__name__}, which are unknowns: use the "
            "operators and methods, np.stack, np.where, or sp.geometry",
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of shape {self.shape}>"


def last_axis(array: Ints, axis: int | tuple[int, ...] | None) -> Ints:
    """With some axes, or all for None, made into one, the last."""
    if axis is None:
        return array.ravel()
    if type(axis) is int and -array.ndim <= axis < array.ndim:  # as np.moveaxis, but quicker
        others = list(range(array.ndim))
        last = others.pop(axis)
        return array.transpose(*others, last)
    axes = np.atleast_1d(axis).tolist()
    moved, kept = np.moveaxis(array, axes, range(-len(axes), 0)), array.ndim - len(axes)
    return moved.reshape(*moved.shape[:kept], math.prod(moved.shape[kept:]))


def stacked(value: Any) -> Expression | None:
    """One expression for a list, or an array of objects, that holds some; else None."""
    if isinstance(value, Expression):
        return value
    if isinstance(value, np.ndarray) and value.dtype.kind == "O":
        value = value.tolist()
        if isinstance(value, Expression):
            return value
    if not isinstance(value, list | tuple) or set(map(type, value)) <= {int}:
        return None
    parts = [each if (inner := stacked(each)) is None else inner for each in value]
    if not (unknowns := [part for part in parts if isinstance(part, Expression)]):
        return None
    leader = _leader(unknowns)
    if len({np.shape(part) for part in parts}) > 1:
        raise misuse(leader.ledger, "a list of arrays of different shapes: use np.concatenate")
    whole: Expression = leader._joined(parts, np.stack)
    return whole


def _leader(operands: Sequence[Any]) -> Expression:
    """The operand whose type the result takes."""
    unknowns = (each for each in map(stacked, operands) if each is not None)
    return max(unknowns, key=lambda each: (each._rank, each.ledger is not None))
