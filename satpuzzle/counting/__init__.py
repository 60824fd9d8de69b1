"""Exact counting: decision diagrams over the parts that the presolve leaves open."""
