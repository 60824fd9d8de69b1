"""How a kernel calls a helper, or machine code at an address."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils, compiler
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable

from satpuzzle.core.native.lowering import lent_types, lent_values, unshared
from satpuzzle.core.native.pipeline import Compiler


def declare_helper(function: Callable[..., Any], allocates: bool, inline: bool) -> None:
    """Let kernels call a function. It is translated once for each set of argument types."""

    @functools.cache
    def translated(kinds: tuple[Any, ...]) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt, flags.forceinline, flags.error_model = allocates, inline, "numpy"
        contexts = cpu_target.typing_context, cpu_target.target_context
        return Compiler(*contexts, None, kinds, None, flags, {}).compile_extra(function)

    def call(context: Any, builder: Any, form: Any, args: Any) -> Any:
        callee, args = translated(form.args), lent_values(builder, form.args, args)
        context.add_linking_libs([callee.library])
        passed = form.return_type(*lent_types(form.args))
        return context.call_internal(builder, callee.fndesc, passed, args)

    _declare(function, lambda kinds: translated(kinds).signature, call)


def declare_link(function: Callable[..., int], to_kernel: bool) -> None:
    """In kernels, have `function(address, *args)` call that address with the others."""

    def call(context: Any, builder: Any, form: Any, args: Any) -> Any:
        (address, *args), kinds, convention = args, form.args[1:], context.call_conv
        if not to_kernel:
            args, kinds = lent_values(builder, kinds, args), lent_types(kinds)
        pairs = zip(kinds, args, strict=True)
        lent = [each for kind, each in pairs if isinstance(kind, types.CPointer)]
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, address)):
            message = "a function was called before it was linked"
            convention.return_user_exc(builder, RuntimeError, (message,))
        pointer = convention.get_function_type(types.int64, kinds).as_pointer()
        callee = builder.inttoptr(address, pointer)
        status, result = convention.call_function(builder, callee, types.int64, kinds, args)
        for place, passed in enumerate(status.code.args):
            if passed in lent:
                status.code.arg_attributes[place] = unshared(builder)
        return result

    _declare(function, lambda kinds: types.int64(*kinds), call)


def _declare(function: Any, signature: Callable[[Any], Any], call: Callable[..., Any]) -> None:
    @functools.wraps(function)
    def typer(*args: Any, **kwargs: Any) -> Any:
        given = inspect.signature(function).bind(*args, **kwargs).args
        return signature(tuple(map(_widened, given)))

    type_callable(function)(lambda _: typer)
    lower_builtin(function, types.VarArg(types.Any))(call)


def _widened(kind: Any) -> Any:
    """Or a helper would be translated again for each constant, and each width of integer."""
    kind = types.unliteral(kind)
    return types.int64 if kind in types.signed_domain else kind
