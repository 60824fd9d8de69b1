"""Everything that knows Numba. Only `jit` imports it, when a kernel is first needed."""
