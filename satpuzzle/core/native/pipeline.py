"""Compiling a kernel and its helpers as one program.

Left to itself, Numba optimises each helper and makes machine code of it, and does both again inside
each caller. Here a helper is only tidied, and the rest is done once, when the kernel is complete.
"""

import copy
from typing import Any

import llvmlite.binding as llvm
from numba import types
from numba.core import codegen, compiler
from numba.core.compiler_machinery import register_pass
from numba.core.typed_passes import NativeLowering

from satpuzzle.core.native.lowering import Lowering, integer_builtin

_operations: dict[tuple[Any, ...], Any] = {}  # signatures, by operator and operands


class Compiler(compiler.Compiler):  # type: ignore[misc]
    """Numba's compiler with our libraries and lowering. With `no_compile`, it makes a helper."""

    def define_pipelines(self) -> Any:
        state = self.state
        library = _HelperLibrary if state.flags.no_compile else _KernelLibrary
        state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        state.typingctx = _remembering_operations(state.typingctx)
        [pipeline] = super().define_pipelines()
        pipeline.passes = [
            (_LoweringPass if step is NativeLowering else step, name)
            for step, name in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]


def _remembering_operations(context: Any) -> Any:
    """Numba tries dozens of overloads for each `a[i]` or `a + b`, each time that it meets one."""

    def resolve(function: Any, args: Any, kws: Any) -> Any:
        if not kws and integer_builtin(function, args):
            return types.int64(*[types.int64] * len(args))
        key = function.typing_key if isinstance(function, types.Function) else None
        if getattr(key, "__module__", None) != "_operator":
            return context.resolve_function_type(function, args, kws)
        if (key, *args) not in _operations:
            _operations[key, *args] = context.resolve_function_type(function, args, kws)
        return _operations[key, *args]

    remembering = copy.copy(context)
    remembering.resolve_function_type = resolve
    return remembering


@register_pass(mutates_CFG=True, analysis_only=False)
class _LoweringPass(NativeLowering):  # type: ignore[misc]
    _name = "satpuzzle_lowering"
    lowering_class = Lowering


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _passes(self) -> Any:
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        tuning.loop_vectorization = False  # our loops are short and full of branches
        return llvm.create_pass_builder(self._codegen._tm, tuning)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes = self._passes()
                passes.getFunctionPassManager().run(function, passes)


class _HelperLibrary(_Library):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _KernelLibrary(_Library):
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr" and function.name.startswith("_ZN"):
                function.linkage = "internal"  # so LLVM knows all of a helper's callers
        passes = self._passes()
        manager = passes.getModulePassManager()
        manager.add_refprune_pass()
        manager.run(self._final_module, passes)
