"""Puzzles whose answer is a sequence of moves."""
