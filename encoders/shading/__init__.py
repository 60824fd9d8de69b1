"""Puzzles whose answer gives each cell a shade."""
