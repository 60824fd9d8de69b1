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
    atleast_2d atleast_3d sliding_window_view copy resize""".split()  # noqa: SIM905
)
_SPLITTING = frozenset({"split", "array_split", "hsplit", "vsplit", "unstack"})
_JOINING = frozenset({"stack", "concatenate", "hstack", "vstack", "dstack", "column_stack"})
_METHODS = {"count_nonzero": "_count_nonzero", "amax": "max", "amin": "min"} | {
    name: name for name in ("sum", "cumsum", "all", "any", "max", "min", "clip", "isin", "diff")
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


class Expression:
    """An array of unknowns. It has a value only in a solution: `solution[expression]`."""

    __hash__ = None  # type: ignore[assignment]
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

    def __getattr__(self, name: str) -> Any:
        if name in _MOVING and hasattr(np.ndarray, name):
            return lambda *args, **options: self.moved(
                operator.methodcaller(name, *args, **options)
            )
        if name == "flat":
            return self.ravel()
        if name == "tolist":
            return lambda: np.asarray(self).tolist()
        raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")

    def _along(self, axis: int | tuple[int, ...] | None) -> Self:
        """With the axes to be reduced made into one, the last."""
        if axis == -1 or axis == self.ndim - 1 >= 0:
            return self
        axes = range(self.ndim) if axis is None else np.atleast_1d(axis).tolist()
        last = range(-len(axes), 0)

        def move(array: Ints) -> Ints:
            moved = array if axis is None else np.moveaxis(array, axes, last)
            kept = moved.ndim - len(axes)
            return moved.reshape(*moved.shape[:kept], math.prod(moved.shape[kept:]))

        return self.moved(move)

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
            self.ledger, "an unknown cannot index a list or array: write sp.pick(values, n)"
        )

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """One object for each entry, so that even `np.array([a, b])` keeps their meaning."""
        if dtype is not None and np.dtype(dtype) != object:
            raise misuse(self.ledger, "an unknown has no value yet: read it as solution[x]")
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
        if method == "reduce" and options.keys() <= {"axis"}:
            return reduce(ufunc, np.moveaxis(self, options.get("axis", 0), 0))  # type: ignore[call-overload]
        raise self._unsupported(ufunc.__name__ + " in place" * ("out" in options))

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        name, (first, *rest) = function.__name__, args
        operands = first if name in _JOINING else args
        leader = max(
            (x for x in (self, *operands) if isinstance(x, Expression)), key=lambda x: x._rank
        )
        if name in _JOINING:
            return leader._joined(list(first), lambda arrays: function(arrays, *rest, **options))
        if name == "append":
            return leader._joined(args[:2], lambda arrays: function(*arrays, *rest[1:], **options))
        if name == "where" and len(args) == 3:
            if isinstance(first, Expression):
                return leader._chosen_by(*args)
            return leader._joined(rest, lambda arrays: np.where(first, *arrays))
        if name == "broadcast_arrays":
            shape = np.broadcast_shapes(*map(np.shape, args))
            return tuple(np.broadcast_to(each, shape) for each in args)
        if name == "copyto" and isinstance(first, np.ndarray):
            return function(first, np.asarray(rest[0], first.dtype), *rest[1:], **options)
        if name == "dot":
            return first @ rest[0]
        if first is self and not any(isinstance(each, Expression) for each in rest):
            if name in _MOVING:
                return self.moved(lambda array: function(array, *rest, **options))
            if name in _SPLITTING:
                parts = len(function(np.empty(self.shape), *rest, **options))
                return [
                    self.moved(lambda a, n=n: function(a, *rest, **options)[n])
                    for n in range(parts)
                ]  # type: ignore[misc]
            if name in ("shape", "ndim", "size"):
                return function(np.broadcast_to(0, self.shape), *rest, **options)
            if name == "pad" and len(rest) == 1 and options.keys() <= {"constant_values"}:
                pad = partial(np.pad, pad_width=rest[0])
                outside = options.get("constant_values")
                return self.regrouped(lambda array, new: pad(array, constant_values=new), outside)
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
