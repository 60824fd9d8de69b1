"""Puzzles that cut the grid into regions."""
