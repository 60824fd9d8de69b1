"""The kinds of row that every model comes down to, over literals that are plain integers.

Each kind has a module with its layout, its propagator, its clauses and the faults that it finds in
an assignment. `kinds` is the table of them.
"""
