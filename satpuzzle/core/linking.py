"""Calling machine code from a kernel by its address, so that the two are compiled apart.

A kernel that could call any of several large functions then compiles only those that it needs.
"""

from collections.abc import Callable
from typing import Any


def address_of(compiled: Any) -> int:
    """Where a Numba function that has one signature starts; 0 if Numba is switched off."""
    if not hasattr(compiled, "overloads"):
        return 0
    [result] = compiled.overloads.values()
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def compile_as_call(function: Callable[..., int]) -> None:
    """In kernels, have `function(address, first, second)` call that address with the two."""
    from numba import types
    from numba.extending import intrinsic, overload

    def signature_and_code(_: Any, address: Any, first: Any, second: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
            form = types.int64, (first, second)
            pointer = context.call_conv.get_function_type(*form).as_pointer()
            callee = builder.inttoptr(args[0], pointer)
            return context.call_conv.call_function(builder, callee, *form, args[1:])[1]

        return types.int64(address, first, second), generate

    call = intrinsic(signature_and_code)

    def implementation(address: Any, first: Any, second: Any) -> Any:
        def checked(address: Any, first: Any, second: Any) -> Any:
            if address == 0:
                raise RuntimeError("a function was called before it was linked")
            return call(address, first, second)

        return checked

    overload(function, jit_options={"_nrt": False}, strict=False)(implementation)
