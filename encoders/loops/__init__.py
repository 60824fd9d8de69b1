"""Puzzles whose answer is a line: a loop, or paths."""
