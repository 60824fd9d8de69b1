"""Puzzles whose answer writes a number in each cell."""
