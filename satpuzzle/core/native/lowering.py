"""Shorter LLVM code for what kernels do most, which is quicker both to write and to optimise.

Numba copies a whole named tuple, 126 words for a State, to pass it or to read one field. Here such
a tuple stays where it is, and is *lent* by its address.
"""

from collections.abc import Sequence
from typing import Any

from llvmlite.ir import LoadInstr
from numba import types
from numba.core import cgutils, ir
from numba.core.lowering import Lower


def lent_types(kinds: Sequence[Any]) -> tuple[Any, ...]:
    """The types in which arguments reach a helper."""
    return tuple(types.CPointer(kind) if _is_lent(kind) else kind for kind in kinds)


def lent_values(builder: Any, kinds: Sequence[Any], values: Sequence[Any]) -> list[Any]:
    """The same for arguments that have just been loaded for a call."""
    pairs = zip(kinds, values, strict=True)
    return [_address(builder, value) if _is_lent(kind) else value for kind, value in pairs]


def unshared(builder: Any) -> Any:
    """The attributes of a pointer that is neither aliased nor kept, as this LLVM spells them."""
    return builder.function.args[0].attributes  # where Numba has the result written


def integer_builtin(function: Any, kinds: Sequence[Any]) -> Any:
    """`int`, `min` or `max`, if it is that of signed integers: Numba would compile one for each."""
    key = function.typing_key if isinstance(function, types.Function) else None
    is_ours = key in (min, max) if len(kinds) > 1 else key is int
    is_signed = all(types.unliteral(kind) in types.signed_domain for kind in kinds)
    return key if kinds and is_ours and is_signed else None


def _is_lent(kind: Any) -> bool:
    return isinstance(kind, types.BaseNamedTuple)


def _address(builder: Any, value: Any) -> Any:
    if not isinstance(value, LoadInstr):
        return cgutils.alloca_once_value(builder, value)
    builder.remove(value)
    return value.operands[0]


class Lowering(Lower):  # type: ignore[misc]
    def init(self) -> None:
        super().init()
        self._tuples = {name for name, kind in self.fndesc.typemap.items() if _is_lent(kind)}
        self._singly_assigned_vars -= self._tuples  # so that each has an address
        self._borrowed: set[str] = set()
        self._is_helper = self.flags.no_cpython_wrapper
        if self._is_helper:
            self.fndesc.argtypes = lent_types(self.fndesc.argtypes)

    def lower_inst(self, inst: Any) -> None:
        is_argument = isinstance(inst, ir.Assign) and isinstance(inst.value, ir.Arg)
        if is_argument and self._is_helper and inst.target.name in self._tuples:
            self._borrow(inst.target.name, self.fnargs[inst.value.index])
        else:
            super().lower_inst(inst)

    def _borrow(self, name: str, address: Any) -> None:
        self.varmap[name] = address
        self._borrowed.add(name)
        # With these, LLVM reads a field once, ahead of a loop that stores to arrays.
        address.attributes.update(unshared(self.builder))
        address.attributes.dereferenceable = self.context.get_abi_sizeof(address.type.pointee)
        address.attributes.align = self.context.get_abi_alignment(address.type.pointee)

    def delvar(self, name: str) -> None:
        if self.context.enable_nrt and name not in self._borrowed:
            super().delvar(name)

    def lower_expr(self, kind: Any, expr: Any) -> Any:
        is_field = expr.op == "getattr" and expr.value.name in self._tuples
        if not is_field or expr.attr not in (whole := self.typeof(expr.value.name)).fields:
            return super().lower_expr(kind, expr)
        place = whole.fields.index(expr.attr)
        field = cgutils.gep_inbounds(self.builder, self.getvar(expr.value.name), 0, place)
        self.incref(whole[place], value := self.builder.load(field))
        return self.context.cast(self.builder, value, whole[place], kind)

    def lower_call(self, kind: Any, expr: Any) -> Any:
        kinds = [self.typeof(each.name) for each in expr.args]
        builtin = integer_builtin(self.typeof(expr.func.name), kinds)
        if builtin is None or expr.vararg or expr.kws:
            return super().lower_call(kind, expr)
        best, *others = (self._cast_var(each, types.int64) for each in expr.args)
        for other in others:
            is_better = self.builder.icmp_signed("<" if builtin is min else ">", other, best)
            best = self.builder.select(is_better, other, best)
        return self.context.cast(self.builder, best, types.int64, kind)

    def lower_binop(self, kind: Any, expr: Any, operator: Any) -> Any:
        form = self.fndesc.calltypes[expr]
        if not all(isinstance(each, types.Integer) for each in form.args):
            return super().lower_binop(kind, expr, operator)  # which works out `form` again
        operands = list(map(self._cast_var, (expr.lhs, expr.rhs), form.args))
        value = self.context.get_function(operator, form)(self.builder, operands)
        return self.context.cast(self.builder, value, form.return_type, kind)

    def lower_getitem(self, kind: Any, expr: Any, array: Any, index: Any, signature: Any) -> Any:
        if not self._is_plain(array, index):
            return super().lower_getitem(kind, expr, array, index, signature)
        held = self.typeof(array.name).dtype
        value = self.context.unpack_value(self.builder, held, self._item(array, index))
        return self.context.cast(self.builder, value, held, kind)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        if not self._is_plain(array, index):
            return super().lower_setitem(array, index, value, signature)
        held, item = self.typeof(array.name).dtype, self._item(array, index)
        return self.context.pack_value(self.builder, held, self._cast_var(value, held), item)

    def _is_plain(self, array: Any, index: Any) -> bool:
        """Whether `array[index]` is one item of an unbroken line."""
        line = self.typeof(array.name)
        return (
            isinstance(line, types.Array)
            and (line.ndim, line.layout, line.aligned) == (1, "C", True)
            and isinstance(self.typeof(index.name), types.Integer)
            and not self.context.enable_boundscheck
        )

    def _item(self, array: Any, index: Any) -> Any:
        builder, model = self.builder, self.context.data_model_manager[self.typeof(array.name)]
        line, at = self.loadvar(array.name), self._cast_var(index, types.intp)
        if self.typeof(index.name).signed:
            size = builder.extract_value(line, [model.get_field_position("shape"), 0])
            at = builder.select(cgutils.is_neg_int(builder, at), builder.add(at, size), at)
        return builder.gep(builder.extract_value(line, model.get_field_position("data")), [at])
